import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { name, version } from "../../package.json";
import { BROKEN, TAG_RULE, untagged } from "../cli/samples";
import { actionStep } from "../support/action";
import { project } from "../support/command";

/** The working tree as a repository of its own, with nothing installed or built: what a user would clone. */
function freshClone() {
  const names = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    encoding: "utf8",
  });
  const files = names.split("\0").filter((file) => existsSync(file));
  const clone = project(Object.fromEntries(files.map((file) => [file, readFileSync(file)])));
  clone.git(["init"]);
  clone.git(["add", "."]);
  clone.git(["commit", "-m", "Snapshot"]);
  return clone;
}

function succeed({ status, stdout, stderr }) {
  expect(status, stdout + stderr).toBe(0);
}

/** Uses each thing that the command loads from beside itself: both parsers, and the server. */
function expectWorkingInstall(...source) {
  const { spawn, path, read } = project(untagged("infrastructure/"));
  succeed(spawn("npm", ["install", "--global", "--prefix", path("prefix"), "--no-audit", "--no-fund", ...source]));
  expect(readdirSync(path("prefix/lib/node_modules"))).toEqual([name]);
  expect(existsSync(path(`prefix/lib/node_modules/${name}/node_modules`))).toBe(false);

  const command = (args, options) => spawn(path(`prefix/bin/${name}`), args, options);
  expect(command(["--version"]).stdout).toBe(`${version}\n`);
  expect(command(["check", "infrastructure"])).toMatchObject({ status: 1, stdout: expect.stringContaining(TAG_RULE) });
  succeed(command(["check", "infrastructure", "--fix"]));
  expect(read("infrastructure/network.tf")).toContain("kubernetes.io/role/elb");

  const request = JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "initialize",
    params: { processId: null, rootUri: null, capabilities: {} },
  });
  // The server ends with its input, so the input stays open until the answer has come.
  const exchange =
    'mkfifo answer; { printf %s "$1"; head -c 200 answer > seen; } | "$0" lsp --stdio > answer; cat seen';
  const answer = spawn("bash", [
    "-c",
    exchange,
    path(`prefix/bin/${name}`),
    `Content-Length: ${request.length}\r\n\r\n${request}`,
  ]);
  expect(answer.stdout).toContain('"capabilities"');
}

test("the action builds a fresh clone and checks with it, and the packed build installs", () => {
  const clone = freshClone();
  const workspace = project({ "main.tf": BROKEN });
  succeed(actionStep("Build EKS Preflight", workspace, { actionPath: clone.directory }));
  const checked = actionStep("Check", workspace, { actionPath: clone.directory });
  expect(checked).toMatchObject({ status: 1, stdout: expect.stringMatching(/^::error file=main\.tf,/) });

  succeed(clone.spawn("npm", ["pack"]));
  expectWorkingInstall(clone.path(`${name}-${version}.tgz`));
});

test("the command installs from a git URL", () => {
  expectWorkingInstall("--install-links", `git+${pathToFileURL(freshClone().directory)}`);
});

test("the pre-commit hook stops a faulty commit, and fixes it on request", () => {
  const hooks = freshClone();
  const { git, spawn, write, read } = project(untagged());
  const env = { PRE_COMMIT_HOME: project().directory };
  const hook = (args, file) => {
    const settings = { id: name, language_version: "system", args };
    const repos = [{ repo: hooks.directory, rev: hooks.git(["rev-parse", "HEAD"]).trim(), hooks: [settings] }];
    write({ ".pre-commit-config.yaml": JSON.stringify({ repos }) });
    git(["add", "."]);
    return spawn("pre-commit", ["run", "--files", file], { env });
  };
  git(["init"]);
  write({ "notes.md": "" });

  expect(hook([], "network.tf")).toMatchObject({ status: 1, stdout: expect.stringContaining(`[${TAG_RULE}]`) });
  expect(hook([], "notes.md")).toMatchObject({ status: 0, stdout: expect.stringContaining("Skipped") });
  expect(hook(["--fix"], "network.tf")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("files were modified"),
  });
  expect(read("network.tf")).toContain("kubernetes.io/role/elb");
  expect(hook([], "network.tf")).toMatchObject({ status: 0, stdout: expect.stringContaining("Passed") });
});
