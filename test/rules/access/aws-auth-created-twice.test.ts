import { awsAuthCreatedTwice } from "../../../server/rules/access/aws-auth-created-twice";
import { testRule } from "../../support/rules";
import { marking, withNodeGroup } from "../../support/terraform-texts";

const FIX = "drop-create-aws-auth";
const HEADER = 'resource "kubernetes_config_map_v1" "auth"';
const plain = (order = "") => `
  resource "aws_eks_cluster" "main" {
    name = "books"
  }

  resource "aws_eks_node_group" "main" {
    cluster_name = aws_eks_cluster.main.name${order}
  }

  ${HEADER} {
    metadata {
      name      = "aws-auth"
      namespace = "kube-system"
    }
  }

  output "auth" {
    value = kubernetes_config_map_v1.auth.id
  }
`;

testRule(awsAuthCreatedTwice, {
  "turns the module's flag into the other one": {
    files: marking(
      withNodeGroup("19.21.0", "", "create_aws_auth_configmap = true"),
      "create_aws_auth_configmap",
      "error",
    ),
    fixed: { [FIX]: { "eks.tf": /manage_aws_auth_configmap = true/ } },
  },
  "turns a resource into a patch, with its readers": {
    files: marking(plain(), HEADER, "warning"),
    fixed: { [FIX]: { "main.tf": ["value = kubernetes_config_map_v1_data.auth.id", /force = true/] } },
  },
  "accepts nodes that wait for it": plain("\n    depends_on   = [kubernetes_config_map_v1.auth]"),
  "accepts an import": [plain(), 'import {\n  to = kubernetes_config_map_v1.auth\n  id = "kube-system/aws-auth"\n}'],
});
