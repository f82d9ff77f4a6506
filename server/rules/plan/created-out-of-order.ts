import { addDependency } from "../../fixes/terraform/order";
import { clustersOf } from "../../model/clusters/clusters";
import { deadlocksOf, deferredNodeRolesOf, lateLogGroupOf, unorderedPartsOf } from "../../model/clusters/order";
import { subjectOf } from "../../model/stack";
import { clusterExample } from "../examples";
import { defineRule } from "../rule";

const agentOn = (name: string): string => `${clusterExample()}
  resource "aws_eks_addon" "agent" {
    cluster_name = ${name}
    addon_name   = "eks-pod-identity-agent"
  }
`;

export const createdOutOfOrder = defineRule({
  id: "created-out-of-order",
  severity: "warning",
  page: () => ({
    summary: "A node group, an add-on or a log group is created at the wrong time.",
    why: `Terraform orders blocks by their references. A \`cluster_name\` that comes from a variable is none, so the part is
      created while the cluster still is. And Terraform waits for an add-on to be healthy and for nodes to be ready: nodes
      that wait for CoreDNS, or a CNI that waits for the nodes, time out. A log group that comes after its cluster is
      there already. And \`depends_on\` around the Karpenter submodule holds back its data sources, so that a plan may replace
      the attachments of the node role, which is an info.`,
    exceptions:
      "Silent across roots, and where other nodes or Fargate may run the add-on. A second apply often passes.",
    symptoms: [
      {
        example: "creating EKS Node Group (books:main): ResourceNotFoundException: No cluster found for name: books.",
        pattern: /creating EKS .{0,300}No (?<missing>cluster) found for name/,
        cause: "usual",
      },
      {
        example: "waiting for EKS Add-On (books:coredns) create: timeout while waiting for state to become 'ACTIVE'",
        pattern: /EKS (?<missing>Add-On) .{0,120}timeout while waiting for state/,
        cause: "possible",
      },
    ],
    outsideTheFiles: "Check that the provider's region and account are the cluster's.",
    examples: { bad: agentOn('"books"'), good: agentOn("module.eks.cluster_name") },
    references: ["https://developer.hashicorp.com/terraform/language/meta-arguments/depends_on"],
  }),
  fixes: { "depend-on-cluster": { safety: "safe", description: "Adds the cluster to the resource's `depends_on`." } },

  *check(stack) {
    for (const { call, holder } of deferredNodeRolesOf(stack)) {
      yield {
        subject: call,
        at: holder.body.get("depends_on").keyPlace,
        severity: "info",
        message: `Whenever what ${holder.address} depends on has a change, the policies of Karpenter's node role are detached and attached again under running nodes, as their ARNs come from a data source that waits too.`,
        about: { missing: [] },
      };
    }
    for (const cluster of clustersOf(stack)) {
      const { declaration, label } = cluster;
      for (const part of unorderedPartsOf(cluster)) {
        yield {
          subject: subjectOf(part),
          at: part.body.get("cluster_name").keyPlace,
          firstApplyOnly: true,
          message: `${part.address} names ${label} without referring to it, so the first apply will create it too early and find no cluster.`,
          about: { missing: ["cluster"] },
          fixes: () => [
            {
              id: "depend-on-cluster",
              title: `Wait for ${label}`,
              patch: declaration && addDependency(part, declaration),
            },
          ],
        };
      }
      const logs = lateLogGroupOf(cluster);
      if (logs) {
        yield {
          subject: subjectOf(logs),
          at: logs.body.get("name").keyPlace,
          firstApplyOnly: true,
          message: `${logs.address} waits for ${label}, which makes that log group itself as soon as it logs, so creating it will fail. Make the cluster wait for the group.`,
          about: { missing: [] },
        };
      }
      for (const { addon, nodes, first } of deadlocksOf(cluster)) {
        const [earlier, later] = first === "nodes" ? [nodes, addon] : [addon, nodes];
        yield {
          subject: later,
          at: later.own.get("depends_on").keyPlace,
          firstApplyOnly: true,
          message: `${later.label} waits for ${earlier.label}, which cannot become ready without it, so the first apply will time out.`,
          related: [{ at: earlier.place, message: "This is created first." }],
          about: { missing: first === "nodes" ? [] : ["Add-On"] },
        };
      }
    }
  },
});
