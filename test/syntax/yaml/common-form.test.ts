import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readCommonForm } from "../../../server/syntax/yaml/common-form";
import { parseWithLibrary } from "../../../server/syntax/yaml/parse";
import { runsOf } from "../../support/depth";
import { SEED } from "../samples";

const SAMPLES = [
  "# top\n---\na: 1 # one\nb:\n  c: yes\n  d:\n\n  'e f': \"g\"\n--- # next\n- x\n-\n- - y\n  - z\n",
  "a:\n- b: 1\n  c:\n  - http://d:80/#e\n-   f: -1\n    g: ~\nh: 주석 🙂\n",
  "a:\n  b: one\n    two - three\n\n    four\n  c:\n    five\n    six\n  d: 'it''s\n\n    so'\n  e: \"a\\tb\\\n    \\ c\"\n",
  "a: |\n  one\n\n   # two\n  three\nb:\n  - >-\n    four\n    five\n\n  # six\n  - c: |2-\n        seven\n      eight\n",
  "a: [b, 'c', { d: 1, \"e\": [] }, f g, h:i,]\nj:\n  - {}\n  - [\n      k,\n      l\n    ]\n",
];
const PIECES = [
  ..." \n\t\r:-#'\"|>[]{},\\&*!?%2a.",
  ": ",
  "- ",
  "\n  ",
  "\n- ",
  " #",
  "---",
  "\n---\n",
  "<<",
  "\n\n",
  "  \n",
];

const change = fc.tuple(fc.nat(999), fc.nat(2), fc.constantFrom("", ...PIECES));
const changed = (text, [at, dropped, piece]) =>
  text.slice(0, at % (text.length + 1)) + piece + text.slice((at % (text.length + 1)) + dropped);

test.each(SAMPLES.flatMap((text) => [text, text.replaceAll("\n", "\r\n"), text.trimEnd()]))("reads %j", (text) => {
  expect(readCommonForm(text)).toEqual(parseWithLibrary(text));
});

test("reads a long, deep map again when it is looked into", () => {
  const fields = Array.from({ length: 300 }, (_, index) => `        k${index}: # note\n          type: string\n`).join(
    "",
  );
  const text = `spec:\n  versions:\n  - schema:\n      properties:\n${fields}      last: |\n        one\n    served: true\n`;
  expect(readCommonForm(text)).toEqual(parseWithLibrary(text));
});

test("reads any text as yaml does, or not at all", () => {
  const property = fc.property(fc.constantFrom(...SAMPLES), fc.array(change, { maxLength: 3 }), (sample, changes) => {
    const text = changes.reduce(changed, sample);
    const read = readCommonForm(text);
    if (read && !isDeepStrictEqual(read, parseWithLibrary(text))) expect(read, text).toEqual(parseWithLibrary(text));
  });
  fc.assert(property, { seed: SEED, numRuns: Number(process.env.PROPERTY_RUNS ?? runsOf(2_000)), unbiased: true });
});

test.each([
  ["brackets", `a: ${"[".repeat(5_000)}`],
  ["dashes", "- ".repeat(5_000)],
  ["tokens", `a: [${"1, ".repeat(200_000)}]`],
])("leaves too many %s to yaml", (_, text) => {
  expect(readCommonForm(text)).toBeUndefined();
});
