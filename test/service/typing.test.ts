import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resourcesOf } from "../../server/model/terraform/declarations";
import { subjectOf } from "../../server/model/stack";
import { readPair } from "../reports/pair";
import { runsOf } from "../support/depth";
import { WORKSPACE } from "../support/fixture";
import { keysBetween, typingInto } from "./typing";

/** A rule that reports one argument of each probe, and counts its runs. */
function reader(name) {
  const rule = {
    id: name,
    severity: "error",
    fixes: {},
    runs: 0,
    *check(stack) {
      rule.runs++;
      for (const probe of resourcesOf(stack, "probe").items) {
        const field = probe.body.get(name);
        if (!field.isAbsent)
          yield { subject: subjectOf(probe), at: field.place, message: JSON.stringify([field.string()]) };
      }
    },
  };
  return rule;
}

/** Types the texts in place of the `|`, and gives how often each rule ran after the first of them. */
async function runsWhileTyping(files, typed) {
  const name = Object.keys(files).find((each) => files[each].includes("|"));
  const texts = typed.map((text) => files[name].replace("|", () => text));
  const rules = [reader("one"), reader("two")];
  const { type, fresh } = await typingInto({ ...files, [name]: files[name].replace("|", "") }, name, rules);
  await type(texts[0]);
  for (const rule of rules) rule.runs = 0;
  const reports = [];
  for (const text of texts.slice(1)) reports.push(await type(text));
  const runs = rules.map((rule) => rule.runs);
  for (const [index, report] of reports.entries()) expect(report).toEqual(await fresh(texts[index + 1]));
  return runs;
}

const root = (body, rest = "") => ({ "main.tf": `provider "aws" {}\nresource "probe" "a" {\n${body}\n}\n${rest}` });
const OTHER = 'resource "probe" "b" {\n  two = "later"\n}\n';
const WORD = ["a", "ab", "abc", "ab"];

describe("a key runs only the rules that read what it changed", () => {
  test.each([
    ["a string", root('  one = "x|"\n  two = "y"'), [3, 0]],
    ["a value that nothing reads", root('  other = "x|"\n  two = "y"'), [0, 0]],
    ["a comment", root('  one = "x" # see|\n  two = "y"'), [0, 0]],
    ["a local", root("  one = local.a\n  two = local.b", 'locals {\n  a = "x|"\n  b = "y"\n}\n'), [3, 0]],
    [
      "a string of a map",
      root("  one = local.m.a\n  two = local.m.b", 'locals {\n  m = { a = "x|", b = "y" }\n}\n'),
      [3, 0],
    ],
    ["a string of a list", root("  one = local.l[0]\n  two = local.l[1]", 'locals {\n  l = ["x|", "y"]\n}\n'), [3, 0]],
    ["a string that a function reads", root('  one = upper("x|")\n  two = "y"'), [3, 0]],
    ["a key of a map", root('  one = join("", keys({ "x|" = 1 }))\n  two = "y"'), [3, 0]],
    ["a heredoc", root('  one = <<-E\n    x|\n  E\n  two = "y"'), [3, 0]],
    ["a half-typed argument", root("  x|", OTHER), [0, 0]],
    ["the argument of a template", { ...root('  one = templatefile("t", { v = "x|" })', OTHER), t: "${v}" }, [3, 0]],
    ["a file that is read", { ...root('  one = file("v.yaml")', OTHER), "v.yaml": "a: x|" }, [3, 0]],
    [
      "a variable file",
      { ...root("  one = var.v", `variable "v" {}\n${OTHER}`), "terraform.tfvars": 'v = "x|"\n' },
      [3, 0],
    ],
    [
      "a local module",
      {
        "main.tf": `provider "aws" {}\nmodule "m" {\n  source = "./m"\n}\n${OTHER}`,
        "m/main.tf": 'resource "probe" "a" {\n  one = "x|"\n}\n',
      },
      [3, 0],
    ],
  ])("in %s", async (_, files, runs) => expect(await runsWhileTyping(files, WORD)).toEqual(runs));
});

describe("everything is worked out again", () => {
  test.each([
    ["for the keys of a for_each", root('  for_each = { "x|" = 1 }\n  one = each.key'), WORD],
    ["when another file is read", { ...root('  one = file("x|")'), xa: "1", xab: "2", xabc: "3" }, WORD],
    ["when a failure comes or goes", root('  one = tonumber("1|")'), ["0", "a", "0", "b"]],
    ["when a value outgrows its room", root('  one = "x|"', OTHER), [1, 4, 7, 10].map((n) => "a".repeat(n * 1000))],
  ])("%s", async (_, files, typed) => expect(await runsWhileTyping(files, typed)).toEqual([3, 3]));
});

test.each([
  ["is emptied", ["ab", "a", "", "b"]],
  ["gains an escape or an interpolation", ["a", "ab", "a\\n", "a${1}", "a${12}"]],
  ["gains an accent, which Terraform composes", ["a", "ae", "ae\u0301"]],
])("a string that %s gives what a fresh check gives", async (_, typed) => {
  const [runs] = await runsWhileTyping(root('  one = "|"', OTHER), typed);
  expect(runs).toBe(typed.length - 1);
});

test("a change to another file between two keys is seen", async () => {
  const files = { ...root('  one = "x"\n  two = local.b'), "b.tf": 'locals {\n  b = "old"\n}\n' };
  const { service, type } = await typingInto(files, "main.tf", [reader("one"), reader("two")]);
  await type(files["main.tf"].replace('"x"', '"xa"'));
  service.setBuffer(`${WORKSPACE}/b.tf`, 'locals {\n  b = "new"\n}\n');
  const { findings } = await type(files["main.tf"].replace('"x"', '"xab"'));
  expect(findings.map(({ message }) => message)).toEqual(['["new"]', '["xab"]']);
});

const REPORTS = join(import.meta.dirname, "../reports");
const pairs = readdirSync(REPORTS, { recursive: true }).filter((name) => name.endsWith(".yaml"));

test("with every rule, keys in a real fault and its cure give what a fresh check gives", async () => {
  const property = fc.asyncProperty(fc.constantFrom(...pairs.sort()), fc.nat(), async (pair, place) => {
    const { faulty, cured } = readPair(join(REPORTS, pair));
    const name = Object.keys(faulty).find((each) => faulty[each] !== cured[each]) ?? Object.keys(faulty).at(-1);
    const text = faulty[name];
    const values = [...text.matchAll(/(?<=[=:] |")[\w.-]{3,}/g)];
    const words = values.length > 0 ? values : [...text.matchAll(/\w{3,}/g)];
    const { index, 0: word } = words[place % words.length];
    const cut = (count) => text.slice(0, index + word.length - count) + text.slice(index + word.length);
    const { type, fresh } = await typingInto(faulty, name);
    for (const texts of [[cut(1), cut(2), text], keysBetween(text, cured[name]).slice(-3)]) {
      for (const each of texts.slice(0, -1)) await type(each);
      expect(await type(texts.at(-1))).toEqual(await fresh(texts.at(-1)));
    }
  });
  await fc.assert(property, { seed: 16, numRuns: runsOf(25) });
});

test("a key whose check is interrupted anywhere leaves nothing half done", async () => {
  const { faulty } = readPair(join(REPORTS, "storage/velero-role-arn-doubled.yaml"));
  const named = (suffix) => faulty["eks-20.tf"].replace('"shop"', `"shop${suffix}"`);
  const { service, type, fresh } = await typingInto(faulty, "eks-20.tf");
  await type(named("0"));
  for (const patience of [3, 30, 60, 120]) {
    let asked = 0;
    const yieldTo = { isPending: () => ++asked === patience, whenDone: () => Promise.resolve() };
    service.setBuffer(`${WORKSPACE}/eks-20.tf`, named(patience));
    await service.check([`${WORKSPACE}/eks-20.tf`], { yieldTo });
    expect(asked).toBeGreaterThan(patience);
    expect(await type(named(patience))).toEqual(await fresh(named(patience)));
  }
});
