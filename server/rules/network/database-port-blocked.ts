import { admitNodes } from "../../fixes/network/security-groups";
import { clustersOf } from "../../model/clusters/clusters";
import { misaimedRulesOf } from "../../model/network/databases";
import { clusterExample } from "../examples";
import { defineRule } from "../rule";

const admitting = (group: string): string => `${clusterExample()}
  resource "aws_security_group" "database" {
    vpc_id = var.vpc_id

    ingress {
      protocol        = "tcp"
      from_port       = 5432
      to_port         = 5432
      security_groups = [module.eks.${group}_security_group_id]
    }
  }

  resource "aws_db_instance" "books" {
    instance_class         = "db.t4g.micro"
    vpc_security_group_ids = [aws_security_group.database.id]
  }
`;

export const databasePortBlocked = defineRule({
  id: "database-port-blocked",
  severity: "warning",
  page: () => ({
    summary: "A database admits a security group of the control plane, and not the one that the pods' traffic carries.",
    why: `The EKS module's \`cluster_security_group_id\`, and the \`security_group_ids\` of an \`aws_eks_cluster\`, are only on the
      control plane. Pods carry the groups of their node: the module's node group, or else the one that EKS makes.`,
    exceptions: `Only the usual ports of databases, caches and Kafka are judged. Silent when any pod may get in, as by a range, for a group that nothing carries, and
      with Auto Mode, security groups for pods, or nodes that are not in the files.`,
    symptoms: [],
    examples: { bad: admitting("cluster"), good: admitting("node") },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/docs/network_connectivity.md"],
  }),
  fixes: {
    "admit-nodes": { safety: "unsafe", description: "Admits the nodes' security group on the database's port." },
  },

  check: (stack) =>
    clustersOf(stack).flatMap((cluster) =>
      misaimedRulesOf(cluster).map(({ guard, port, source, hosts }) => ({
        subject: guard,
        at: guard.place,
        message: `${guard.label} opens port ${port} to ${source.label}, which no node carries, so the pods' connections will time out.`,
        fixes() {
          const sources = new Set(hosts.flatMap(({ groups }) => groups.items.slice(0, 1)));
          const rule = { name: `from_nodes_${port}`, description: "From the cluster's nodes", port };
          return [
            {
              id: "admit-nodes" as const,
              title: `Admit the nodes on port ${port}`,
              patch: admitNodes(guard, [...sources], rule),
            },
          ];
        },
      })),
    ),
});
