import type { RuleDescription } from "../rule";

export const syntaxError: RuleDescription = {
  id: "syntax-error",
  severity: "error",
  page: () => ({
    summary: "A Terraform file, a manifest or a values file does not parse.",
    why:
      "Terraform, Helm and `kubectl` refuse the whole file. The other blocks or documents in it are still checked, " +
      "and whatever the broken one might declare counts as unknown.",
    exceptions:
      "YAML and JSON are held to this only in a manifest or a values file. In a template, an error counts only if nothing " +
      "put in for a `${…}` or `{{ … }}` could explain it; the others are listed as not checked. A chart's templates are not read.",
    symptoms: [],
    examples: {
      bad: `#- main.tf
locals {
  zones = ["eu-west-1a" "eu-west-1b"]
}
`,
      good: `#- main.tf
locals {
  zones = ["eu-west-1a", "eu-west-1b"]
}
`,
    },
    references: ["https://github.com/hashicorp/hcl/blob/main/hclsyntax/spec.md"],
  }),
  fixes: {},
};
