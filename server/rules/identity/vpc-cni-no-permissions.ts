import { groupBy } from "../../common/collections";
import { CNI_POLICY } from "../../facts/policies";
import { attachCniPolicy } from "../../fixes/identity/service-roles";
import { clustersOf } from "../../model/clusters/clusters";
import { cniActionsOf, cniGapsOf } from "../../model/identity/cni";
import { cniSwitchOf } from "../../model/identity/node-roles";
import { defineRule } from "../rule";
import { groupExample } from "./examples";

export const vpcCniNoPermissions = defineRule({
  id: "vpc-cni-no-permissions",
  severity: "warning",
  page: () => ({
    summary: "The VPC CNI has no right to give pods addresses.",
    why: `\`aws-node\` uses the node's role unless its service account has one. Without \`${CNI_POLICY}\` on either it never
      becomes ready, and neither does the node. The eks module makes an add-on after the nodes unless it has \`before_compute\`, so
      on a new cluster the add-on's role comes too late. The iam and eks-pod-identity modules grant the CNI nothing until
      they are told its address family.`,
    exceptions: `Silent with another CNI, and when a role, one of its policies or a binding of \`aws-node\` is not known. Once the cluster
      runs, the add-on's own role is enough, and the node role may drop the policy.`,
    symptoms: [
      {
        example: "NodeCreationFailure: Unhealthy nodes in the kubernetes cluster",
        pattern: /Unhealthy nodes in the kubernetes cluster/,
        cause: "usual",
      },
      {
        example: "is not authorized to perform: ec2:DescribeNetworkInterfaces",
        pattern:
          /not authorized to perform: ec2:(?:AssignPrivateIpAddresses|AssignIpv6Addresses|(?:Describe|Create|Attach)NetworkInterface)/,
        cause: "usual",
      },
      {
        example: "waiting for EKS Add-On (books:coredns) create: timeout while waiting for state to become 'ACTIVE'",
        pattern: /EKS Add-On \([\w-]{1,100}:coredns\).{0,120}waiting for state to become .ACTIVE/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "Read `/var/log/aws-routed-eni/ipamd.log` on a node, which names the role and the action that is denied.",
    examples: {
      bad: groupExample("iam_role_attach_cni_policy = false"),
      good: groupExample("iam_role_attach_cni_policy = true"),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/cni-iam-role.html"],
  }),
  fixes: {
    "grant-cni-policy": {
      safety: "unsafe",
      description: `Has the module attach the CNI's policy, or attaches \`${CNI_POLICY}\` to a role of your own in an IPv4 cluster.`,
    },
  },

  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      for (const [gap] of groupBy(cniGapsOf(cluster), ({ role }) => role).values()) {
        const { role, nodes, lateAddon } = gap;
        const flag = nodes && role.nodes && cniSwitchOf(nodes);
        const other = lateAddon
          ? `${lateAddon.label} brings its own only after the nodes`
          : "aws-node has no role of its own";
        yield {
          subject: nodes ?? cluster,
          at: flag?.entry ? flag.keyPlace : role.place,
          firstApplyOnly: lateAddon !== undefined,
          message: nodes
            ? `${role.label} lacks ${CNI_POLICY}, and ${other}, so pods get no address and the nodes never become ready.`
            : `The VPC CNI runs as ${role.label}, which may not call ${cniActionsOf(cluster).join(" or ")}, so pods get no address.`,
          related: [{ at: (lateAddon ?? nodes ?? cluster).place, message: "This needs the rights." }],
          fixes: () => [
            { id: "grant-cni-policy", title: "Give the CNI its policy", patch: attachCniPolicy(cluster, gap) },
          ],
        };
      }
    }
  },
});
