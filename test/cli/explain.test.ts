import { existsSync } from "node:fs";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { allRules } from "../../server/cli/rules";
import { rulePage } from "../../server/rules/page";
import { project } from "../support/command";
import { projectInProcess } from "../support/in-process";
import { TAG_RULE } from "./samples";

test("lists every rule", async () => {
  const { status, stdout } = await projectInProcess().run(["explain"]);
  expect(status).toBe(0);
  expect(stdout.match(/^\S+/gm)).toEqual(allRules().map(({ id }) => id));
});

test("prints a page without markup, and loses no word of it", async () => {
  const { status, stdout } = await projectInProcess().run(["explain", TAG_RULE]);
  const words = (text) => text.match(/\w+/g);
  const page = rulePage(allRules().find(({ id }) => id === TAG_RULE));
  expect(status).toBe(0);
  expect(stdout).toContain("Fixes\n-----\n\n- `add-elb-tag` (safe): ");
  expect(stdout).not.toMatch(/^(```|#)/m);
  expect(words(stdout)).toEqual(words(page.replace(/^```.*/gm, "")));
});

test.each([
  ["syntax-eror", 'Did you mean "syntax-error"?'],
  ["constructor", "lists the rules"],
])("exits 2 for the unknown rule %s", async (id, advice) => {
  expect(await projectInProcess().run(["explain", id])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(advice),
  });
});

test("a page has no empty section, and fences code that holds a fence", () => {
  const page = rulePage({
    id: "sample",
    severity: "info",
    page: () => ({
      summary: "A summary.",
      why: `A reason,
      on two lines.`,
      exceptions: "None.",
      symptoms: [],
      examples: { bad: "#- values.yaml\nnote: '```'", good: "a = 1" },
      references: [],
    }),
    fixes: {},
  });
  expect(page.match(/^#.*/gm)).toEqual([
    "# sample",
    "## Why it matters",
    "## Reported",
    "## Accepted",
    "## Exceptions",
  ]);
  expect(page).toContain("\n\nA reason,\non two lines.\n\n");
  expect(page).toContain("`values.yaml`\n\n````yaml\nnote: '```'\n````\n");
});

test("the manual's pages are written from the rules, and --check finds stale and stray ones", () => {
  const { spawn, read, write, path } = project();
  buildSync({ entryPoints: ["scripts/rule-pages.ts"], bundle: true, platform: "node", outfile: path("pages.cjs") });
  const pages = (...args) => spawn(process.execPath, ["pages.cjs", ...args]);
  pages();
  expect(read("docs/rules/README.md")).toContain("| [syntax-error](syntax-error.md) | error |");
  expect(pages("--check").status).toBe(0);

  write({ "docs/rules/syntax-error.md": "Edited.\n", "docs/rules/gone.md": "" });
  expect(pages("--check")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/syntax-error\.md is out of date[^]*gone\.md/),
  });
  pages();
  expect(read("docs/rules/syntax-error.md")).toContain("# syntax-error");
  expect(existsSync(path("docs/rules/gone.md"))).toBe(false);
});
