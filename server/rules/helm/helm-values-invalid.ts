import { join } from "node:path/posix";
import type { Field } from "../../evaluate/field";
import { isUnreadable } from "../../evaluate/files";
import { call, type Patch, raw, rewrite, template } from "../../fixes/write";
import { brokenValuesOf } from "../../model/installs/broken-values";
import { type Install, possibleInstallsOf } from "../../model/installs/installs";
import { subjectOf } from "../../model/stack";
import { defineRule } from "../rule";

const FILE_NAME = /^[\w./-]+\.(ya?ml|json|tpl|tftpl)$/;

const example = (values: string): string => `
  #- main.tf
  resource "helm_release" "catalogue" {
    name       = "catalogue"
    repository = "https://charts.example.com"
    chart      = "catalogue"
    values     = [${values}]
  }

  #- catalogue.yaml
  replicaCount: 2
`;

export const helmValuesInvalid = defineRule({
  id: "helm-values-invalid",
  severity: "error",
  page: () => ({
    summary: "An element of `values` is not a YAML map, or cannot be rendered.",
    why: `Each element of a release's \`values\` is the text of a YAML document. A file's name, \`key=value\` or a list
      parses as something other than a map, which passes \`terraform validate\` and fails once the provider reads it. So does text that
      is no YAML. \`templatefile\` takes every \`\${…}\` for its own: write \`$\${…}\` for one that is meant for the chart.`,
    exceptions: "The rule is silent on text that is empty or unknown, and on Helmfile, whose `values` does take names.",
    symptoms: [
      {
        example:
          "error unmarshaling JSON: while decoding JSON: json: cannot unmarshal string into Go value of type map[string]interface {}",
        pattern:
          /cannot unmarshal (?:string|array|number|bool) into Go value of type(?: map\[string\]interface \{\}|$)/,
        cause: "usual",
      },
      {
        example: "error converting YAML to JSON: yaml: line 3: did not find expected key",
        pattern: /error converting YAML to JSON: yaml: |vars map does not contain key/,
        cause: "possible",
      },
    ],
    outsideTheFiles: "Print each element of `values` with `terraform console`, and check that it is a YAML map.",
    examples: { bad: example('"catalogue.yaml"'), good: example('file("${path.module}/catalogue.yaml")') },
    references: ["https://registry.terraform.io/providers/hashicorp/helm/latest/docs/resources/release#values"],
  }),
  fixes: {
    "read-values-file": {
      safety: "safe",
      description: "Wraps the name in `file()`, where that file exists and has nothing to fill in.",
    },
  },
  *check(stack) {
    for (const { release, at, failure } of brokenValuesOf(stack)) {
      const cause =
        failure === undefined ? "its values do not parse as YAML here" : `its template cannot be rendered: ${failure}`;
      const related = [{ at: release.place, message: "The release." }];
      yield { subject: subjectOf(release), at, related, message: `${release.address} will fail, because ${cause}.` };
    }
    for (const install of possibleInstallsOf(stack)) {
      if (!install.isCertain || !["helm_release", "blueprints", "cloudposse"].includes(install.via)) continue;
      for (const { values, setting, isBuiltIn } of install.layers) {
        if (setting || isBuiltIn || values.isAbsent || values.isUnknown || values.value?.kind === "map") continue;
        const element = typeof values.key === "number" ? values.parent?.get(values.key) : undefined;
        if (!element) continue;
        const text = element.string() ?? "";
        const given = FILE_NAME.test(text) ? "a file's name" : values.value?.kind === "list" ? "a list" : "plain text";
        yield {
          subject: install,
          at: element.place,
          message: `${install.label} will fail, because this element of "values" is ${given} where Helm wants a YAML map.`,
          fixes: () => [{ id: "read-values-file", title: "Read the file", patch: readFile(install, element, text) }],
        };
      }
    }
  },
});

function readFile({ stack }: Install, element: Field, name: string): Patch {
  const { module } = element.place;
  if (!module || !FILE_NAME.test(name) || name.startsWith("/")) return undefined;
  const file = stack.root.files.read(join(module.directory, name));
  if (isUnreadable(file) || /[$%]\{/.test(file.text)) return undefined;
  return rewrite(element, call("file", template(raw("path.module"), `/${join(name)}`)));
}
