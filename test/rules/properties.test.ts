import { structuredPatch } from "diff";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { groupBy } from "../../server/common/collections";
import { applyChanges, layOut } from "../../server/edit/layout";
import { lazy } from "../../server/evaluate/lazy";
import { RULES } from "../../server/rules";
import { parseHcl } from "../../server/syntax/hcl/parse";
import { textOf } from "../../server/syntax/source";
import { isSampled } from "../support/depth";
import { textsOf } from "../support/fixture";
import { checkTexts } from "../support/rules";

const mapTexts = (texts, change) =>
  Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, change(text, path)]));
const isHcl = (path) => /\.tf(vars)?$/.test(path);
const withLf = (text) => text.replaceAll("\r\n", "\n");

const COMMENT = "# 설정 😀\n\n";

/** Ways of saving a file, two at a time, and how to undo them in a fixed one. */
const VARIANTS = [
  {
    put: (text, path) => (path.endsWith(".json") ? text : COMMENT + text).replaceAll("\n", "\r\n"),
    undo: (text) => (/(?<!\r)\n/.test(text) ? "mixed line ends" : withLf(text).replace(COMMENT, "")),
  },
  { put: (text) => `\uFEFF${text.replace(/(?<!EO[A-Z])\n$/, "")}`, undo: (text) => text.replace(/\n?$/, "\n") },
];

/** What each finding marks and says, and the files after each of its fixes. */
async function outcomeOf(texts, undo = (text) => text) {
  const { findings, pathOf } = await checkTexts(texts);
  return findings.map(({ rule, severity, message, at, fixes }) => ({
    severity,
    rule,
    message,
    marked: withLf(textOf(at)),
    fixes: fixes.map(({ id, title, safe, changes }) => {
      const byPath = groupBy(layOut(changes), pathOf);
      const files = [...byPath].map(([path, edits]) => [path, undo(applyChanges(edits[0].file.text, edits))]);
      return { heading: `${id} (${safe ? "safe" : "unsafe"}): ${title}`, files };
    }),
  }));
}

function asUserSees(outcome, texts) {
  const diffOf = ([path, text]) => [
    `@ ${path}`,
    ...structuredPatch(path, path, texts[path] ?? "", text, "", "", { context: 0 }).hunks.flatMap(({ lines }) => lines),
  ];
  const linesOf = ({ heading, files }) => [`fix ${heading}`, ...files.flatMap(diffOf)];
  return outcome
    .flatMap(({ severity, rule, message, fixes }) => [`${severity} ${rule}: ${message}`, ...fixes.flatMap(linesOf)])
    .join("\n");
}

const sample = (arbitrary, rule, numRuns) => fc.sample(arbitrary, { seed: rule.id.length, numRuns });

describe.each(RULES)("$id", (rule) => {
  const bad = textsOf(rule.page().examples.bad);
  const good = textsOf(rule.page().examples.good);

  const plain = lazy(() => outcomeOf(bad));

  it("says this of its bad example, and makes these changes", async () => {
    expect(asUserSees(await plain(), bad)).toMatchSnapshot();
  });

  if (!isSampled(rule.id)) return;

  it("gives the same findings and fixes however a file was saved", async () => {
    for (const { put, undo } of VARIANTS) expect(await outcomeOf(mapTexts(bad, put), undo)).toEqual(await plain());
  });

  it("gives the same findings with its blocks in any files, in any order", async () => {
    const { "main.tf": main = "", ...others } = bad;
    const blocks = parseHcl(main).blocks.map(({ start, end }) => `${main.slice(start, end)}\n`);
    const kindsOf = (findings) => findings.map((each) => `${each.severity} ${each.rule}`).sort();
    const [shuffled] = sample(fc.shuffledSubarray(blocks, { minLength: blocks.length }), rule, 1);
    const spread = Object.fromEntries(shuffled.map((text, index) => [`part ${index}.tf`, text]));
    const { findings } = await checkTexts({ ...others, ...spread });
    expect(kindsOf(findings)).toEqual(kindsOf(await plain()));
  });

  it("raises no alarm in good files while one block is half typed", async () => {
    const places = Object.entries(good)
      .filter(([path]) => isHcl(path))
      .flatMap(([path, text]) => parseHcl(text).blocks.map((block) => ({ path, block })));
    const cuts = places.length === 0 ? [] : sample(fc.tuple(fc.constantFrom(...places), fc.nat()), rule, 6);
    for (const [{ path, block }, at] of cuts) {
      // The half-typed part is new text, so the block still holds all that it did.
      const lineEnds = [...good[path].slice(block.start, block.end).matchAll(/\n/g)].map(
        ({ index }) => block.start + index,
      );
      const offset = lineEnds[at % lineEnds.length] ?? block.end;
      const text = `${good[path].slice(0, offset)}\n  typing = ["${good[path].slice(offset)}`;
      const { findings } = await checkTexts({ ...good, [path]: text });
      const alarms = findings.filter((each) => /error|warning/.test(each.severity) && each.rule !== "syntax-error");
      expect(
        alarms.map(({ message }) => message),
        text,
      ).toEqual([]);
    }
  });
});
