import { nearestSpelling } from "../../facts/nearest";
import { renameUnreadKey } from "../../fixes/clusters/node-keys";
import { allNodeGroupsOf } from "../../model/clusters/node-groups";
import { unreadKeysOf } from "../../model/clusters/unread-keys";
import { releaseNameOf } from "../../model/terraform/published";
import { nodeGroupExample } from "../examples";
import { defineRule } from "../rule";

/** Keys of v17, of other kinds of group and of other majors, and what is meant by each. */
const KNOWN_MISTAKES = new Map([
  ["instance_type", "instance_types"],
  ["instance_types", "instance_type"],
  ["desired_capacity", "desired_size"],
  ["min_capacity", "min_size"],
  ["max_capacity", "max_size"],
  ["asg_desired_capacity", "desired_size"],
  ["asg_min_size", "min_size"],
  ["asg_max_size", "max_size"],
  ["k8s_labels", "labels"],
  ["subnets", "subnet_ids"],
  ["additional_tags", "tags"],
  ["node_group_name", "name"],
  ["create_iam_role", "create_iam_instance_profile"],
  ["additional_security_group_ids", "vpc_security_group_ids"],
  ["cluster_version", "kubernetes_version"],
]);

export const unknownNodeGroupKey = defineRule({
  id: "unknown-node-group-key",
  severity: "warning",
  page: () => ({
    summary: "A node group has a key that the EKS module never reads.",
    why: `The module takes the keys that it knows and drops the rest without a word. With \`instance_type\` for
      \`instance_types\`, the plan passes and the nodes come up as the default type. The finding is an info for a key that
      a release newer than the tables may have.`,
    exceptions: "Silent for keys that your own expressions read, and for those inside `labels` and `tags`.",
    symptoms: [],
    examples: {
      bad: nodeGroupExample('instance_type = "m7i.large"'),
      good: nodeGroupExample('instance_types = ["m7i.large"]'),
    },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/node_groups.tf"],
  }),
  fixes: {
    "rename-key": {
      safety: "unsafe",
      description:
        "Renames the key, if its value fits that setting. The value starts to count, which may replace the nodes.",
    },
  },
  *check(stack) {
    for (const nodes of allNodeGroupsOf(stack)) {
      for (const key of unreadKeysOf(nodes)) {
        const { field, name, known, mayBeNew } = key;
        const mistaken = KNOWN_MISTAKES.get(name);
        const meant = mistaken && known.has(mistaken) ? mistaken : nearestSpelling(name, known);
        yield {
          subject: nodes,
          at: field.keyPlace,
          severity: mayBeNew && !mistaken ? "info" : "warning",
          message: `Release ${releaseNameOf(nodes)} of the EKS module ignores the node group key ${name}${meant ? `; it reads ${meant}` : ""}.`,
          related: [{ at: nodes.place, message: "The node group that gets it." }],
          fixes: () =>
            meant ? [{ id: "rename-key", title: `Rename to ${meant}`, patch: renameUnreadKey(nodes, key, meant) }] : [],
        };
      }
    }
  },
});
