import { readClusterDirectly } from "../../fixes/terraform/early-reads";
import { subjectOf } from "../../model/stack";
import { dataSourcesOf } from "../../model/terraform/declarations";
import { clusterReadEarlyBy } from "../../model/terraform/early-reads";
import { defineRule } from "../rule";
import { withCluster } from "./examples";

export const clusterReadBeforeCreated = defineRule({
  id: "cluster-read-before-created",
  scope: "root",
  severity: "warning",
  page: () => ({
    summary: "A data source looks up the root's own cluster before the first apply has made it.",
    why: `Terraform reads a data source while it plans, as soon as its arguments are known, and a cluster's name is known
      from the start. It works while the cluster exists, and fails in each new environment.`,
    exceptions: `Silent with \`depends_on\` on the data source or its module, when it names an \`aws_eks_cluster\` directly,
      when the name has a part that an apply makes, and for a cluster that is imported or belongs to another root.`,
    symptoms: [
      {
        example: "reading EKS Cluster (books): couldn't find resource",
        pattern: /reading EKS Cluster \([^)]{0,120}\): couldn't find resource|No cluster found for name/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "Check the name, the region and the account, and that the root which makes the cluster has been applied.",
    examples: {
      bad: withCluster(`
  data "aws_eks_cluster" "books" {
    name = module.eks.cluster_name
  }

  output "endpoint" {
    value = data.aws_eks_cluster.books.endpoint
  }
`),
      good: withCluster(`
  output "endpoint" {
    value = module.eks.cluster_endpoint
  }
`),
    },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/issues/2414"],
  }),
  fixes: {
    "use-module-outputs": {
      safety: "safe",
      description:
        "Reads each attribute from the cluster itself, and removes the data source. Offered when every use has an output.",
    },
  },
  *check(stack) {
    for (const lookUp of dataSourcesOf(stack, "aws_eks_cluster")) {
      const cluster = clusterReadEarlyBy(stack, lookUp);
      if (!cluster) continue;
      yield {
        subject: subjectOf(lookUp),
        at: lookUp.place,
        firstApplyOnly: true,
        message: `The first plan will fail, because ${lookUp.address} is read before ${cluster.label} has made the cluster.`,
        related: [{ at: cluster.place, message: "The cluster that it looks up." }],
        fixes: () => [
          {
            id: "use-module-outputs",
            title: `Read from ${cluster.label} instead`,
            patch: readClusterDirectly(lookUp, cluster),
          },
        ],
      };
    }
  },
});
