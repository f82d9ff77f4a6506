import { describe, expect, test } from "vitest";
import { positionAt } from "../../server/syntax/lines";
import { checkTexts } from "../support/rules";

const REMOVED = "kubernetes-api-removed";
const BUDGET = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata:\n  name: shop\n";
const MISINDENTED = "spec:\n   minAvailable: 1\n  selector: {}\n";
const OBJECT = { apiVersion: "policy/v1beta1", kind: "PodDisruptionBudget", metadata: { name: "shop" } };

/** The rules that report, and the lines of what is not checked. */
async function outcomeOf(text, name = "app.yaml", more = {}) {
  const { findings, unresolved } = await checkTexts({ [name]: text, ...more });
  const lines = unresolved.map(({ at }) => positionAt(at.file, at.start).line + 1);
  return { rules: findings.map(({ rule }) => rule), unchecked: lines };
}

describe("a syntax error that no substitution explains", () => {
  test.each([
    ["another document", `data:\n  a: \${HOME}\n{{- if .x }}\n---\n${BUDGET}${MISINDENTED}`],
    ["another key", `${BUDGET}  labels:\n    {{- include "labels" . }}\n    a: b\n${MISINDENTED}`],
    ["the same key, as a word", `${BUDGET}spec:\n  image: repo/\${NAME}:1\n   a: 1\n`],
    ["quotes", `${BUDGET}spec:\n  a: "{{ x }}"\n   b: 1\n`],
    ["a comment", `${BUDGET}spec:\n  # \${x}\n   a: 1\n  b: 1\n`],
    ["a script", `${BUDGET}data:\n  run: |\n    \${COMMAND}\n    done\n  a: b\n   c: d\n`],
    ["a later line", `${BUDGET}${MISINDENTED}  a: 1\n  \${more}\n`],
  ])("is reported with a placeholder in %s", async (_, text) => {
    for (const variant of [text, text.replaceAll("\n", "\r\n")]) {
      expect((await outcomeOf(variant)).rules).toEqual(["syntax-error"]);
    }
  });
});

describe("a template", () => {
  test.each([
    ["envsubst", "spec:\n  a: ${A:-${B}}\n  b: [${C}, $DD]\n  ${KEY}: 1\n", []],
    ["Terraform's calls", "spec: ${jsonencode({\n  a = 1\n})}\n", []],
    ["Terraform's loops", "spec:\n%{ for a in b ~}\n  - ${a}\n%{ endfor ~}\n", [6]],
    ["a loop within a line", "spec:\n%{ for a in b }  - ${a}\n%{ endfor }\n  - b\n", [6, 7]],
    ["branches of two shapes", "spec:\n{{- if .a }}\n  - a\n{{- else }}\n  b: 1\n{{- end }}{{ end }}\nz: 1\n", [6, 8]],
    ["a comment", "{{/*\nnot: yaml: at }} all\n---\n*/}}\nspec: {}\n", [5]],
    ["a value that opens a map", "spec: {{ toYaml .a | nindent 2 }}\n  b: 1\nz: 1\n", [5]],
    ["a value with its own space", "spec:${rest}\nz: 1\n", [5]],
    ["an anchor from elsewhere", "${anchors}\nspec: *a\n", [5, 6]],
    ["Jinja", "spec:\n{% if a %}\n  b: {{ b }}\n{% endif %}\n{# done #}\n", [6]],
  ])("with %s has no syntax error, and hides no other key", async (_, rest, unchecked) => {
    expect(await outcomeOf(BUDGET + rest)).toEqual({ rules: [REMOVED], unchecked });
  });

  test("has no syntax error for the body of a define", async () => {
    expect((await outcomeOf(`{{ define "a" }}\n{ "a": 1 }\n{{ end }}\n${BUDGET}`)).rules).not.toContain("syntax-error");
  });

  const applied = (expression) => ({
    "main.tf": `provider "aws" {}\nresource "kubectl_manifest" "a" {\n  yaml_body = ${expression}\n}\n`,
  });

  test("that Terraform renders is checked whole", async () => {
    const text = `${BUDGET}spec:\n%{ for a in b }  - \${a}\n%{ endfor }\n`;
    const main = applied('templatefile("app.yaml", { b = [1] })');
    expect(await outcomeOf(text, "app.yaml", main)).toEqual({ rules: [REMOVED], unchecked: [] });
  });

  test("that does not parse once it is rendered is listed", async () => {
    const main = applied('templatefile("app.tftpl", {})');
    expect(await outcomeOf(BUDGET + MISINDENTED, "app.tftpl", main)).toEqual({ rules: [], unchecked: [7] });
  });

  test("with a syntax error is not listed as well", async () => {
    const main = applied('file("app.yaml")');
    expect(await outcomeOf(BUDGET + MISINDENTED, "app.yaml", main)).toEqual({ rules: ["syntax-error"], unchecked: [] });
  });
});

describe("a manifest", () => {
  const json = JSON.stringify(OBJECT);
  test.each([
    ["indented", "app.yaml", `# Indented.\n---\n${BUDGET.replace(/^(?=.)/gm, "   ")}`, 1],
    ["in flow style", "app.yaml", "{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: a}}", 1],
    ["with a merge key", "app.yaml", `x: &x\n  kind: PodDisruptionBudget\n<<: *x\napiVersion: policy/v1beta1\n`, 1],
    ["in JSON", "app.json", JSON.stringify(OBJECT, undefined, "\t"), 1],
    ["in a stream of JSON", "app.json", `${json}\n${json}\n`, 2],
    ["in a List", "app.json", `{"items":[${json}],"kind":"List","apiVersion":"v1"}`, 1],
    ["in a typed list", "app.yaml", `apiVersion: policy/v1\nkind: PodDisruptionBudgetList\nitems: [${json}]`, 1],
    ["within other JSON", "app.json", `{"resources":[${json}]}`, 0],
    ["within a playbook", "app.yaml", `- k8s:\n${BUDGET.replace(/^(?=.)/gm, "    ")}`, 0],
  ])("%s", async (_, name, text, count) => {
    expect(await outcomeOf(text, name)).toEqual({ rules: Array(count).fill(REMOVED), unchecked: [] });
  });

  test.each([
    ["app.json", json.slice(0, -1)],
    ["tabs.yaml", BUDGET.replace(/^(?=.)/gm, "\t")],
    ["first.yaml", `# A tab.\n\t${BUDGET.replace(/\n(?=.)/g, "\n  ")}`],
    ["kind.yaml", BUDGET.replace("kind", " kind")],
  ])("is known as one although it does not parse (%s)", async (name, text) => {
    expect((await outcomeOf(text, name)).rules).toEqual(["syntax-error"]);
  });
});

test("other YAML that may matter and does not parse is listed", async () => {
  expect(await outcomeOf(MISINDENTED, "external-dns.yaml")).toEqual({ rules: [], unchecked: [3] });
});
