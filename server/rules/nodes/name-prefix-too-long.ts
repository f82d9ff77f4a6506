import { groupBy } from "../../common/collections";
import { sketch } from "../../evaluate/text";
import { dropPrefixes } from "../../fixes/clusters/name-prefixes";
import { isTooLong, limitOf, resourceNamesOf } from "../../model/clusters/resource-names";
import { eksExample } from "../examples";
import { defineRule } from "../rule";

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
  page: () => ({
    summary: "The name or name prefix of a role or a node group, often one that a module builds, is too long.",
    why: `A prefix may have 38 characters for a role, 37 for a managed node group and 99 for a launch template, and a whole
      name 26 more. The EKS module adds \`-cluster-\`, \`-eks-node-group-\`, \`-node-group-\` or \`-eks-auto-\` to your name for
      a role, which leaves 22 characters for the name or key of a managed node group. The IAM and Pod Identity modules add a dash.`,
    exceptions: "Silent when the resource has a short name of its own, and when the module does not make it.",
    symptoms: [
      {
        example: "expected length of name_prefix to be in the range (1 - 38)",
        pattern: /length of name_prefix to be in the range \(1 - 38\)/,
        cause: "sole",
      },
      {
        example: "expected length of node_group_name_prefix to be in the range (0 - 37)",
        pattern: /length of node_group_name(?:_prefix)? to be in the range \(0 - (?:37|63)\)/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "The error quotes the prefix. Look for the variable from outside that makes it so long.",
    examples: { bad: groupNamed("recommendation-workers-spot"), good: groupNamed("recommend-spot") },
    references: ["https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/iam_role"],
  }),
  fixes: {
    "drop-name-prefix": {
      safety: "safe",
      description: `Makes each prefix that is too long the whole name. Where one text names several groups or clusters, the
        flag becomes a test of the length, so that the names which work stay. Not offered if two roles would get one name.`,
    },
  },
  *check(stack) {
    const all = resourceNamesOf(stack);
    for (const [subject, names] of groupBy(all.filter(isTooLong), (name) => name.subject)) {
      const [first, ...others] = names;
      const noun = first.isPrefix ? "name prefix" : "name";
      const owner = first.of === "node group" ? subject.label : `the ${first.of} of ${subject.label}`;
      const more = others.map(({ of }) => ` The ${of}'s is too long as well.`).join("");
      const flags = names.map(({ flag }) => flag?.name ?? "").join(" and ");
      yield {
        subject,
        at: first.source.place,
        message: `The ${noun} "${sketch(first.text)}" of ${owner} is longer than ${limitOf(first)} characters, so the plan will fail.${more}`,
        fixes: () => {
          const id = "drop-name-prefix";
          const byLength = dropPrefixes(names, all, true);
          return [
            { id, title: `Set ${flags} to false`, patch: dropPrefixes(names, all, false), onlyAlone: !!byLength },
            { id, title: `Set ${flags} by the length of the name`, patch: byLength },
          ];
        },
      };
    }
  },
});
