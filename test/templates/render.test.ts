import { describe, expect, test } from "vitest";
import { decode } from "../../server/evaluate/decode";
import { Field } from "../../server/evaluate/field";
import { textOf } from "../../server/syntax/source";
import { record } from "../../server/templates/data";
import { renderStrings } from "../../server/templates/render";
import { EXPRESSIONS, VALUES } from "./expressions";
import { dataOf, plain, renderTemplate, textIn } from "./support";

function render(text, values = VALUES, options = { dialect: "helm" }) {
  return renderTemplate(textIn("template.yaml", text), record({ Values: dataOf(values) }), options);
}

const yamlOf = (text, values?) => plain(decode(render(text, values)));
const fieldOf = (text, values) => Field.of(decode(render(text, values)), undefined);
const shown = (place) => `${place.file.path.replace("/workspace/", "")}: ${textOf(place)}`;

test.each(EXPRESSIONS)("renders %s", (template, expected) => {
  expect(plain(render(template))).toBe(expected);
});

test("Helmfile's get takes a path and a default, and a missing key is unknown", () => {
  const text = '{{ .Values | get "nested.a.b" 5 }} {{ .Values | get "nested.x.y" 5 }} {{ .Values.absent | default 1 }}';
  expect(plain(render(text, VALUES, { dialect: "helmfile", missingKey: "error" }))).toBe("1 5 ?");
});

test("unknown lines from Helmfile's toYaml leave the keys beside them", () => {
  const text = "a:\n  {{- exec `x` | toYaml | nindent 2 }}\n  b: 1";
  expect(plain(decode(render(text, VALUES, { dialect: "helmfile" })))).toEqual({ a: { b: 1, "…": "?" } });
});

test("a template never changes the values that it is given", () => {
  const data = dataOf("a: { b: 1 }");
  expect(plain(renderTemplate(textIn("t", '{{ $_ := set .a "b" 2 }}{{ .a.b }}'), data))).toBe("2");
  expect(plain(data)).toEqual({ a: { b: 1 } });
});

describe("what is unknown", () => {
  test.each([
    ['a: x-{{ env "A" }}\nb: {{ env "B" | default "y" | quote }}', { a: "x-?", b: "?" }],
    ['a: {{ if env "A" }}x{{ else }}y{{ end }}\nb: 1', { a: "?", b: 1 }],
    ['a:\n  b: 1\n  {{- if env "A" }}\n  c: 2\n  {{- end }}\n  d: 3', { a: { b: 1, d: 3, "…": "?" } }],
    ['a:\n  b: 1\n  {{- if env "A" }}\n  c: 2\nd: 3\n  {{- end }}', { a: { b: 1, "…": "?" }, "…": "?" }],
    ['a:\n- b: 1\n{{ if env "A" }}\n- b: 2\n{{ end }}\n- b: 3', { a: [{ b: 1 }, { b: 3 }, "…"] }],
    [
      'a:\n  b: 1\n{{ if env "A" -}}\n{{ if env "B" }}  c: 1\n{{ end }}d: 2\n{{ end }}',
      { a: { b: 1, "…": "?" }, "…": "?" },
    ],
    [
      '{{ define "x" }}{{ if env "A" }}\nc: 1{{ end }}{{ end }}a:\n  b: 1{{ include "x" . | nindent 2 }}',
      { a: { b: 1, "…": "?" } },
    ],
    ['a: 1\n{{ if env "A" -}}\nb: 2\n{{ end -}}\nc: 3', { a: 1, c: 3, "…": "?" }],
    ['a:\n  {{- exec "x" | toYaml | nindent 2 }}\nb: 1', { a: "?", b: 1 }],
    ['- a\n{{- range lookup "x" }}\n- {{ . }}\n{{- end }}', ["a", "…"]],
    ['{{ $a := 1 }}{{ if env "A" }}{{ $a = 2 }}{{ end }}a: {{ $a }}', { a: "?" }],
    ['{{ $d := dict "a" 1 }}{{ if env "A" }}{{ $_ := set $d "b" 2 }}{{ end }}[{{ $d.a }}, {{ $d.b }}]', [1, "?"]],
    ['{{ range until 3 }}\n- {{ . }}{{ if env "A" }}{{ break }}{{ end }}{{ end }}', [0, "…"]],
    ['a: {{ if or (env "A") true }}x{{ end }}{{ if and (env "A") false }}y{{ end }}', { a: "x" }],
    ['{{ if env "A" }}{{ fail "no" }}{{ end }}a: 1', { a: 1 }],
    ['a: {{ include "undefined" . }}\nb: {{ .Values.absent.deeper }}\nc: 1', { a: "?", b: "?", c: 1 }],
  ])("leaves a hole in %j", (template, expected) => {
    expect(yamlOf(template)).toEqual(expected);
  });
});

describe("sources", () => {
  const values = `account: "730418265914"\nannotations:\n  scheme: public\n  ports: '[{"HTTP": 80}]'\n  hosts: [a]\n`;

  test("a key points to the template, and an interpolated value to the values", () => {
    const field = fieldOf("{{/* x */ -}}\nid: {{ .Values.account | quote }}\nplain: text", values);
    expect(shown(field.get("id").keyPlace)).toBe("template.yaml: id");
    expect(shown(field.get("id").place)).toBe('values.yaml: "730418265914"');
    expect(shown(field.get("plain").place)).toBe("template.yaml: text");
  });

  test.each([
    "a:\n  {{- toYaml .Values.annotations | nindent 2 }}",
    "a: {{ toJson .Values.annotations }}",
    "a:\n  {{- tpl (toYaml .Values.annotations) . | trim | nindent 2 }}",
    "a: |\n  {{- toYaml .Values.annotations | nindent 2 }}",
    '{{ define "x" }}{{ toYaml . }}{{ end }}a: {{ include "x" .Values.annotations | nindent 2 }}',
  ])("printed keys and values point to the values in %j", (template) => {
    const map = fieldOf(template, values).get("a").decoded();
    expect(shown(map.get("scheme").keyPlace)).toBe("values.yaml: scheme");
    expect(shown(map.get("scheme").place)).toBe("values.yaml: public");
    expect(shown(map.get("ports").place)).toBe(`values.yaml: '[{"HTTP": 80}]'`);
    expect(shown(map.get("hosts").place)).toBe("values.yaml: [a]");
    expect(shown(map.place)).toMatch(/^values.yaml: scheme/);
  });

  test("strings within YAML are rendered in place", () => {
    const template = decode(textIn("set.yaml", 'name: "{{ .a }}"\n"{{ .a }}": ["x-{{ .a }}", 1]'));
    const field = Field.of(renderStrings(template, dataOf("a: shop")), undefined);
    expect(plain(field.value)).toEqual({ name: "shop", shop: ["x-shop", 1] });
    expect(shown(field.get("name").place)).toBe("values.yaml: shop");
    expect(shown(field.get("shop", 0).place)).toBe('set.yaml: "x-{{ .a }}"');
  });
});

test("toYaml reads back as the same values", () => {
  const values = String.raw`
    texts: ["", " a", "1", "yes", "null", "a: b", "it's", "a\nb", "a\nb\n", "a\n\n", " a\nb", "a\r\nb", "# x", "-", "한글"]
    shapes: [[], {}, [[1]], [{ a: { b: [null] }, "c d": "x\ny" }], null]
    "on": 1`;
  expect(yamlOf("all: {{- toYaml .Values | nindent 2 }}\n", values)).toEqual({ all: plain(dataOf(values)) });
});

test("CRLF gives the same values", () => {
  const template = "a:\n  {{- if true }}\n  b: {{ .Values.port }}\n  {{- end }}\n{{ if env `A` }}\nc: 1\n{{ end }}\n";
  expect(yamlOf(template.replaceAll("\n", "\r\n"))).toEqual(yamlOf(template));
});

test.each(
  [
    ["a: {{ if 1 }}", "This `if` has no `end`."],
    ["{{ .a ", "This `{{` has no `}}`."],
    ["{{ end }}", "This `end` belongs to nothing."],
    ['{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}', "nested more than"],
    ["{{ range until 10000 }}{{ range until 10000 }}{{ end }}{{ end }}", "steps"],
    ["{{ until 9999999999 }}", "steps"],
    ['{{ $a := "x" }}{{ range until 99 }}{{ $a = print $a $a }}{{ end }}', "past the limit"],
    ["{{ $a := env `A` }}{{ range until 99 }}{{ $a = print $a $a }}{{ end }}", "past the limit"],
    ["{{ $a := list }}{{ range until 99 }}{{ $a = list $a $a }}{{ end }}{{ toYaml $a }}", "past the limit"],
    ['{{ $a := dict }}{{ toJson (set $a "a" $a) }}', "nested more than"],
    [`{{ ${"(".repeat(9999)} }}`, "nested more than"],
  ].map(([template, message]) => ({ template, message })),
)("gives up on template %#, and says why", ({ template, message }) => {
  const problems = [];
  expect(render(template, VALUES, { onProblem: (_, text) => problems.push(text) }).kind).toBe("unknown");
  expect(problems).toEqual([expect.stringContaining(message)]);
});
