import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { covers } from "../../../server/syntax/source";
import { isTemplated, parseYaml, typePlainScalar } from "../../../server/syntax/yaml/parse";
import { runsOf } from "../../support/depth";
import { damaged, MANIFEST, SEED, slice } from "../samples";

function plain(node) {
  if (node.kind === "scalar") return node.value;
  if (node.kind === "sequence") return node.items.map(plain);
  return Object.fromEntries(node.pairs.map(({ key, value }) => [key.source, plain(value)]));
}

describe("as Helm does", () => {
  it.each([
    ["yes", true],
    ["Off", false],
    ["n", false],
    ["~", null],
    ["010", 8],
    ["012345678901", 12_345_678_901],
    ["-0x1F", -31],
    ["1_000", 1_000],
    ["1e3", 1_000],
    ["1.30", 1.3],
    ["1.2.3", "1.2.3"],
    ["1:30", "1:30"],
    ["2026-01-01", "2026-01-01"],
    ["oN", "oN"],
  ])("types %s", (text, value) => {
    expect(typePlainScalar(text)).toBe(value);
  });

  it.each([
    ["a: 1\na: 2", { a: 2 }],
    ['{\n\t"a": 1,\n\t"a": ["\\u00e9"]\n}', { a: ["é"] }],
    ['a: "yes"\nb: !!str 1\nc: !Ref 2', { a: "yes", b: "1", c: "2" }],
    ["a: &a { b: 1, c: 1 }\nd:\n  <<: [{ b: 2 }, *a]\n  c: 3", { a: { b: 1, c: 1 }, d: { b: 2, c: 3 } }],
    ["a:\n  b: [\n1,\n2\n]\n  c: 3", { a: { b: [1, 2], c: 3 } }],
    ["a:\n  b: 'c\nd'\n  e: 1", { a: { b: "c d", e: 1 } }],
    ['a: "b"#c', { a: "b" }],
    ["a: |#c\n  b\n", { a: "b\n" }],
    ["a: [-, -f, Z, -]", { a: ["-", "-f", "Z", "-"] }],
    ["a: |\r\n  b\r\n  c\r\n", { a: "b\nc\n" }],
  ])("reads %j", (text, value) => {
    const { documents, problems } = parseYaml(text);
    expect(problems).toEqual([]);
    expect(documents.map(plain)).toEqual([value]);
  });
});

it("keeps ranges without trailing space, and comments", () => {
  const { documents, comments } = parseYaml(MANIFEST);
  const [, metadata, spec] = documents[0].pairs;
  expect(slice(MANIFEST, metadata.value)).toBe('name: "web" # 웹\n  labels: { tier: front, ports: [80, 443] }');
  expect(slice(MANIFEST, spec)).toMatch(/^spec:.*not a comment$/s);
  expect(spec.value.pairs[0]).toBe(metadata.value.pairs[0]);
  expect(comments.map((comment) => slice(MANIFEST, comment))).toEqual(["# Two documents.", "# 웹"]);
});

it.each(["a:", "a:  \nb: 1", "a: # note\nb: 1", "a:\n  # note\n\nb: 1"])(
  "puts the empty value of %j past the colon",
  (text) => {
    expect(parseYaml(text).documents[0].pairs[0]).toMatchObject({ end: 2, value: { start: 2, end: 2, value: null } });
  },
);

it("confines a problem to its document, and leaves out empty ones", () => {
  const text = "a: 1\n---\nb: [1\nc: 2\n---\n# nothing\n---\nd: 3\n";
  const { documents, problems } = parseYaml(text);
  expect(documents.map(plain)).toEqual([{ a: 1 }, { d: 3 }]);
  expect(problems).toHaveLength(1);
});

it.each([
  ["brackets", "[".repeat(100_000)],
  ["lists", "- ".repeat(100_000)],
  ["aliases", Array.from({ length: 12 }, (_, n) => `- &a${n} [${(n ? `*a${n - 1},` : "x,").repeat(9)}]`).join("\n")],
  ["nesting through aliases", Array.from({ length: 300 }, (_, n) => `- &a${n} [${n ? `*a${n - 1}` : ""}]`).join("\n")],
])("gives a notice for too many %s", (_, text) => {
  expect(parseYaml(text).problems).toMatchObject([{ isLimit: true }]);
});

it("tells templates from YAML", () => {
  expect(["a: {{ .b }}", "a: ${b}", "%{ if a }", "a: { b: $c }"].map(isTemplated)).toEqual([true, true, true, false]);
});

it("keeps every range within damaged input", () => {
  const nodesIn = (node) => [
    node,
    ...(node.items ?? node.pairs?.flatMap(({ key, value }) => [key, value]) ?? []).flatMap(nodesIn),
  ];
  const property = fc.property(damaged(MANIFEST), (text) => {
    const { documents, problems, comments } = parseYaml(text);
    const ranges = [...documents.flatMap(nodesIn), ...problems, ...comments];
    expect(ranges.filter((range) => range.start > range.end || !covers({ start: 0, end: text.length }, range))).toEqual(
      [],
    );
  });
  fc.assert(property, { ...SEED, numRuns: runsOf(2_000) });
});
