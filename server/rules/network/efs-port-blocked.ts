import { admitNodes } from "../../fixes/network/security-groups";
import { clustersOf } from "../../model/clusters/clusters";
import { fargateProfilesOf } from "../../model/clusters/fargate";
import { nodeGroupsOf } from "../../model/clusters/node-groups";
import { installsOn } from "../../model/installs/installs";
import { groupsOnNodes } from "../../model/network/node-security";
import { groupAdmitsNodes } from "../../model/network/node-traffic";
import { groupsNamedBy } from "../../model/network/security-groups";
import { subjectOf } from "../../model/stack";
import { resourcesOf } from "../../model/terraform/declarations";
import { addonExample } from "../examples";
import { defineRule } from "../rule";

const NFS_PORT = 2049;

const admitting = (
  group: string,
): string => `${addonExample("aws-efs-csi-driver", "service_account_role_arn = var.role_arn")}
  resource "aws_security_group" "files" {
    vpc_id = var.vpc_id

    ingress {
      protocol        = "tcp"
      from_port       = 2049
      to_port         = 2049
      security_groups = [module.eks.${group}_security_group_id]
    }
  }

  resource "aws_efs_mount_target" "files" {
    file_system_id  = var.file_system_id
    subnet_id       = var.subnet_id
    security_groups = [aws_security_group.files.id]
  }
`;

export const efsPortBlocked = defineRule({
  id: "efs-port-blocked",
  severity: "warning",
  page: () => ({
    summary: "An EFS mount target admits none of the cluster's nodes on port 2049.",
    why: `The volume is bound, and the pod then hangs in ContainerCreating until the mount times out. A usual cause is a rule
      for the EKS module's \`cluster_security_group_id\`, which is on the control plane and not on the nodes.`,
    exceptions: `Silent without the EFS driver, when a group or a rule is unknown, and when Karpenter, Auto Mode or Fargate may
      run the pods. Suppress it for a file system that the cluster does not use.`,
    symptoms: [
      { example: "mount.nfs4: Connection timed out", pattern: /mount\.nfs4?: Connection timed out/, cause: "usual" },
    ],
    outsideTheFiles: "Check that the node's zone has a mount target, and the network ACLs between the two.",
    examples: { bad: admitting("cluster"), good: admitting("node") },
    references: ["https://docs.aws.amazon.com/efs/latest/ug/network-access.html"],
  }),
  fixes: { "admit-nodes": { safety: "unsafe", description: "Admits 2049 from the nodes' security groups." } },

  *check(stack) {
    const targets = resourcesOf(stack, "aws_efs_mount_target").items;
    for (const cluster of targets.length > 0 ? clustersOf(stack) : []) {
      const groups = nodeGroupsOf(cluster);
      const hasOnlyGroups =
        groups.isEmpty === false && cluster.isAutoMode === false && fargateProfilesOf(cluster).isEmpty;
      if (!hasOnlyGroups || installsOn(cluster, "aws-efs-csi-driver").isEmpty !== false) continue;
      for (const target of targets) {
        const ids = target.body.get("security_groups");
        const guards = groupsNamedBy(stack, ids);
        const [guard] = guards.items;
        const isOpen = guards.some((each) => groups.some((nodes) => groupAdmitsNodes(each, NFS_PORT, cluster, nodes)));
        if (!guard || isOpen !== false) continue;
        const sources = new Set(groups.items.flatMap((nodes) => groupsOnNodes(nodes).items.slice(0, 1)));
        const rule = { name: "nfs_from_nodes", description: "NFS from the nodes", port: NFS_PORT };
        yield {
          subject: subjectOf(target),
          at: ids.keyPlace,
          message: `No rule of ${guard.label} admits the nodes of ${cluster.label} on port ${NFS_PORT}, so mounting this file system will time out.`,
          related: [{ at: guard.place, message: "The mount target's security group." }],
          fixes: () => [
            {
              id: "admit-nodes",
              title: `Admit the nodes on port ${NFS_PORT}`,
              patch: admitNodes(guard, [...sources], rule),
            },
          ],
        };
      }
    }
  },
});
