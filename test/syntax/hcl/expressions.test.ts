import { describe, expect, it } from "vitest";
import { parseExpression, parseTemplate } from "../../../server/syntax/hcl/parse";
import { slice } from "../samples";
import { outline } from "./outline";

describe("expressions", () => {
  it.each([
    ["a ? b : c ? d : e ? f : g", "(a ? b : (c ? d : (e ? f : g)))"],
    ["a ? b ? c : d : e", "(a ? (b ? c : d) : e)"],
    ["(a ? b : c) ? d : e", "((((a ? b : c))) ? d : e)"],
    ["a || b && c == d < e + f * g", "(a || (b && (c == (d < (e + (f * g))))))"],
    ["a * b + c < d != e && f || g", "((((((a * b) + c) < d) != e) && f) || g)"],
    ["a - b - c / d % e", "((a - b) - ((c / d) % e))"],
    ["a-b - -1", "(a-b - (-1))"],
    ["-a.b[0] + !c[*].d", "((-a.b[0]) + (!each(c, it.d)))"],
    ["a + b[*].c.d * e.*.f", "(a + (each(b, it.c.d) * each(e, it.f)))"],
    ["a.*.b[0]", "each(a, it.b)[0]"],
    ["a.*.b.0", "each(a, it.b[0])"],
    ["a[*].b[0]", "each(a, it.b[0])"],
    ["a[ * ].b[*].c", "each(a, each(it.b, it.c))"],
    ["a.0.b.1", "a[0].b[1]"],
    ["[1e3, 1.5E-1, 007, true, null]", "[1000, 0.15, 7, true, null]"],
    ["provider::aws::arn_parse(a, b...)", "provider::aws::arn_parse(a, b...)"],
    ["var.이름 + é", "(var.이름 + é)"],
    ["{ a = b\n(c) = d\n-1 = 2, null : in.if }", "{'a' = b, ((c)) = d, (-1) = 2, 'null' = in.if}"],
    ["{\nfor k, v in m :\nk\n=> v... if v.for\n}", "[for k, v in m: k => v... if v.for]"],
    ["[for in in if : in]", "[for in in if: in]"],
  ])("reads %j", (source, expected) => {
    expect(outline(parseExpression(source))).toBe(expected);
  });

  it.each([
    "",
    "a b",
    "a.0.1",
    "0x1F",
    "a.*.b.*.c",
    "{ a = 1 b = 2 }",
    "{ a =\n1 }",
    "a::b",
    '"${}"',
    '"\\q"',
    "a / / b",
  ])("refuses %j", (source) => {
    expect(parseExpression(source)).toBeUndefined();
  });
});

describe("templates", () => {
  it.each([
    ['" a ${b}  ${c} # d "', "' a <b>  <c> # d '"],
    ['"\\t\\"\\\\\\u00e9\\U0001F600"', "'\t\"\\é😀'"],
    ['"$${a} %%{b} $$ 5% $"', "'${a} %{b} $$ 5% $'"],
    ['"a \\n ${~ b ~} \\t c"', "'a<b>c'"],
    ['"%{ if a }b%{ else }%{ for k, v in c }${v}%{ endfor }%{ endif }"', "'<if a|b|<for k, v in c|<v>>>'"],
    ["<<E\n  a\\n\n\n E x\n  E\n", "'  a\\n\n\n E x\n'"],
    ["<<-E\n    a\n\n      ${b}\n  c\n E\n", "'  a\n\n    <b>\nc\n'"],
    ["<<-E\n  a\n${b}\nE\n", "'  a\n<b>\n'"],
    ["<<-E\r\n  a\r\n   b\r\n  E\r\n", "'a\r\n b\r\n'"],
    ["<<E\na\n  %{~ if b ~}\n  c\n%{~ endif }\nE\n", "'a\n<if b|  c|>\n'"],
    ["<<E\nE\n", "''"],
  ])("reads %j", (source, expected) => {
    expect(outline(parseExpression(source))).toBe(expected);
  });

  it("splits text into verbatim parts and escapes", () => {
    const source = '"ab\\ncd$${e"';
    expect(parseExpression(source).parts.map((part) => slice(source, part))).toEqual(["ab", "\\n", "cd", "$${", "e"]);
  });

  it("reads a whole file, in which quotes and backslashes are text", () => {
    const source = ' a: "\\n${b}"\nEOT\n';
    const template = parseTemplate(source);
    expect(template).toMatchObject({ form: "file", start: 0, end: source.length });
    expect(template.parts.map((part) => slice(source, part))).toEqual([' a: "\\n', "${b}", '"\nEOT\n']);
    expect(parseTemplate("").parts).toEqual([]);
    expect(parseTemplate("%{ if a }")).toBeUndefined();
  });
});
