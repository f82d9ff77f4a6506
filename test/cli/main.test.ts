import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { version } from "../../package.json";
import { COMMAND, project } from "../support/command";
import { projectInProcess } from "../support/in-process";
import { BROKEN, CLEAN } from "./samples";

test("prints its version and its help", () => {
  const { run } = project();
  expect(run(["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(run(["--help"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/check[^]*explain[^]*lsp/) });
  expect(run(["check", "--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("--unsafe-fixes") });
});

test.each([
  [[], "Usage:"],
  [["chek"], "Did you mean check?"],
  [["check", "--fromat"], "--fromat"],
  [["check", "--format", "xml"], "xml"],
  [["check", "nowhere"], "nowhere"],
  [["check", "--var-file", "absent.tfvars"], "absent.tfvars"],
  [["check", "--unsafe-fixes"], "--unsafe-fixes needs --fix"],
  [["check", "--write-baseline"], "--write-baseline needs --baseline"],
  [["check", "--diff", "--format", "json"], "--format json"],
  [["check", "--diff", "--baseline", "b.json", "--write-baseline"], "--write-baseline"],
  [["lsp"], "--stdio"],
])("exits 2 for %j, and names the cause", async (args, cause) => {
  const result = await projectInProcess({ "main.tf": CLEAN }).run(args);
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  expect(result.stderr).not.toContain("internal error");
});

test("names the line of a mistake in the configuration", () => {
  const { status, stderr } = project({ "main.tf": CLEAN, ".eks-preflight.yaml": "rules: {}\nexclud: []\n" }).run([
    "check",
  ]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^error: .*\.eks-preflight\.yaml, line 2: .*"exclud"/);
});

test("checks a named path that is excluded, unless --force-exclude is given", async () => {
  const { check } = projectInProcess({ "vendor/main.tf": BROKEN, ".eks-preflight.yaml": "exclude: [vendor]\n" });
  expect((await check(["vendor/main.tf"])).status).toBe(1);
  expect((await check(["--force-exclude", "vendor/main.tf"])).status).toBe(0);
});

describe("a large report", () => {
  const many = Object.fromEntries(
    Array.from({ length: 150 }, (_, index) => [`${`${"long-".repeat(40)}/`.repeat(3)}${index}.tf`, BROKEN]),
  );
  const pipeline = (reader) =>
    project(many).spawn("bash", [
      "-c",
      `"$0" "$1" check --format json | ${reader}; exit "\${PIPESTATUS[0]}"`,
      process.execPath,
      COMMAND,
    ]);

  test("reaches a slow reader whole", () => {
    const { status, stdout } = pipeline("{ head -c 1; sleep 1; cat; }");
    expect(stdout.length).toBeGreaterThan(2 * 65_536);
    expect(JSON.parse(stdout).findings).toHaveLength(150);
    expect(status).toBe(1);
  });

  test("keeps its exit status when the reader leaves", () => {
    expect(pipeline("head -n 1")).toMatchObject({ status: 1, stdout: "{\n", stderr: "" });
  });
});

test.runIf(process.platform === "linux")("exits 2 when the output cannot be stored", () => {
  const result = project({ "main.tf": CLEAN }).spawn("bash", [
    "-c",
    '"$0" "$1" check > /dev/full',
    process.execPath,
    COMMAND,
  ]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot write the output") });
});

test("runs the language server", async () => {
  const server = spawn(process.execPath, [COMMAND, "lsp", "--stdio"], { cwd: project().directory });
  onTestFinished(() => void server.kill());
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  connection.onClose(() => connection.dispose());
  connection.listen();
  const { capabilities } = await connection.sendRequest("initialize", {
    processId: null,
    rootUri: null,
    capabilities: {},
  });
  expect(capabilities.codeActionProvider).toBeTruthy();
  await connection.sendRequest("shutdown");
  await connection.sendNotification("exit");
  expect(await once(server, "exit")).toEqual([0, null]);
});
