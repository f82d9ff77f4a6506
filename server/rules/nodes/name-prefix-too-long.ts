import { sketch } from "../../evaluate/text";
import { prefixedRoleNamesOf } from "../../model/clusters/role-names";
import { assign } from "../../model/write";
import { eksExample } from "../examples";
import { defineRule } from "../rule";

const MAX_PREFIX = 38;
const MAX_NAME = 64;

const groupNamed = (key: string): string =>
  eksExample(
    20,
    `
    eks_managed_node_groups = {
      ${key} = {}
    }`,
  );

export const namePrefixTooLong = defineRule({
  id: "name-prefix-too-long",
  severity: "error",
  summary: `An IAM role's name prefix, often one that a module builds, is longer than the ${MAX_PREFIX} characters allowed.`,
  why: `The EKS module adds \`-cluster-\`, \`-eks-node-group-\`, \`-node-group-\` or \`-eks-auto-\` to your name, which leaves 22
    characters for the name or key of a managed node group. The IAM and Pod Identity modules add a dash.`,
  exceptions:
    "Silent when the name is not used as a prefix, when the role has a short name of its own, and when the module makes no role.",
  symptoms: [
    {
      example: "expected length of name_prefix to be in the range (1 - 38)",
      pattern: /length of name_prefix to be in the range \(1 - 38\)/,
      cause: "sole",
    },
  ],
  outsideTheFiles: "The error quotes the prefix. Look for the variable from outside that makes it so long.",
  examples: { bad: groupNamed("recommendation-workers-spot"), good: groupNamed("recommend-spot") },
  fixes: {
    "drop-name-prefix": {
      safety: "safe",
      description: `Makes it the role's whole name, which may have ${MAX_NAME} characters.`,
    },
  },
  references: ["https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/iam_role"],
  *check(deployment) {
    for (const { subject, prefix, source, flag } of prefixedRoleNamesOf(deployment)) {
      const knownLength = sketch(prefix, "").length;
      if (knownLength <= MAX_PREFIX) continue;
      const fits = flag && prefix.kind === "string" && knownLength - "-".length <= MAX_NAME;
      yield {
        subject,
        at: source.place,
        message: `The role of ${subject.label} gets the name prefix "${sketch(prefix)}", which is longer than ${MAX_PREFIX} characters, so the plan will fail.`,
        fixes: () =>
          fits
            ? [{ id: "drop-name-prefix", title: `Set ${flag.name ?? ""} to false`, patch: assign(flag, false) }]
            : [],
      };
    }
  },
});
