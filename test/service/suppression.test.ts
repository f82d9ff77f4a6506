import { describe, expect, test } from "vitest";
import { applyChanges } from "../../server/edit/layout";
import { BAD, call, MANIFEST, MODULE, ROOT } from "./probes";
import { findingsIn, sandbox } from "./sandbox";

const IGNORE = "# eks-preflight: ignore bad-value";
const IGNORE_YAML = "# eks-preflight: ignore bad-yaml";
const OTHER = BAD.replace('"a"', '"b"');

describe("in HCL a comment covers", () => {
  test.each([
    ["its own line", `resource "probe" "a" {\n  value = "bad" ${IGNORE}\n}\n`],
    ["the next item", `resource "probe" "a" {\n  ${IGNORE} -- a reason, with a comma\n  value = "bad"\n}\n`],
    ["all lines of the next item", `resource "probe" "a" {\n${IGNORE}\nvalue = (\n"bad"\n)\n}\n`],
    ["the next block, past other comments", `${IGNORE}\n# More.\n\n${BAD}`],
    ["the block that starts on its line", `resource "probe" "a" { ${IGNORE}\n  value = "bad"\n}\n`],
    [
      "a value that the block takes from elsewhere",
      `locals {\n  x = "bad"\n}\n${IGNORE}\nresource "probe" "a" {\n  value = local.x\n}\n`,
    ],
    ["the same after //", `// eks-preflight: ignore bad-value\n${BAD}`],
    ["the same within /* */", `/* eks-preflight: ignore bad-value */\n${BAD}`],
  ])("%s, and no more", async (_, text) => {
    expect(await findingsIn({ "main.tf": text + OTHER })).toEqual([
      `main.tf:${text.split("\n").length + 1} It is bad.`,
    ]);
  });

  test("the whole file with ignore-file", async () => {
    const files = { "a.tf": `${BAD}# eks-preflight: ignore-file bad-value\n`, "b.tf": OTHER };
    expect(await findingsIn(files)).toEqual(["b.tf:2 It is bad."]);
  });

  test("one call of a module alone", async () => {
    const box = await sandbox({ "m/main.tf": MODULE, "main.tf": `${IGNORE}\n${call("a", "./m")}${call("b", "./m")}` });
    expect((await box.check()).findings).toMatchObject([{ subject: "module.b.probe.a", message: "It is bad." }]);
  });

  test("the next item of a heredoc's YAML", async () => {
    const text = `locals {\n  a = <<-EOT\n    ${IGNORE_YAML}\n    one:\n      two: bad!\n    three: bad!\n  EOT\n}\n`;
    expect(await findingsIn({ "main.tf": text })).toEqual(["main.tf:6 In project."]);
  });

  test("nothing from within a string", async () => {
    expect(await findingsIn({ "main.tf": `locals { a = "${IGNORE}" }\n${BAD}` })).toEqual(["main.tf:3 It is bad."]);
  });
});

describe("in YAML a comment covers", () => {
  const head = "apiVersion: v1\nkind: Service\n";
  test.each([
    ["its own line", `${head}a: bad! ${IGNORE_YAML}\n`, "z: bad!\n"],
    ["the next key with its list", `${head}${IGNORE_YAML}\na:\n- bad!\n\n- b: bad!\n`, "z: bad!\n"],
    ["the next item of a list", `${head}a:\n  ${IGNORE_YAML}\n  - b: 1\n    c: bad!\n`, "  - bad!\n"],
    ["the manifest that it heads", `${IGNORE_YAML}\n${MANIFEST}---\n${head}`, "z: bad!\n"],
  ])("%s, and no more", async (_, text, rest) => {
    expect(await findingsIn({ "x.yaml": text + rest })).toEqual([
      `x.yaml:${text.split("\n").length} Belongs to nothing.`,
    ]);
  });
});

describe("a hint", () => {
  test.each([
    ["# eks-preflight: ignore", "This comment names no rule, so it suppresses nothing."],
    ["# eks-preflight: ignore -- why not", "This comment names no rule, so it suppresses nothing."],
    ["# eks-preflight: ignore bad-valeu", 'There is no rule "bad-valeu". Did you mean "bad-value"?'],
    ["# eks-preflight: disable bad-value", expect.stringContaining('followed by "ignore" or "ignore-file"')],
    [IGNORE, "This comment suppresses no finding of bad-value."],
  ])("comes for %s", async (comment, message) => {
    const { findings } = await (await sandbox({ "main.tf": `${comment}\n${ROOT}` })).check();
    expect(findings).toMatchObject([{ rule: "unused-suppression", severity: "hint", message }]);
  });

  test.each([
    [`${IGNORE}\n${ROOT}`, ROOT],
    [`provider "aws" {} ${IGNORE} -- old\n`, ROOT],
    [`${IGNORE}, bad-yaml -- kept\n${BAD}`, `${IGNORE} -- kept\n${BAD}`],
  ])("offers to remove what is unused from %j", async (before, after) => {
    const [{ fixes }] = (await (await sandbox({ "main.tf": before })).check()).findings;
    expect(applyChanges(before, fixes()[0].changes)).toBe(after);
  });

  test("does not come where the comment may be needed", async () => {
    const shared = {
      "m/main.tf": MODULE.replace("resource", `${IGNORE}\nresource`),
      "dev/main.tf": call("m", "../m", "good"),
      "prod/main.tf": call("m", "../m"),
    };
    expect(await findingsIn(shared, ["dev"])).toEqual([]);
    expect(
      await findingsIn({ "main.tf": `${IGNORE}\n${BAD}`, ".eks-preflight.yaml": "rules:\n  bad-value: off\n" }),
    ).toEqual([]);
    expect(await findingsIn({ "main.tf": `${IGNORE}\n${ROOT}`, "typing.tf": "locals {" })).toHaveLength(1);
  });
});

describe("suppress writes a comment that works", () => {
  const heredoc = (comment) => `locals {\n${comment}  a = <<-EOT\n    {"x": "bad!"}\n  EOT\n}\n`;
  const folded = (comment) => `apiVersion: v1\nkind: Service\nspec:\n${comment}  a: >\n    one\n    bad!\n`;
  test.each([
    ["main.tf", BAD, `resource "probe" "a" {\n  ${IGNORE}\n  value = "bad"\n}\n`],
    ["main.tf", BAD.replaceAll("\n", "\r\n"), `resource "probe" "a" {\r\n  ${IGNORE}\r\n  value = "bad"\r\n}\r\n`],
    ["main.tf", heredoc(""), heredoc(`  ${IGNORE_YAML}\n`)],
    ["x.yaml", folded(""), folded(`  ${IGNORE_YAML}\n`)],
    [
      "main.tf",
      `resource "probe" "a" {\n  ${IGNORE_YAML} -- why\n  value = "bad" # bad!\n}\n`,
      `resource "probe" "a" {\n  ${IGNORE_YAML}, bad-value -- why\n  value = "bad" # bad!\n}\n`,
    ],
  ])("in %s: %j", async (name, before, after) => {
    const box = await sandbox({ [name]: before });
    const [finding] = (await box.check()).findings;
    expect(applyChanges(before, box.service.suppress(finding))).toBe(after);
    box.service.setBuffer(box.path(name), after);
    expect(await box.findings()).toEqual([]);
  });

  test("at the block, when the value stands in JSON", async () => {
    const text = 'variable "x" {}\nresource "probe" "a" {\n  value = var.x\n}\n';
    const box = await sandbox({ "main.tf": text, "terraform.tfvars.json": '{ "x": "bad" }' });
    const [finding] = (await box.check()).findings;
    expect(applyChanges(text, box.service.suppress(finding))).toBe(text.replace("resource", `${IGNORE}\nresource`));
  });
});
