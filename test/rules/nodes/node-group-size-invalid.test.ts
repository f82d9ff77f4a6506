import { nodeGroupSizeInvalid } from "../../../server/rules/nodes/node-group-size-invalid";
import { testRule } from "../../support/rules";
import { eksModule, marking, withNodeGroup } from "../../support/terraform-texts";

const FIX = "correct-node-group-size";

testRule(nodeGroupSizeInvalid, {
  "raises both defaults": {
    files: marking(withNodeGroup("20.37.2", "min_size = 8"), "8", "error"),
    fixed: { [FIX]: { "eks.tf": [/desired_size = 8/, /max_size += 8/] } },
  },
  "reports a plain node group": {
    files: marking(
      'resource "aws_eks_node_group" "a" {\n  scaling_config {\n    min_size     = 1\n    desired_size = 9\n    max_size     = 4\n  }\n}',
      "4",
      "error",
    ),
    fixed: { [FIX]: { "main.tf": "max_size     = 9" } },
  },
  "corrects a plain node group inside its block, beside a sound one": {
    files: `
      resource "aws_eks_cluster" "main" {}
      resource "aws_eks_node_group" "small" {
        cluster_name = aws_eks_cluster.main.name
        scaling_config {
          min_size     = 2
          desired_size = 1
          #              ^ error
        }
      }
      resource "aws_eks_node_group" "sound" {
        cluster_name = aws_eks_cluster.main.name
        scaling_config {
          desired_size = 1
        }
      }`,
    fixed: { [FIX]: { "main.tf": "min_size     = 2\ndesired_size = 2" } },
  },
  "accepts an empty group": withNodeGroup("20.37.2", "min_size     = 0\ndesired_size = 0"),
  "is silent on an unknown size": withNodeGroup("20.37.2", "min_size     = 2\ndesired_size = var.size"),
  "compares the sizes that are known": marking(
    withNodeGroup("20.37.2", "min_size     = 8\ndesired_size = 6\nmax_size     = var.most"),
    "6",
    "error",
  ),
  "reads the names of v17": {
    files: marking(
      eksModule("17.24.0", "node_groups = { main = { desired_capacity = 9 } }"),
      "9",
      "error: max_capacity 3",
    ),
    fixed: { [FIX]: { "eks.tf": /max_capacity = 9/ } },
  },
});
