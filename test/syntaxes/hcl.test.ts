import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { beforeAll, describe, expect, it } from "vitest";

const PATH = "syntaxes/hcl.tmLanguage.json";
let grammar;

beforeAll(async () => {
  await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(readFileSync(PATH, "utf8"), PATH),
  });
  grammar = await registry.loadGrammar("source.eks-preflight-hcl");
});

/** Splits at line feeds alone, so that a carriage return reaches the grammar. */
function tokenize(text) {
  let state = textmate.INITIAL;
  const tokens = text.split("\n").flatMap((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex).trim(),
      scope: scopes.at(-1).replace(/\.hcl$/, ""),
    }));
  });
  return { tokens, isClosed: state.depth === 1 };
}

/** A text, and the innermost scope of the last token that has each spelling. */
const CASES = {
  "blocks and labels": [
    'resource "aws_subnet" public {\n  lifecycle { ignore_changes = all }\n}',
    {
      resource: "storage.type.block",
      '"aws_subnet"': "entity.name.type.label",
      public: "entity.name.type.label",
      lifecycle: "storage.type.block",
      ignore_changes: "variable.other.property",
      "}": "punctuation.section.block.end",
    },
  ],
  "object keys": [
    'a = { vpc-cni = 1, b: 2, "c" = x ? y : z }\n이름 = 3',
    {
      "vpc-cni": "variable.other.property.key",
      b: "variable.other.property.key",
      c: "string.quoted.double",
      y: "variable.other.readwrite",
      이름: "variable.other.property",
    },
  ],
  comments: [
    '# one\na = "#//" // two\n/* three\nb = 1 */',
    {
      one: "comment.line.number-sign",
      two: "comment.line.double-slash",
      "b = 1": "comment.block",
      "#//": "string.quoted.double",
    },
  ],
  escapes: [
    'a = "\\" \\u00e9 \\. $${x} %%{y}"',
    {
      '\\"': "constant.character.escape",
      "\\u00e9": "constant.character.escape",
      "\\.": "invalid.illegal.escape",
      "$${": "constant.character.escape",
      "%%{": "constant.character.escape",
      "x}": "string.quoted.double",
    },
  ],
  "interpolations and directives": [
    'a = "${~ f({ k = "in${1}" }) ~}mid%{ if ok }yes%{ endif }"',
    {
      "${~": "punctuation.section.interpolation.begin",
      "~}": "punctuation.section.interpolation.end",
      k: "variable.other.property.key",
      1: "constant.numeric",
      mid: "string.quoted.double",
      if: "keyword.control",
      endif: "keyword.control",
    },
  ],
  heredocs: [
    'a = <<-EOT\n  # "text\\n\n  EOT2\n  ${var.x}\n  EOT\nb = 1',
    {
      EOT: "keyword.control.heredoc",
      '# "text\\n': "string.unquoted.heredoc",
      EOT2: "string.unquoted.heredoc",
      var: "variable.language",
      b: "variable.other.property",
    },
  ],
  "numbers and constants": [
    "a = [1.5e-3, true, null, ec2, true_ish]",
    {
      "1.5e-3": "constant.numeric",
      true: "constant.language",
      null: "constant.language",
      ec2: "variable.other.readwrite",
      true_ish: "variable.other.readwrite",
    },
  ],
  loops: [
    "a = {\n  for k, v in format : k => v... if v != 1\n}",
    {
      for: "keyword.control",
      in: "keyword.control",
      if: "keyword.control",
      format: "variable.other.readwrite",
      "=>": "keyword.operator.arrow",
      "...": "keyword.operator.spread",
    },
  ],
  types: [
    'variable "a" {\n  type = map(object({\n    list = optional(number, 1)\n  }))\n  default = string\n}',
    {
      map: "support.type.constructor",
      optional: "support.type.constructor",
      number: "support.type.primitive",
      list: "variable.other.property.key",
      string: "variable.other.readwrite",
    },
  ],
  "functions, operators and references": [
    "a = !provider::aws::arn_parse(local.for[*].id) && max(b % 2) >= 1",
    {
      "provider::aws::arn_parse": "support.function",
      max: "support.function",
      local: "variable.language",
      for: "variable.other.member",
      "*": "keyword.operator.splat",
      "&&": "keyword.operator.logical",
      "%": "keyword.operator.arithmetic",
      ">=": "keyword.operator.comparison",
    },
  ],
};

describe.each([
  ["LF", "\n"],
  ["CRLF", "\r\n"],
])("with %s", (_, ending) => {
  const scopesIn = (text, words) => {
    const { tokens, isClosed } = tokenize(`${text}\n`.replaceAll("\n", ending));
    expect(isClosed).toBe(true);
    return Object.fromEntries(words.map((word) => [word, tokens.findLast((token) => token.text === word)?.scope]));
  };

  it.each(Object.entries(CASES))("colours %s", (_, [text, expected]) => {
    expect(scopesIn(text, Object.keys(expected))).toEqual(expected);
  });

  it.each(['"half', '"${var.', '"${var.name"', "var.", ""])("colours the line after `a = %s`", (half) => {
    expect(scopesIn(`locals {\n  a = ${half}\n  b = 1\n}`, ["b"])).toEqual({ b: "variable.other.property" });
  });

  it.each(["[1,", "merge({", '"${f(', "{ for k in"])("colours the block after `a = %s`", (half) => {
    const text = `locals {\n  a = ${half}\n}\n\nmodule "next" {\n}`;
    expect(scopesIn(text, ["module"])).toEqual({ module: "storage.type.block" });
  });
});
