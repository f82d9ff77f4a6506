import { webhookPortBlocked } from "../../../server/rules/network/webhook-port-blocked";
import { testRule } from "../../support/rules";
import {
  eksModule,
  loadBalancerController,
  marking,
  RAW_CLUSTER,
  RAW_NETWORK,
  securityGroupModule,
  vpcModule,
  withNodeGroup,
} from "../../support/terraform-texts";

const RELEASE = 'resource "helm_release" "controller"';
const controller = loadBalancerController("1.8.1");
const nodes = (version, groups = "main = {}", more = "") =>
  eksModule(version, `eks_managed_node_groups = {\n  ${groups}\n}\n${more}`);
const rawNodes = (ingress) => `
  #- nodes.tf
  resource "aws_security_group" "nodes" {
    vpc_id = aws_vpc.main.id${ingress}
  }

  resource "aws_launch_template" "nodes" {
    vpc_security_group_ids = [aws_security_group.nodes.id]
  }

  resource "aws_eks_node_group" "main" {
    cluster_name = aws_eks_cluster.main.name

    launch_template {
      id = aws_launch_template.nodes.id
    }
  }
`;
const admitting = (range) => `

    ingress {
      protocol    = "-1"
      cidr_blocks = ["${range}"]
    }`;
const chartOf = (repository, chart, version) => ({
  "chart.tf": `resource "helm_release" "it" {\n  repository = "${repository}"\n  chart      = "${chart}"\n  version    = "${version}"\n}\n`,
});
const ISTIO = chartOf("https://istio-release.storage.googleapis.com/charts", "istiod", "1.24.0");

testRule(webhookPortBlocked, {
  "reports v18's defaults": {
    files: [nodes("18.31.2"), marking(controller, RELEASE, "error: port 9443")],
    fixed: {
      "allow-webhook-port": {
        "eks.tf": `
          control_plane_9443 = {
            description                   = "Control plane to aws-load-balancer-controller"
            type                          = "ingress"
            protocol                      = "tcp"
            from_port                     = 9443
            to_port                       = 9443
            source_cluster_security_group = true
          }`,
      },
    },
  },
  "warns when only some nodes are closed": [
    nodes("18.31.2", "shut = {}\n  open = { attach_cluster_primary_security_group = true }"),
    marking(controller, RELEASE, 'warning: node group "shut"'),
  ],
  "points at a moved port": [
    nodes("20.37.2"),
    marking(
      loadBalancerController("1.8.1", 'values = ["webhookBindPort: 9555"]'),
      "webhookBindPort",
      "error: port 9555",
    ),
  ],
  "knows when the module opened the metrics add-on's port": [
    marking(nodes("21.6.0", "main = {}", "addons = {\n  metrics-server = {}\n}"), "metrics-server", "error: 10251"),
  ],
  "adds a separate rule to a group with no inline rules": {
    files: [RAW_NETWORK, RAW_CLUSTER, rawNodes(""), marking(controller, RELEASE, "error")],
    fixed: {
      "allow-webhook-port": { "nodes.tf": /referenced_security_group_id = aws_eks_cluster\.main\.vpc_config\[0\]/ },
    },
  },
  "does not count a range outside the VPC": {
    files: [RAW_NETWORK, RAW_CLUSTER, rawNodes(admitting("192.168.0.0/16")), marking(controller, RELEASE, "error")],
    fixed: { "allow-webhook-port": { "nodes.tf": /ingress \{[^}]*from_port += 9443/ } },
  },
  "accepts the VPC's range": [RAW_NETWORK, RAW_CLUSTER, rawNodes(admitting("10.0.0.0/8")), controller],
  "accepts the recommended rules": [nodes("19.21.0"), vpcModule(), controller],
  "accepts v17": [eksModule("17.24.0", "node_groups = {\n  main = {}\n}"), controller],
  "accepts v18 with no launch template": [
    nodes("18.31.2", 'main = { create_launch_template = false, launch_template_name = "" }'),
    controller,
  ],
  "is silent when the pods may be on Fargate": [
    nodes("18.31.2", "main = {}", 'fargate_profiles = {\n  all = { selectors = [{ namespace = "*" }] }\n}'),
    controller,
  ],
  "opens a group of the security-group module": {
    files: [
      withNodeGroup(
        "20.37.2",
        "vpc_security_group_ids = [module.extra.security_group_id]",
        "create_node_security_group = false",
      ),
      securityGroupModule('ingress_with_self = [{ rule = "all-all" }]'),
      marking(loadBalancerController("1.13.0"), 'resource "helm_release" "controller"', "error: 9443"),
    ],
    fixed: { "allow-webhook-port": { "extra.tf": /security_group_id += module.extra.security_group_id/ } },
  },
  "accepts a rule of a v21 group's own, with no to_port": [
    vpcModule(),
    ISTIO,
    withNodeGroup("21.19.0", 'security_group_ingress_rules = { a = { from_port = 15017, cidr_ipv4 = "10.0.0.0/16" } }'),
  ],
  "does not count such a rule where the group is switched off": [
    vpcModule(),
    marking(ISTIO, 'resource "helm_release" "it"', "error"),
    withNodeGroup(
      "21.19.0",
      'create_security_group = false\n\nsecurity_group_ingress_rules = { a = { from_port = 15017, cidr_ipv4 = "10.0.0.0/16" } }',
    ),
  ],
  "adds to the own rules of a v21 submodule that carries no other group": {
    files: [
      eksModule("21.19.0"),
      marking(ISTIO, 'resource "helm_release" "it"', "error"),
      `
      module "nodes" {
        source  = "terraform-aws-modules/eks/aws//modules/eks-managed-node-group"
        version = "21.19.0"

        cluster_name = module.eks.cluster_name

        security_group_ingress_rules = {
          own = { ip_protocol = "-1", self = true }
        }
      }`,
    ],
    fixed: { "allow-webhook-port": { "main.tf": /referenced_security_group_id = module.eks.cluster_primary_sec/ } },
  },
  ...Object.fromEntries(
    ["0.33.7", "0.33.8", "0.34.8", "0.34.9", "0.35.7", "0.35.8", "0.36.4", "0.36.5"].map((version, index) => {
      const chart = chartOf("oci://public.ecr.aws/karpenter", "karpenter", version);
      const files = [nodes("18.31.2"), index % 2 ? marking(chart, 'resource "helm_release" "it"', "error") : chart];
      return [`knows whether Karpenter ${version} has its webhook on`, files];
    }),
  ),
});
