import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { ACTION, actionStep } from "../support/action";
import { project } from "../support/command";
import { BROKEN, CLEAN } from "./samples";

const annotatedFiles = ({ stdout }) => stdout.match(/(?<=^::error file=)[^,]+/gm);

test("no script has an expression in it", () => {
  expect(ACTION.runs.steps.map(({ run }) => run.includes("${{"))).toEqual([false, false]);
});

test("passes on a clean repository", () => {
  expect(actionStep("Check", project({ "main.tf": CLEAN }))).toMatchObject({ status: 0, stdout: "" });
});

test("takes each line of `paths` as one path, and never as code or an option", () => {
  const workspace = project({ "$(touch ran) a/main.tf": BROKEN, "--fix/main.tf": BROKEN, "other/main.tf": BROKEN });
  const result = actionStep("Check", workspace, { inputs: { paths: "$(touch ran) a\n--fix\n" } });
  expect(result.status).toBe(1);
  expect(annotatedFiles(result)).toEqual(["$(touch ran) a/main.tf", "--fix/main.tf"]);
  expect(existsSync(workspace.path("ran"))).toBe(false);
});

test("writes SARIF and still fails, in a working directory with a baseline", () => {
  const workspace = project({ "live/old/main.tf": BROKEN });
  workspace.git(["init"]);
  workspace.run(["check", "--baseline", "live/known.json", "--write-baseline"]);
  workspace.write({ "live/new/main.tf": BROKEN });
  const inputs = { "working-directory": "live", baseline: "known.json", "sarif-file": "out/report.sarif" };
  const result = actionStep("Check", workspace, { inputs });
  expect(result.status).toBe(1);
  expect(annotatedFiles(result)).toEqual(["live/new/main.tf"]);
  expect(JSON.parse(workspace.read("live/out/report.sarif")).runs[0].results).toHaveLength(1);
});

test("leaves no SARIF file when the check cannot run", () => {
  const workspace = project({ "main.tf": CLEAN });
  const result = actionStep("Check", workspace, {
    inputs: { "var-files": "absent.tfvars", "sarif-file": "report.sarif" },
  });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("absent.tfvars") });
  expect(existsSync(workspace.path("report.sarif"))).toBe(false);
});
