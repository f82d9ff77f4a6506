import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../server/facts/limits";
import { toInternalPath, toNativePath } from "../../server/host/paths";
import { UserError } from "../../server/host/user-error";
import { WORKSPACE_LIMITS } from "../../server/service/limits";
import { BAD, call, MANIFEST, MODULE, ROOT } from "./probes";
import { findingsIn, linkTo, sandbox } from "./sandbox";

describe("discovery", () => {
  const ignoring = {
    ".gitignore": "build/\n*.tfvars\ntmp*\n",
    "app/.gitignore": "!tmp-but-wanted\n*.yaml\n",
    "app/tmp-but-wanted/main.tf": BAD,
    "app/tmp/main.tf": BAD,
    "app/x.yaml": MANIFEST,
    "build/deep/main.tf": BAD,
    "node_modules/x/main.tf": BAD,
    ".terraform/modules/x/main.tf": BAD,
  };

  test("skips downloads and what git ignores", async () => {
    expect(await findingsIn(ignoring)).toEqual(["app/tmp-but-wanted/main.tf:2 It is bad."]);
  });

  test.each(["build", "build/deep/main.tf", "app/x.yaml", ".terraform"])(
    "checks %s when it is named",
    async (named) => {
      expect(await findingsIn(ignoring, [named])).toHaveLength(1);
    },
  );

  test("skipExcluded leaves out a named download, and not what git ignores", async () => {
    const named = [".terraform/modules/x/main.tf", "build/deep/main.tf"];
    expect(await findingsIn(ignoring, named, { skipExcluded: true })).toEqual(["build/deep/main.tf:2 It is bad."]);
  });

  test("evaluation reads what git ignores", async () => {
    const files = {
      ".gitignore": "*.tfvars\n",
      "main.tf": MODULE.replace("bad", "good"),
      "terraform.tfvars": 'input = "bad"',
    };
    expect(await findingsIn(files)).toEqual(["main.tf:5 It is bad."]);
  });

  test("a path that does not exist is the user's error", async () => {
    const box = await sandbox({});
    await expect(box.check(["nowhere"])).rejects.toEqual(new UserError(`${box.path("nowhere")} does not exist.`));
  });
});

describe("the boundary", () => {
  const reaching = {
    "main.tf": `${ROOT}${call("m", "../m")}resource "kubectl_manifest" "b" {\n  yaml_body = file("../x.yaml")\n}\n`,
    "../m/main.tf": MODULE,
    "../x.yaml": MANIFEST,
  };

  test("is the folder outside a git repository, and what lies beyond it is listed", async () => {
    const box = await sandbox(reaching);
    expect(await box.findings()).toEqual([]);
    expect(await box.notices()).toEqual([
      expect.stringMatching(/^main.tf:3 .*outside/),
      expect.stringMatching(/^main.tf:7 .*outside/),
    ]);
    expect(box.service.read(box.path("../x.yaml"))).toBeUndefined();
    expect(box.service.read(box.path("main.tf")).text).toBe(reaching["main.tf"]);
  });

  test("is the git repository within one", async () => {
    expect(await findingsIn({ ...reaching, "../.git/HEAD": "" })).toHaveLength(2);
  });

  test("is a nested repository's own for what lies in it", async () => {
    const box = await sandbox({ "inner/.git": "", "inner/main.tf": call("m", "../m") + BAD, "m/main.tf": MODULE });
    expect(await box.findings()).toEqual(["inner/main.tf:6 It is bad."]);
    expect(await box.findings(["inner"])).toEqual(["inner/main.tf:6 It is bad."]);
  });

  test("holds for symbolic links", async () => {
    const box = await sandbox({
      "../out/main.tf": BAD,
      "main.tf": call("m", "./out"),
      "linked.tf": linkTo("../out/main.tf"),
      out: linkTo("../out"),
    });
    expect(await box.findings()).toEqual([]);
    expect(await box.notices()).toEqual([
      "linked.tf:1 linked.tf is not checked: it lies outside the repository or workspace folder.",
      expect.stringMatching(/^main.tf:2 .*outside/),
      "out:1 out is not checked: it lies outside the repository or workspace folder.",
    ]);
  });

  test("a link within it is followed, and the finding is reported once at the real file", async () => {
    const files = { "m/main.tf": MODULE + ROOT, "app/main.tf": call("m", "./linked"), "app/linked": linkTo("../m") };
    expect(await findingsIn(files)).toEqual(["m/main.tf:5 It is bad."]);
    expect(await findingsIn({ "shared/bad.hcl": BAD, "app/bad.tf": linkTo("../shared/bad.hcl") })).toEqual([
      "shared/bad.hcl:2 It is bad.",
    ]);
  });
});

describe("past a limit there is a notice, and the rest is still checked", () => {
  const deep = LIMITS.nesting + 1;
  test.each([
    ["size", "big.tf", `# ${"x".repeat(LIMITS.fileBytes)}`, "larger than the limit of 4 MiB"],
    ["size of YAML", "big.yaml", `# ${"x".repeat(LIMITS.fileBytes)}`, "larger than the limit of 4 MiB"],
    ["nesting", "deep.tf", `locals {\n  a = ${"[".repeat(deep)}${"]".repeat(deep)}\n}\n`, `${LIMITS.nesting}`],
    [
      "nesting of YAML",
      "deep.yaml",
      `apiVersion: v1\nkind: X\na: ${"[".repeat(deep)}${"]".repeat(deep)}\n`,
      `${LIMITS.nesting}`,
    ],
    ["expansion", "many.tf", 'resource "x" "y" {\n  count = 1e9\n}\n', "limit"],
    ["a link to itself", "self.tf", linkTo("self.tf"), "loop of symbolic links"],
    ["a link to nothing", "gone.tf", linkTo("nothing"), "does not exist"],
    ["UTF-16 with no mark", "wide.tf", Buffer.from(BAD, "utf16le"), "UTF-16"],
    ["UTF-32", "wide.tf", Buffer.from([0xff, 0xfe, 0, 0, 0x61, 0, 0, 0]), "UTF-32"],
  ])("%s", async (_, name, content, words) => {
    const box = await sandbox({ [`odd/${name}`]: content, "main.tf": BAD });
    expect(await box.findings()).toEqual(["main.tf:2 It is bad."]);
    expect(await box.notices()).toEqual([expect.stringMatching(new RegExp(`^odd/${name}:.*${words}`))]);
  });

  test("a loop of linked directories is never entered", async () => {
    expect(await findingsIn({ "a/main.tf": BAD, "a/up": linkTo(".."), "a/same": linkTo(".") })).toHaveLength(1);
  });

  test.skipIf(process.platform === "win32")("a pipe is not waited for", async () => {
    const box = await sandbox({});
    execFileSync("mkfifo", [box.path("pipe.tf")]);
    expect(await box.notices()).toEqual(["pipe.tf:1 pipe.tf is not checked: it is not a regular file."]);
  });

  test("named tfvars files", async () => {
    const names = Array.from({ length: WORKSPACE_LIMITS.environments + 1 }, (_, index) => `${index + 10}.tfvars`);
    const box = await sandbox({
      "main.tf": ROOT + MODULE,
      ...Object.fromEntries(names.map((name) => [name, 'input = "bad"'])),
    });
    expect(await box.findings()).toEqual(["main.tf:6 It is bad."]);
    expect(await box.notices()).toEqual([expect.stringMatching(`^${names.at(-1)}:1 .*limit`)]);
  });
});

test.each([
  ["C:\\work\\a b\\main.tf", "/c:/work/a b/main.tf"],
  ["C:\\", "/c:"],
  ["\\\\host\\share\\main.tf", "/unc:/host/share/main.tf"],
])("the Windows path %s goes there and back", (native, internal) => {
  expect(toInternalPath(native, "win32")).toBe(internal);
  expect(toNativePath(internal, "win32")).toBe(native);
});
