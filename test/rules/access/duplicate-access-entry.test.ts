import { duplicateAccessEntry } from "../../../server/rules/access/duplicate-access-entry";
import { testRule } from "../../support/rules";
import { eksModule, marking, withNodeGroup } from "../../support/terraform-texts";

const ROLE = '"arn:aws:iam::482917305561:role/deploy"';
const ADMIN =
  'policy_associations = { all = { policy_arn = "arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy" } }';
const cluster = eksModule(
  "20.37.2",
  `enable_cluster_creator_admin_permissions = true\n\naccess_entries = {\n  ci = {\n    principal_arn = ${ROLE}\n\n    ${ADMIN}\n  }\n}`,
);

testRule(duplicateAccessEntry, {
  "knows the caller by the provider's role": {
    files: [
      marking(cluster, "principal_arn", "error: creator"),
      `provider "aws" {\n  assume_role {\n    role_arn = ${ROLE}\n  }\n}`,
    ],
    fixed: { "drop-creator-entry": { "eks.tf": "enable_cluster_creator_admin_permissions = false" } },
  },
  "reports two equal ARNs": [
    cluster,
    marking(
      `resource "aws_eks_access_entry" "again" {\n  cluster_name  = module.eks.cluster_name\n  principal_arn = ${ROLE}\n}`,
      "principal_arn",
      "error",
    ),
  ],
  "reports Karpenter on a managed group's role": [
    withNodeGroup("20.37.2", ""),
    `
    module "karpenter" {
      source               = "terraform-aws-modules/eks/aws//modules/karpenter"
      version              = "20.37.2"
      cluster_name         = module.eks.cluster_name
      create_node_iam_role = false
      node_iam_role_arn    = module.eks.eks_managed_node_groups["main"].iam_role_arn
    # ^^^^^^^^^^^^^^^^^ error: node group "main"
    }`,
  ],
  "accepts an ARN that merely might be the caller's": cluster,
});
