import { nameRole, soleNodeRoleOf } from "../../fixes/identity/service-roles";
import { givesArnForName, isAssumable, nodeRoleUsesOf } from "../../model/identity/cluster-roles";
import { defineRule, type FixOffer } from "../rule";
import { NODE_POLICY_NAMES, ownNodeRoleExample } from "./examples";

export const nodeRoleInvalid = defineRule({
  id: "node-role-invalid",
  severity: "error",
  page: () => ({
    summary: "Nodes are given a role that EC2 cannot assume, or a role's ARN where its name is asked for.",
    why: `An instance gets credentials only from a role that trusts \`ec2.amazonaws.com\`. The usual mistake is Karpenter's own role in a
      node class: the submodule's \`iam_role_name\` is the controller's, and \`node_iam_role_name\` the nodes'. The instance starts and
      never registers. A node class takes the role's name: Auto Mode, and Karpenter before 1.2, cannot use an ARN in its place.`,
    exceptions: "Silent when the role is not made in the files, and when its trust policy is not known.",
    symptoms: [
      { example: "Node not registered with cluster", pattern: /Node not registered with cluster/, cause: "usual" },
    ],
    outsideTheFiles:
      "Read the instance's console output, and the trust policy of the role in its instance profile. Nodes also need a route to the cluster's endpoint.",
    examples: { bad: ownNodeRoleExample("eks", NODE_POLICY_NAMES), good: ownNodeRoleExample("ec2", NODE_POLICY_NAMES) },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/create-node-role.html"],
  }),
  fixes: {
    "name-node-role": {
      safety: "unsafe",
      description:
        "Names the one role in the files that was made for nodes, also where `iam:PassRole` names the wrong one. The nodes are replaced.",
    },
  },

  *check(stack) {
    for (const use of nodeRoleUsesOf(stack)) {
      const { subject, field, role } = use;
      const isRefused = role !== undefined && isAssumable(use) === false;
      if (!isRefused && !givesArnForName(stack, use)) continue;

      const fixes = (): FixOffer<"name-node-role">[] | undefined => {
        const meant = isRefused ? soleNodeRoleOf(stack) : role;
        return meant && [{ id: "name-node-role", title: `Use ${meant.label}`, patch: nameRole(stack, use, meant) }];
      };
      yield {
        subject,
        at: field.place,
        message: isRefused
          ? `${subject.label} gives its nodes ${role.label}, which does not trust ec2.amazonaws.com, so they get no credentials and never join.`
          : `${subject.label} gives a role's ARN where it takes the name, so its nodes get no instance profile.`,
        related: [role && { at: role.place, message: "The role." }],
        fixes,
      };
    }
  },
});
