import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { applyChanges, layOut } from "../../server/edit/layout";
import { validateHcl } from "../../server/host/validator";
import { RULES } from "../../server/rules";
import { CURED_BY_INIT } from "../../server/service/gate/compare";
import { createService } from "../../server/service/service";
import { positionAt } from "../../server/syntax/lines";
import { IS_THOROUGH, isSampled } from "./depth";
import { memoryHost, textsOf, WORKSPACE } from "./fixture";
import { runTerraform, terraformPath } from "./terraform";

const MAX_FIX_ROUNDS = 12;
const MARK = /^(\s*#\s*)(\^+) (error|warning|info|hint)(?:: (.*))?$/;

/**
 * Tests a rule through the real service. Each case is a fixture, or `{ files, fixed, safe }`:
 *
 * - `files` is a fixture (see fixture.ts) or a list of them, joined file by file. A line `#   ^^^ warning: some words`
 *   marks the first line of a finding's range in the line above, its severity, and words of its message. A range that
 *   starts too far left for that is marked from the line's start: `#^^^ warning`. The rule reports nothing unmarked.
 * - `fixed` maps a fix id to `null` if it must not be offered, or to what the files hold once it has settled: for each
 *   path, a run of whole lines (dedented on both sides), a pattern, or a list of those.
 * - `says` takes the place of marks: some words of an error or a warning of the rule, or with `isInfo`, of an info.
 * - `safe` maps a fix id to its safety.
 *
 * Every fix on offer is held to this, named or not: it parses, settles, brings no new problem and keeps the format.
 *
 * In `npm test`, a case that names no fix runs only its own rule, and a sample of the rules is held to `terraform fmt`.
 */
export function testRule(rule, cases) {
  describe(rule.id, () => {
    const rewrites = [];
    if (isSampled(rule.id)) afterAll(() => expectFormatKept(rewrites));
    const all = { ...cases, ...exampleCases(rule.page()) };
    for (const [name, testCase] of Object.entries(all)) {
      it(name, () => runCase(rule, testCase.files ? testCase : { files: testCase }, rewrites));
    }
  });
}

/** Checks a fixture in memory. Paths in the result are relative to its top. */
export async function checkTexts(texts, today = "2026-12-25", rules = undefined) {
  const log = [];
  const service = createService({
    folders: [WORKSPACE],
    host: memoryHost(texts, today),
    rules,
    log: (message) => log.push(message),
  });
  const { findings, unresolved } = await service.check([WORKSPACE], { confirmSyntax: false });
  const pathOf = ({ file }) => relative(WORKSPACE, file.path);
  const withFixes = findings.map((finding) => {
    let fixes;
    return {
      ...finding,
      path: pathOf(finding.at),
      // The gate evaluates the files again for each fix, so only those that a test reads are built.
      get fixes() {
        fixes ??= finding.fixes();
        expect(log).toEqual([]);
        return fixes;
      },
    };
  });
  expect(log).toEqual([]);
  return { findings: withFixes, unresolved, pathOf };
}

function exampleCases({ examples }) {
  return {
    "reports its bad example": { files: examples.bad, example: "bad" },
    "accepts its good example": { files: examples.good, example: "good" },
  };
}

async function runCase(rule, { files, fixed = {}, safe = {}, example, says, isInfo }, rewrites) {
  const { texts, marks } = readMarks(files);
  const isAboutFixes = Object.keys({ ...fixed, ...safe }).length > 0;
  const rules = IS_THOROUGH || example || isAboutFixes || !RULES.includes(rule) ? RULES : [rule];
  const check = (changed) => checkTexts(changed, undefined, rules);
  const before = await check(texts);
  const { findings } = before;
  const own = findings.filter((finding) => finding.rule === rule.id);
  expect(findings.filter((finding) => finding.rule === "syntax-error" && !/broken/.test(finding.path))).toEqual([]);
  if (example) expect(problemsOf(findings).filter((id) => id !== rule.id)).toEqual([]);
  if (example === "bad") expect(own).not.toEqual([]);
  else if (says)
    expect(
      own.filter((each) => (isInfo ? each.severity === "info" : isProblem(each))).map(({ message }) => message),
    ).toContainEqual(expect.stringContaining(says));
  else expectMarks(own, marks);

  const offered = own.flatMap(({ fixes }) => fixes);
  const ids = [...new Set(offered.map(({ id }) => id))];
  for (const [id, expected] of Object.entries(fixed))
    expect(ids.includes(id), `${id} is offered`).toBe(expected !== null);
  for (const [id, isSafe] of Object.entries(safe)) expect(offered.find((fix) => fix.id === id)?.safe).toBe(isSafe);
  for (const id of ids) {
    const after = await settle(texts, before, rule.id, id, check);
    for (const [path, text] of Object.entries(after).filter(([path, text]) => text !== texts[path])) {
      if (!/\.(tf|tfvars|tofu)$/.test(path)) continue;
      expect(await validateHcl(text), text).toBeUndefined();
      rewrites.push({ before: texts[path] ?? "", after: text });
    }
    for (const [path, parts] of Object.entries(fixed[id] ?? {})) {
      for (const part of [parts].flat()) expectText(after[path], part);
    }
  }
}

function readMarks(files) {
  const joined = {};
  for (const [path, text] of [files].flat().flatMap((fixture) => Object.entries(textsOf(fixture)))) {
    joined[path] = path in joined ? `${joined[path]}\n${text}` : text;
  }
  const marks = [];
  const withoutMarks = (path, text) => {
    const kept = [];
    for (const line of text.split("\n")) {
      const [, lead, carets, severity, words] = MARK.exec(line) ?? [];
      const start = lead?.endsWith("#") ? lead.length - 1 : lead?.length;
      if (carets) marks.push({ path, line: kept.length - 1, start, end: lead.length + carets.length, severity, words });
      else kept.push(line);
    }
    return kept.join("\n");
  };
  const texts = Object.fromEntries(Object.entries(joined).map(([path, text]) => [path, withoutMarks(path, text)]));
  return { texts, marks };
}

function expectMarks(findings, marks) {
  const show = ({ path, line, start, end, severity }) => `${path}:${line + 1}:${start}-${end} ${severity}`;
  const found = findings.map(({ path, at, severity, message }) => {
    const { line, character } = positionAt(at.file, at.start);
    const [firstLine] = at.file.text.slice(at.start, at.end).split(/\r?\n/);
    return { place: show({ path, line, start: character, end: character + firstLine.length, severity }), message };
  });
  const messages = found.map(({ message }) => message).join("\n");
  expect(found.map(({ place }) => place).sort(), messages).toEqual(marks.map(show).sort());
  for (const mark of marks.filter(({ words }) => words)) {
    expect(found.find(({ place }) => place === show(mark)).message).toContain(mark.words);
  }
}

async function settle(original, before, ruleId, fixId, check) {
  const fixIn = ({ findings }) =>
    findings.flatMap((finding) => (finding.rule === ruleId ? finding.fixes : [])).find(({ id }) => id === fixId);
  const texts = { ...original };
  let now = before;
  for (let round = 0, fix; (fix = fixIn(now)); round++) {
    expect(round, `${fixId} settles`).toBeLessThan(MAX_FIX_ROUNDS);
    const changes = layOut(fix.changes);
    for (const path of new Set(changes.map(now.pathOf))) {
      const here = changes.filter((change) => now.pathOf(change) === path);
      texts[path] = applyChanges(texts[path] ?? "", here);
    }
    now = await check(texts);
  }
  const result = Object.values(texts).join("\n");
  const brought = problemsOf(now.findings).filter(
    (id) => id !== CURED_BY_INIT && !problemsOf(before.findings).includes(id),
  );
  expect(brought, result).toEqual([]);
  const count = ({ findings }) => findings.filter((finding) => finding.rule === ruleId && isProblem(finding)).length;
  if (count(before) > 0) expect(count(now), result).toBeLessThan(count(before));
  return texts;
}

const isProblem = ({ severity }) => severity === "error" || severity === "warning";
const problemsOf = (findings) => [...new Set(findings.filter(isProblem).map(({ rule }) => rule))];

function expectText(text, expected) {
  if (expected instanceof RegExp) return expect(text).toMatch(expected);
  const wanted = textsOf(expected)["main.tf"];
  const lines = text.split("\n");
  const length = wanted.split("\n").length - 1;
  const runs = lines.map((_, index) => textsOf(`\n${lines.slice(index, index + length).join("\n")}`)["main.tf"]);
  if (!runs.includes(wanted)) expect(text).toContain(wanted);
}

function expectFormatKept(rewrites) {
  if (!terraformPath || rewrites.length === 0) return;
  const texts = rewrites.flatMap(({ before, after }, index) => [
    [`${index}-before.tf`, before],
    [`${index}-after.tf`, after],
  ]);
  return inFolder(Object.fromEntries(texts), async (cwd) => {
    const { stdout } = await runTerraform(["fmt", "-write=false"], { cwd });
    const unformatted = stdout.split("\n");
    const spoiled = (_, i) => unformatted.includes(`${i}-after.tf`) && !unformatted.includes(`${i}-before.tf`);
    expect(rewrites.filter(spoiled).map(({ after }) => after)).toEqual([]);
  });
}

async function inFolder(texts, use) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "eks-preflight-")));
  try {
    for (const [path, text] of Object.entries(texts)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
