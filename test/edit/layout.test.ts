import { describe, expect, test } from "vitest";
import { block, call, object, raw, template } from "../../server/edit/code";
import { printHcl } from "../../server/edit/hcl/print";
import * as hcl from "../../server/edit/hcl/verbs";
import { applyChanges, layOut } from "../../server/edit/layout";
import { parseHcl } from "../../server/syntax/hcl/parse";
import { edited, text } from "./support";

function open(source, path = "/main.tf") {
  const file = { path, text: source };
  const { blocks, comments } = parseHcl(source);
  const attribute = (name) => blocks[0].attributes.find((each) => each.name === name);
  const span = (name) => ({ file, start: attribute(name).value.start, end: attribute(name).value.end });
  return { file, blocks, comments, first: blocks[0], attribute, span };
}

describe("printing", () => {
  test.each([
    ['a "${b}" %{c}\n\\', '"a \\"$${b}\\" %%{c}\\n\\\\"'],
    [template("cost: $", raw("var.x")), '"cost: ${"$"}${var.x}"'],
    [template(raw("var.x")), "var.x"],
    [{ "a.b/c": 1, for: 2, "vpc-cni": 3, left: undefined }, '{\n"a.b/c" = 1\n"for" = 2\nvpc-cni = 3\n}'],
    [object([raw("var.k"), null], [template("k/", raw("var.k")), 1]), '{\n(var.k) = null\n"k/${var.k}" = 1\n}'],
    [call("f", raw("<<A\nx\nA"), [1]), "f(<<A\nx\nA\n, [1])"],
  ])("%j", (code, expected) => expect(printHcl(code)).toBe(expected));
});

describe("an added argument", () => {
  test("realigns its run and the comments, and no other", () => {
    const { file, first } = open(text`
      module "a" {
        source = "x" # from
        b      = 1   # one

        c = 2

        tags = {}
      }
    `);
    expect(edited(file, hcl.addEntries(file, first, Object.entries({ version: "1.0.0", longer: { a: 1 } })))).toBe(text`
      module "a" {
        source  = "x" # from
        version = "1.0.0"
        b       = 1 # one

        c = 2

        longer = {
          a = 1
        }

        tags = {}
      }
    `);
  });

  test.each([
    ["an empty block", "a {}\n", "a {\n  key = [1]\n}\n"],
    ["a one-line block", "a { b = 1 } # c\n", "a {\n  b   = 1\n  key = [1]\n} # c\n"],
    ["a block with only a comment", "a {\n  # c\n}\n", "a {\n  # c\n  key = [1]\n}\n"],
    ["a block with only blocks", "a {\n  b {}\n}\n", "a {\n  key = [1]\n\n  b {}\n}\n"],
    ["tabs, unaligned", "a {\n\tb=1\n\tcc   = 2\n}", "a {\n\tb=1\n\tcc   = 2\n\tkey = [1]\n}"],
    ["CRLF", "a {\r\n  b = 1\r\n}\r\n", "a {\r\n  b   = 1\r\n  key = [1]\r\n}\r\n"],
    ["a heredoc", "a {\n  b = <<A\nc = {\nA\n}\n", "a {\n  b = <<A\nc = {\nA\n\n  key = [1]\n}\n"],
  ])("goes into %s", (_, before, after) => {
    const { file, first } = open(before);
    expect(edited(file, hcl.addEntries(file, first, [["key", [1]]]))).toBe(after);
  });

  test("nests by the file's own step", () => {
    const { file, first } = open("a {\n    b = 1\n}\n");
    expect(edited(file, hcl.addNestedBlocks(file, first, [block("c", [], { d: { e: 1 } })]))).toBe(
      "a {\n    b = 1\n\n    c {\n        d = {\n            e = 1\n        }\n    }\n}\n",
    );
  });

  test("is shared by changes that each create it", () => {
    const { file, first } = open("a {}\n");
    const add = (value) => hcl.addEntries(file, first, [["tags", value]]);
    expect(edited(file, add({ a: 1 }), add({ bb: 2 }))).toBe("a {\n  tags = {\n    a  = 1\n    bb = 2\n  }\n}\n");
  });
});

describe("a removal", () => {
  test.each([
    ["first", "a {\n  x = 1 # c\n\n  b = 2\n}\n", "a {\n  b = 2\n}\n"],
    ["between empty lines", "a {\n  b = 1\n\n  x = 1\n\n  c = 2\n}\n", "a {\n  b = 1\n\n  c = 2\n}\n"],
    ["last", "a {\n  b = 2\n\n  x = [\n    1,\n  ]\n}\n", "a {\n  b = 2\n}\n"],
    ["alone", "a {\n  x = 1\n}\n", "a {}\n"],
    ["that joins two runs", "a {\n  b = 1\n  x = {\n  }\n  ccc = 2\n}\n", "a {\n  b   = 1\n  ccc = 2\n}\n"],
  ])("of an argument %s", (_, before, after) => {
    const { file, first, attribute } = open(before);
    expect(edited(file, hcl.removeMembers(file, first, [attribute("x")]))).toBe(after);
  });

  test("of a top-level block takes the comments that touch it", () => {
    const { file, blocks, comments } = open("# licence\n\n# about a\n/* more */\na {}\n\nb {}\n\nc {}");
    const remove = (index) => hcl.removeTopLevel(file, blocks[index], comments);
    expect(edited(file, remove(0), remove(2))).toBe("# licence\n\nb {}");
  });
});

describe("layOut", () => {
  test("gives the least that does it", () => {
    const { file, span } = open("a {\n  b = [1, 2]\n}\n");
    expect(layOut(hcl.replaceExpression(span("b"), [1, 3]))).toEqual([{ file, start: 14, end: 16, text: "3]" }]);
    expect(layOut(hcl.replaceExpression(span("b"), [1, 2]))).toEqual([]);
  });

  test("refuses changes that contradict each other", () => {
    const { span } = open("a {\n  b = 1\n}\n");
    expect(() => layOut([2, 3].flatMap((code) => hcl.replaceExpression(span("b"), code)))).toThrow("overlap");
  });

  test("cannot be skipped", () => {
    const { file, first } = open("a {}\n");
    expect(() => applyChanges(file.text, hcl.addEntries(file, first, [["b", 1]]))).toThrow("layOut");
  });

  test("fills a new file", () => {
    const file = { path: "/new.tf", text: "" };
    const blocks = [block("a", ["x"], { b: 1 }), block("c", [])];
    expect(edited(file, hcl.addTopLevelBlocks(file, undefined, blocks))).toBe('a "x" {\n  b = 1\n}\n\nc {}\n');
  });
});
