import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeDocuments } from "../../server/evaluate/decode";
import { parseGoTemplate } from "../../server/syntax/go-template/parse";
import { record } from "../../server/templates/data";
import { runsOf } from "../support/depth";
import { EXPRESSIONS, VALUES } from "./expressions";
import { dataOf, renderTemplate, textIn } from "./support";

const RUNS = { seed: 11, numRuns: Number(process.env.FUZZ_RUNS ?? runsOf(1500)) };

const words = EXPRESSIONS.flatMap(([template]) => template.match(/"[^"]*"|[\w.$]+|\S/g));
const functions = [...new Set(words.filter((word) => /^[a-z]\w+$/.test(word))), "env", "constructor", "__proto__"];
const MARKS = [
  "{{",
  "}}",
  "{{- ",
  " -}}",
  "{{ end }}",
  "{{ else }}",
  "/*",
  "*/",
  "\\",
  '"',
  "`",
  "'",
  "\r\n",
  "\ufffc",
  "한",
];
const LEAVES = [
  ".",
  ".Values",
  ".Values.zones",
  ".Values.nested",
  ".Values.name",
  '(env "A")',
  "nil",
  "-1",
  "0",
  "1e30",
  '""',
  '"%d%"',
  '"("',
  '"a\\nb"',
  "list",
];

const soup = fc
  .array(fc.constantFrom(...MARKS, " ", " ", ...new Set(words)), { maxLength: 30 })
  .map((parts) => parts.join(""));

const damaged = fc
  .tuple(fc.constantFrom(...EXPRESSIONS), fc.nat(120), fc.nat(6), fc.constantFrom("", ...MARKS))
  .map(([[text], at, length, mark]) => text.slice(0, at) + mark + text.slice(at + length));

const { call } = fc.letrec((tie) => ({
  operand: fc.oneof({ maxDepth: 3 }, fc.constantFrom(...LEAVES), fc.constantFrom(...LEAVES), tie("call")),
  call: fc
    .tuple(fc.constantFrom(...functions), fc.array(tie("operand"), { maxLength: 3 }))
    .map(([name, operands]) => `(${[name, ...operands].join(" ")})`),
}));
const program = fc
  .tuple(fc.constantFrom("if", "with", "range"), call, call, call)
  .map(([keyword, a, b, c]) => `a: {{ ${a} }}\n{{ ${keyword} ${b} }}\nb: {{ toYaml ${c} | nindent 2 }}{{ end }}`);

test.each([
  ["words in any order", soup],
  ["a damaged template", damaged],
  ["any function of any arguments", program],
])("%s gives a text or a problem within the template", (_, templates) => {
  const data = record({ Values: dataOf(VALUES) });
  fc.assert(
    fc.property(templates, fc.constantFrom("sprig", "helm", "helmfile"), (text, dialect) => {
      const { problem } = parseGoTemplate(text);
      if (problem) expect(0 <= problem.start && problem.start < problem.end && problem.end <= text.length).toBe(true);
      const rendered = renderTemplate(textIn("template", text), data, { dialect });
      expect(problem ? ["unknown"] : ["string", "partial", "unknown"]).toContain(rendered.kind);
      decodeDocuments(rendered);
    }),
    RUNS,
  );
});
