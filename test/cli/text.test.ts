import { describe, expect, test } from "vitest";
import { projectInProcess } from "../support/in-process";
import { BROKEN, CLEAN, TAG_RULE, twoFaults } from "./samples";

const ESCAPE = "\u001b";
const textOf = async (files, options) => (await projectInProcess(files).run(["check"], options)).stdout;

test("says what was checked when there is nothing to report", async () => {
  const result = await projectInProcess({ "main.tf": `provider "aws" {}\n${CLEAN}` }).run(["check"]);
  expect(result).toMatchObject({
    status: 0,
    stderr: "",
    stdout: "No cluster was read, so the rules that need one did not run. Checked 1 file and 1 root.\n",
  });
});

test("lists what could not be checked", async () => {
  const text = await textOf({ "main.tf": 'provider "aws" {}\nmodule "shared" {\n  source = "../elsewhere"\n}\n' });
  expect(text).toMatch(/^Not checked:\n {2}- main\.tf:3:\d+: .*outside/);
  expect(text).toContain("1 place could not be checked.");
});

test("shows a finding's own line and no other", async () => {
  const text = await textOf({ "main.tf": BROKEN });
  expect(text).toMatch(/^main\.tf:3:10: error: .* \[syntax-error\]\n {2}3 \| {3}team = = 2\n {4}\| {10}\^\n\n/);
  expect(text).not.toMatch(/before = 1|after = 3/);
});

test("shows related places, the fixes on offer and how to apply them", async () => {
  const text = await textOf(twoFaults());
  expect(text).toMatch(new RegExp(`^network\\.tf:\\d+:\\d+: warning: .* \\[${TAG_RULE}\\]$`, "m"));
  expect(text).toMatch(/^ {2}see \w+\.tf:\d+:\d+: \w/m);
  expect(text).toMatch(/^ {2}unsafe fix: \w[^]*^ {2}fix: \w/m);
  expect(text).toContain("--fix can fix 1 finding.\n--fix --unsafe-fixes can fix 1 more finding");
});

test("keeps the carets under their text after tabs, Korean and emoji", async () => {
  const text = await textOf({ "main.tf": 'locals {\n\ta = ["가나🙂", =]\n}\n' });
  expect(text).toContain('  2 |   a = ["가나🙂", =]\n    |                  ^\n');
});

test("cuts a very long line down to the finding", async () => {
  const text = await textOf({ "main.tf": `locals {\n  a = [${"1, ".repeat(5000)}=${", 2".repeat(5000)}]\n}\n` });
  expect(text).toMatch(/^ {2}2 \| \.\.\..{90,110}=.{90,110}\.\.\.$/m);
});

test("masks a sensitive value on the finding's line", async () => {
  const text = await textOf({
    "main.tf": 'provider "aws" {}\nvariable "pin" {\n  sensitive = true\n}\n',
    "terraform.tfvars": 'pin = "tangerine" # eks-preflight: ignore no-such-rule\n',
  });
  expect(text).toContain("1 | pin = (sensitive) # eks-preflight");
  expect(text).not.toContain("tangerine");
});

test("keeps controls in text and names from the terminal and from CI runners", async () => {
  const text = await textOf({
    [`::a\n${ESCAPE}[2J.tf`]: `locals {\n  a = = 1 # ${ESCAPE}[31m \u009b \u202e ##[error]\n}\n`,
  });
  expect(text).toContain("./::a\\u000a\\u001b[2J.tf:2:7");
  expect(text).toContain("# \\u001b[31m \\u009b \\u202e ##\\u005berror]");
  expect(text.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

describe("colour", () => {
  test("is for terminals, unless NO_COLOR is set", () => {
    const { runInTerminal } = projectInProcess({ "main.tf": BROKEN });
    expect(runInTerminal(["check"]).stdout).toContain(`${ESCAPE}[31m`);
    expect(runInTerminal(["check"], { env: { NO_COLOR: "1" } }).stdout).not.toContain(`${ESCAPE}[31m`);
  });

  test("goes into a pipe only on request, even in CI", async () => {
    expect(await textOf({ "main.tf": BROKEN }, { env: { CI: "true" } })).not.toContain(ESCAPE);
    expect(await textOf({ "main.tf": BROKEN }, { env: { FORCE_COLOR: "1" } })).toContain(ESCAPE);
  });
});

describe("the progress of a long run", () => {
  // Each reading of the clock is a second later, so that every run is long.
  const files = {
    "a/main.tf": CLEAN,
    "b/main.tf": CLEAN,
    "clock.cjs": "let now = 0; Date.now = () => (now += 1000);",
  };
  const options = { env: { NODE_OPTIONS: "--require ./clock.cjs", NO_COLOR: "1" } };

  test("shows on a terminal, and is erased before the report", () => {
    const { stdout } = projectInProcess(files).runInTerminal(["check"], options);
    expect(stdout).toMatch(/Checking \d+ of \d+/);
    expect(stdout).toContain(`\r${ESCAPE}[KNo cluster was read`);
  });

  test("stays out of a pipe", async () => {
    expect(await projectInProcess(files).run(["check"], options)).toMatchObject({
      stderr: "",
      stdout: expect.stringMatching(/^No cluster/),
    });
  });
});

test("lists the fixes of the first ten findings, and JSON those of all", async () => {
  const budget = (index) =>
    `---\napiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata:\n  name: a${index}\nspec:\n  selector:\n    matchLabels:\n      a: b\n`;
  const { run } = projectInProcess({
    "budgets.yaml": Array.from({ length: 12 }, (_, index) => budget(index)).join(""),
  });
  const { stdout } = await run(["check"]);
  expect(stdout.match(/^ {2}fix: /gm)).toHaveLength(10);
  expect(stdout).toContain("Fixes are listed for the first 10 findings.");
  const { findings } = JSON.parse((await run(["check", "--format", "json"])).stdout);
  expect(findings.map(({ fixes }) => fixes.length)).toEqual(Array(12).fill(1));
});
