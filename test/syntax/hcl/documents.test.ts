import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseRevision } from "../../../server/syntax/hcl/document";
import { parseHcl } from "../../../server/syntax/hcl/parse";
import { childrenOf, descendantsOf, nodesAt } from "../../../server/syntax/hcl/walk";
import { covers } from "../../../server/syntax/source";
import { runsOf } from "../../support/depth";
import { applyEdit, CONFIGURATION, damaged, edit, SEED, slice } from "../samples";
import { outline } from "./outline";

describe("a document", () => {
  it("has its blocks, ranges and comments", () => {
    const { blocks, broken, comments } = parseHcl(CONFIGURATION);
    expect(broken).toEqual([]);
    expect(blocks.map(({ header }) => slice(CONFIGURATION, header))).toEqual([
      'module "eks"',
      'resource "helm_release" "dns"',
      "locals",
    ]);
    expect(outline(blocks[1].blocks[0])).toBe("lifecycle {ignore_changes = all}");
    expect(comments.map((comment) => slice(CONFIGURATION, comment))).toEqual([
      "# 클러스터 😀",
      "// pinned below",
      "/* Two more. */",
    ]);
  });

  it("reads the same with CRLF", () => {
    const outlines = (text) => parseHcl(text).blocks.map((block) => outline(block).replaceAll("\r", ""));
    expect(outlines(CONFIGURATION.replaceAll("\n", "\r\n"))).toEqual(outlines(CONFIGURATION));
  });

  it("gives the nodes at an offset, outermost first", () => {
    const kinds = nodesAt(parseHcl(CONFIGURATION), CONFIGURATION.indexOf("team")).map(({ kind }) => kind);
    expect(kinds).toEqual(["block", "attribute", "template", "interpolation", "get"]);
  });

  it("keeps the first of two top-level arguments with one name", () => {
    const { attributes, broken } = parseHcl("a = 1\na = 2");
    expect(attributes.map(outline)).toEqual(["a = 1"]);
    expect(broken).toMatchObject([{ header: ["a"], problem: { start: 6, end: 7 } }]);
  });
});

describe("a half-typed block", () => {
  it.each([
    ["{\n  a = 1", "{", "not closed"],
    ["{\na = 1\ntags {\n}", "{", "not closed"],
    ['{\n  a = "abc\n}', '"abc', "not closed on its line"],
    ["{\n  a = <<EOT\n  text\n}", "<<EOT", "only `EOT`"],
    ["{\n  a = [1,\n  b = 2\n}", "[", "not closed"],
    ["{\n  a =\n  b = 2\n}", "=", "Expected a value"],
    ["{\n  a = var.\n  b = 2\n}", ".", "Expected a name"],
    ["{\n  sour\n  b = 2\n}", "sour", "Expected `=` or `{`"],
    ["{\n  a = {\n    ke\n  }\n}", "ke", "Expected `=`"],
    ["{\n  a = 1 b = 2\n}", "b", "a new line"],
    ["{\n  a = 1,\n}", ",", "Expected a new line"],
    ["{\n  a = [1, , 2]\n}", ",", "Expected a value"],
    ["{\n  a = 1\n  a = 2\n}", "a", "set twice"],
    ["{\n  a = 'b'\n}", "'", "double quotes"],
    ['{\n  a = "%{ if b }c"\n}', "%{", "endif"],
    ["{\n  a = b ? c\n}", "?", "`:`"],
    ["{\n  a = <<E\nf() {\n}\nB=1\nE\n  c =\n}", "=", "Expected a value"],
    ["{\n  /* a\n}", "/*", "not closed"],
    ["", '"', "Expected `{`"],
  ])("%j is marked at %j and spares its neighbours", (body, marked, message) => {
    const text = `locals {}\nresource "x" "y" ${body}\n\n# Next.\nmodule "b" {\n  c = "d"\n}\n`;
    const { blocks, broken, comments } = parseHcl(text);
    expect(blocks.map(outline)).toEqual(["locals {}", "module b {c = 'd'}"]);
    expect(broken.map(({ header }) => header)).toEqual([["resource", "x", "y"]]);
    expect([slice(text, broken[0].problem), broken[0].problem.message]).toEqual([
      marked,
      expect.stringContaining(message),
    ]);
    expect(comments.map((comment) => slice(text, comment))).toContain("# Next.");
  });

  it("spares the next argument of a tfvars file", () => {
    const { attributes, broken } = parseHcl('a = {\n  b = [\nc = "d"\ne =\nf = 1\n');
    expect(attributes.map(outline)).toEqual(["c = 'd'", "f = 1"]);
    expect(broken.map(({ header }) => header)).toEqual([["a"], ["e"]]);
  });

  it("takes in the arguments that a stray brace left outside it", () => {
    const { attributes, blocks, broken } = parseHcl('module "a" {\n  b = 1\n  }\n  c = 2\n}\nlocals {}\n');
    expect([...attributes, ...blocks].map(outline)).toEqual(["locals {}"]);
    expect(broken).toMatchObject([{ header: ["module", "a"], problem: { message: "This `}` closes nothing." } }]);
  });
});

describe("limits", () => {
  it.each([
    ["a chain of sums", `${"1+".repeat(100_000)}1`],
    ["brackets", "[".repeat(100_000)],
    ["conditionals", `${"a?b:".repeat(100_000)}c`],
    ["steps", `a${".b[0]".repeat(100_000)}`],
    ["chains within chains", `${"(".repeat(90)}1${`${"+1".repeat(90)})`.repeat(90)}`],
    ["directives", `"${"%{if a}".repeat(10_000)}"`],
    ["a huge list", `[${"1,".repeat(200_000)}]`],
  ])("%s give a notice, and the next argument is still read", (_, value) => {
    const { attributes, broken } = parseHcl(`a = ${value}\nb = 1\n`);
    expect(broken).toMatchObject([{ problem: { isLimit: true } }]);
    expect(attributes.map(outline)).toEqual(["b = 1"]);
  });

  it("does not count a long flat value as deep", () => {
    const text = `a = [${"b.c + 1, ".repeat(1_000)}]\nd = "${"%{if e}${f.g}%{endif}".repeat(1_000)}"\n`;
    expect(parseHcl(text).broken).toEqual([]);
  });
});

describe("on damaged input", () => {
  it("nodes nest, text is traceable and problems lie in the file", () => {
    const property = fc.property(damaged(CONFIGURATION), (text) => {
      const document = parseHcl(text);
      const whole = { start: 0, end: text.length };
      expect(document.broken.filter((item) => !covers(whole, item) || !covers(whole, item.problem))).toEqual([]);
      const isSound = (node) =>
        childrenOf(node).every((child) => covers(node, child)) &&
        (node.kind !== "text" || slice(text, node) === node.value || /^(\\|\$\$\{|%%\{)/.test(slice(text, node)));
      expect(descendantsOf(document).filter((node) => !isSound(node))).toEqual([]);
    });
    fc.assert(property, { ...SEED, numRuns: runsOf(1_000) });
  });

  it("a parse after edits equals a fresh one", () => {
    const property = fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
      let text = CONFIGURATION + CONFIGURATION;
      for (const each of edits) {
        text = applyEdit(text, each);
        expect(parseHcl(text)).toEqual(parseRevision(text, undefined).document);
      }
    });
    fc.assert(property, SEED);
  });
});

it("reuses the blocks that an edit leaves in place", () => {
  const before = parseHcl(`${CONFIGURATION}a = 1\n`);
  expect(parseHcl(`${CONFIGURATION}a = 12\n`).blocks[0]).toBe(before.blocks[0]);
  expect(parseHcl(`${CONFIGURATION}a = 12\n`)).toBe(parseHcl(`${CONFIGURATION}a = 12\n`));
});
