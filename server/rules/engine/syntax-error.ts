import type { RuleDescription } from "../rule";

export const syntaxError: RuleDescription = {
  id: "syntax-error",
  severity: "error",
  summary: "A Terraform file, a manifest or a values file does not parse.",
  why:
    "Terraform, Helm and `kubectl` refuse the whole file. The other blocks or documents in it are still checked, " +
    "and whatever the broken one might declare counts as unknown.",
  exceptions:
    "YAML is held to this only when it is a manifest or a values file with no template syntax in it, because a " +
    "Helm or Terraform template is not YAML until it is rendered. List a file that another tool renders under `exclude`.",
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
  fixes: {},
  references: ["https://github.com/hashicorp/hcl/blob/main/hclsyntax/spec.md"],
};
