import { readNameInstead } from "../../fixes/terraform/cluster-id";
import { clustersOf } from "../../model/clusters/clusters";
import { emptyIdsOf } from "../../model/terraform/cluster-id";
import { releaseNameOf } from "../../model/terraform/published";
import { defineRule } from "../rule";
import { withCluster } from "./examples";

const reading = (output: string): string =>
  withCluster(`
  data "aws_eks_cluster_auth" "books" {
    name = module.eks.${output}
  }
`);

export const clusterIdIsNotName = defineRule({
  id: "cluster-id-is-not-name",
  severity: "error",
  page: () => ({
    summary: "The EKS module's `cluster_id` is used as the cluster's name, and is empty.",
    why: `Up to v18 the output held the name. From v19 it holds the id that only a local cluster on Outposts has, and the
      name is in \`cluster_name\`.`,
    exceptions: `Silent up to v18, with \`outpost_config\`, in \`depends_on\`, as a mere trigger, and for the \`id\` of an \`aws_eks_cluster\`,
      which is its name. Only a note when it reaches nothing but an output.`,
    symptoms: [
      {
        example: 'with data.aws_eks_cluster_auth.this, The argument "name" is required, but no definition was found.',
        pattern:
          /aws_eks_cluster.{0,300}(?:The argument "name" is required|name must not be empty)|name must not be empty/,
        cause: "usual",
      },
      {
        example: "getting credentials: exec: executable aws failed with exit code 252",
        pattern: /getting credentials: exec: executable aws failed/,
        cause: "possible",
      },
      {
        example: "Chart cannot be installed without a valid clusterName!",
        pattern: /Chart cannot be installed without a valid clusterName/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "The name may come from another root's `cluster_id` output. Run `aws eks get-token` by hand to test the credentials.",
    examples: { bad: reading("cluster_id"), good: reading("cluster_name") },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/v19.0.0/docs/UPGRADE-19.0.md"],
  }),
  fixes: {
    "use-cluster-name": {
      safety: "safe",
      description: `Reads \`cluster_name\` instead. A \`data "aws_eks_cluster"\` would then be read before the cluster
        exists, so it gives way to the module's outputs, or else waits for the module.`,
    },
  },
  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      for (const id of emptyIdsOf(cluster)) {
        const [user] = id.users;
        const outcome = user
          ? `${user.address} will get no cluster name`
          : "This output will not hold the cluster's name";
        yield {
          subject: cluster,
          at: id.at,
          severity: user ? "error" : "info",
          message: `${outcome}, because cluster_id of ${cluster.label} is empty in release ${releaseNameOf(cluster)}.`,
          related: id.users.map(({ place }) => ({ at: place, message: "Takes it for the name." })),
          fixes: () => [{ id: "use-cluster-name", title: "Use cluster_name", patch: readNameInstead(cluster, id) }],
        };
      }
    }
  },
});
