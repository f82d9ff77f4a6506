import { trustForAction } from "../../fixes/identity/service-roles";
import { clustersOf } from "../../model/clusters/clusters";
import { clusterRoleUseOf, isAssumable } from "../../model/identity/cluster-roles";
import { TAG_SESSION } from "../../model/identity/trust";
import { clusterExample } from "../examples";
import { defineRule } from "../rule";
import { serviceRoleExample } from "./examples";
import { missingPolicyFaults } from "./missing-policies";

const withPolicy = (policy: string): string =>
  clusterExample("", "\n\n    create_iam_role = false\n    iam_role_arn    = aws_iam_role.cluster.arn") +
  serviceRoleExample("cluster", "eks", [policy]);

export const clusterRoleInvalid = defineRule({
  id: "cluster-role-invalid",
  severity: "warning",
  page: () => ({
    summary: "A cluster's own role does not trust EKS, or lacks a policy that EKS needs.",
    why: `EKS assumes this role to manage the cluster's nodes and network. It must trust \`eks.amazonaws.com\` and have
      \`AmazonEKSClusterPolicy\`. Auto Mode also tags its sessions, and needs policies of its own for compute and networking.`,
    exceptions:
      "Silent when a module makes the role, and when the role, its trust or one of its policies is not known.",
    symptoms: [
      {
        example: "InvalidParameterException: Role could not be assumed because the trusted entity is not correct",
        pattern: /could not be assumed because the trusted entity is not correct/,
        cause: "sole",
      },
      {
        example:
          "The provided role doesn't have the Amazon EKS Managed Policies associated with it. Please ensure the following policy is attached: arn:aws:iam::aws:policy/AmazonEKSClusterPolicy",
        pattern: /have the Amazon EKS Managed Policies.{0,200}AmazonEKSClusterPolicy/,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "IAM takes a few seconds to show a new role, so make the cluster depend on the role's attachments.",
    examples: { bad: withPolicy("CloudWatchLogsFullAccess"), good: withPolicy("AmazonEKSClusterPolicy") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/cluster-iam-role.html"],
  }),
  fixes: {
    "attach-managed-policy": { safety: "unsafe", description: "Attaches AWS's policy to the role." },
    "allow-tag-session": { safety: "unsafe", description: "Adds `sts:TagSession` to the statement that trusts EKS." },
  },

  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      const use = clusterRoleUseOf(cluster);
      if (!use?.role) continue;

      const { role, field } = use;
      const shared = { subject: cluster, at: field.keyPlace, related: [{ at: role.place, message: "The role." }] };
      if (isAssumable(use) === false) {
        const message = `${role.label} does not trust eks.amazonaws.com, so EKS refuses to create ${cluster.label} with it.`;
        yield { ...shared, severity: "error", message };
      } else if (cluster.isAutoMode && isAssumable(use, TAG_SESSION) === false) {
        yield {
          ...shared,
          message: `${role.label} does not let EKS call ${TAG_SESSION}, so the Auto Mode of ${cluster.label} starts no node.`,
          fixes: () => [
            { id: "allow-tag-session", title: `Allow ${TAG_SESSION}`, patch: trustForAction(role, "eks", TAG_SESSION) },
          ],
        };
      }
      yield* missingPolicyFaults(stack, use);
    }
  },
});
