import { call as invoke, wrap } from "../../fixes/write";
import { isAboutEks } from "../../model/clusters/presence";
import { type MistypedInput, mistypedInputsOf, shapeOf } from "../../model/terraform/mistyped-inputs";
import { allPublishedCallsOf, releaseNameOf } from "../../model/terraform/published";
import { nodeGroupExample } from "../examples";
import { defineRule, type FixOffer } from "../rule";

export const SHAPES = { scalar: "a single value", list: "a list", map: "a map" };

export const moduleInputMistyped = defineRule({
  id: "module-input-mistyped",
  scope: "root",
  severity: "error",
  page: () => ({
    summary:
      "A module is given a list, a map or a single value where its release takes another, or an object without a required key.",
    why: `Major versions change these types: \`iam_role_additional_policies\` became a map in v19 of the EKS module, and from v21
      \`taints\` and \`block_device_mappings\` must be maps. An add-on's \`configuration_values\` is a string of JSON.`,
    exceptions: "Silent on what is unknown or empty, on forks, and on Terragrunt's inputs.",
    symptoms: [
      {
        example:
          "The given value is not suitable for module.eks.var.eks_managed_node_groups declared at .terraform/modules/eks/variables.tf",
        pattern: /given value is not suitable for (?:child module variable "|module\.\S+\.var\.)(?<input>\w+)/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "`.terraform/modules/modules.json` shows which release of the module is installed.",
    examples: {
      bad: nodeGroupExample('instance_types = "m6i.large"'),
      good: nodeGroupExample('instance_types = ["m6i.large"]'),
    },
    references: ["https://developer.hashicorp.com/terraform/language/expressions/type-constraints"],
  }),
  fixes: {
    "convert-input": {
      safety: "safe",
      description: "Makes a list of a single value, or encodes an add-on's configuration.",
    },
  },

  check: (stack) =>
    (isAboutEks(stack) ? allPublishedCallsOf(stack) : []).flatMap((call) =>
      mistypedInputsOf(call).map((mistyped) => {
        const { field, input } = mistyped;
        const name =
          typeof field.key === "number" ? `an item of ${field.parent?.name ?? input}` : (field.name ?? input);
        const problem = mistyped.kind === "missing" ? `has no ${mistyped.key}` : `must be ${SHAPES[mistyped.wanted]}`;
        return {
          subject: call,
          at: field.keyPlace,
          message: `Terraform will refuse ${call.label}, as ${name} ${problem} in release ${releaseNameOf(call)}.`,
          about: { input: [input, name] },
          fixes: () => fixesFor(mistyped),
        };
      }),
    ),
});

function fixesFor(mistyped: MistypedInput): FixOffer<"convert-input">[] {
  const { field } = mistyped;
  const id = "convert-input";
  if (mistyped.kind === "missing") return [];
  if (field.name === "configuration_values")
    return [{ id, title: "Wrap in jsonencode", patch: wrap(field, (values) => invoke("jsonencode", values)) }];
  return mistyped.wanted === "list" && shapeOf(field) === "scalar"
    ? [{ id, title: `Make ${field.name ?? ""} a list`, patch: wrap(field, (item) => [item]) }]
    : [];
}
