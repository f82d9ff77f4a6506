import { groupBy } from "../../common/collections";
import { nodeRoleUsesOf } from "../../model/identity/cluster-roles";
import { defineRule } from "../rule";
import { NODE_POLICY_NAMES, ownNodeRoleExample } from "./examples";
import { missingPolicyFaults } from "./missing-policies";

export const nodeRoleNoPermissions = defineRule({
  id: "node-role-no-permissions",
  severity: "warning",
  page: () => ({
    summary: "A node role of your own lacks a policy that nodes need.",
    why: `A node describes its own instance before it joins, pulls the add-ons' images from ECR, and asks EKS for the credentials of
      pods with Pod Identity. The modules attach the policies for these to the roles that they make, and to no other.`,
    exceptions:
      "Silent when any policy allows the action, and when the role or one of its policies is not known. The CNI's policy is `vpc-cni-no-permissions`.",
    symptoms: [
      {
        example: "NodeCreationFailure: Instances failed to join the kubernetes cluster",
        pattern:
          /Instances failed to join the kubernetes cluster|Node not registered with cluster|Unhealthy nodes in the kubernetes cluster/i,
        cause: "possible",
      },
      {
        example:
          "The provided role doesn't have the Amazon EKS Managed Policies associated with it. Please ensure the following policies [arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy",
        pattern: /have the Amazon EKS Managed Policies.{0,200}(?:WorkerNodePolicy|ContainerRegistry)/,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "List the role's policies with `aws iam list-attached-role-policies`, and check its permissions boundary.",
    examples: {
      bad: ownNodeRoleExample("ec2", ["AmazonEKSWorkerNodePolicy", "AmazonEKS_CNI_Policy"]),
      good: ownNodeRoleExample("ec2", NODE_POLICY_NAMES),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/create-node-role.html"],
  }),
  fixes: { "attach-managed-policy": { safety: "unsafe", description: "Attaches AWS's policy to the role." } },

  *check(stack) {
    for (const [first] of groupBy(nodeRoleUsesOf(stack), ({ role }) => role).values())
      yield* missingPolicyFaults(stack, first);
  },
});
