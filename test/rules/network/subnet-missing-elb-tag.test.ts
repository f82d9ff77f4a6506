import { subnetMissingElbTag } from "../../../server/rules/network/subnet-missing-elb-tag";
import { testRule } from "../../support/rules";
import {
  eksModule,
  loadBalancerController,
  marking,
  RAW_CLUSTER,
  RAW_NETWORK,
  vpcModule,
} from "../../support/terraform-texts";
import { moduleRole } from "../identity/fixtures";

const INTERNAL = 'private_subnet_tags = { "kubernetes.io/role/internal-elb" = 1 }';
const PUBLIC = 'public_subnet_tags = { "kubernetes.io/role/elb" = "" }';
const HEADER = 'module "vpc"';
const old = [eksModule("20.37.2"), loadBalancerController("1.8.1")];
const ingress = (annotations) => `
  #- ingress.yaml
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    name: web
    annotations: { ${annotations} }
  spec:
    ingressClassName: alb
`;

const taggedFor = (cluster) =>
  vpcModule(`
    private_subnet_tags = { "kubernetes.io/role/internal-elb" = 1 }

    public_subnet_tags = {
      "kubernetes.io/role/elb"      = 1
      "kubernetes.io/cluster/${cluster}" = "shared"
    }`);
const AUTO_MODE = eksModule("21.19.0", "compute_config = { enabled = true }");
const AUTO_CLASS = `
  #- class.yaml
  apiVersion: networking.k8s.io/v1
  kind: IngressClass
  metadata: { name: alb }
  spec: { controller: eks.amazonaws.com/alb }
`;
const withPolicyOf = (iam) => [
  eksModule("20.37.2"),
  loadBalancerController(
    "1.13.0",
    `values = [yamlencode({ serviceAccount = { annotations = { "eks.amazonaws.com/role-arn" = module.role.iam_role_arn } } })]`,
  ),
  moduleRole("default:aws-load-balancer-controller", "attach_load_balancer_controller_policy = true", iam),
];

testRule(subnetMissingElbTag, {
  "warns of public subnets under an old controller": {
    files: [...old, marking(vpcModule(INTERNAL), HEADER, "warning: controller 2.8.1")],
    safe: { "add-elb-tag": true },
    fixed: { "add-elb-tag": { "vpc.tf": 'public_subnet_tags = {\n  "kubernetes.io/role/elb" = "1"\n}' } },
  },
  "only informs under a controller that reads route tables": [
    eksModule("20.37.2"),
    loadBalancerController("1.13.0"),
    marking(vpcModule(INTERNAL), HEADER, "info"),
  ],
  "takes an Ingress with no scheme for internal": [
    ...old,
    ingress(""),
    marking(vpcModule(PUBLIC), HEADER, "warning: Ingress web"),
  ],
  "corrects a value that does not match": {
    files: [
      ...old,
      marking(vpcModule(`${INTERNAL}\n\npublic_subnet_tags = { "kubernetes.io/role/elb" = true }`), "true", "warning"),
    ],
    fixed: { "add-elb-tag": { "vpc.tf": 'public_subnet_tags = { "kubernetes.io/role/elb" = "1" }' } },
  },
  "needs two zones for an ALB, on any version": [
    eksModule("20.37.2"),
    loadBalancerController("1.13.0"),
    ingress(""),
    marking(
      vpcModule(
        `${PUBLIC}\n\nprivate_subnet_tags_per_az = {\n  eu-north-1a = { "kubernetes.io/role/internal-elb" = 1 }\n}`,
      ),
      HEADER,
      "warning: one tagged zone",
    ),
  ],
  "tells plain subnets apart by their routes": {
    files: [
      RAW_CLUSTER,
      loadBalancerController("1.8.1"),
      marking(
        marking(RAW_NETWORK, 'resource "aws_subnet" "public"', "warning: role/elb"),
        'resource "aws_subnet" "private"',
        "info: internal-elb",
      ),
    ],
    fixed: {
      "add-elb-tag": { "vpc.tf": [/"public" \{[^#]*?role\/elb" = "1"/, /"private" \{[^#]*?role\/internal-elb" = "1"/] },
    },
  },
  "has no fix for a block that makes public and private subnets": {
    files: `
      resource "aws_vpc" "main" {}

      resource "aws_subnet" "all" {
        for_each                = { edge = true, core = false }
        vpc_id                  = aws_vpc.main.id
        map_public_ip_on_launch = each.value
        tags                    = { "kubernetes.io/role/internal-elb" = 1 }
      # ^^^^ info: role/elb
      }

      resource "aws_eks_cluster" "main" {
        vpc_config {
          subnet_ids = [for subnet in aws_subnet.all : subnet.id]
        }
      }`,
    fixed: { "add-elb-tag": null },
  },
  "accepts a separate tag": [
    ...old,
    vpcModule(INTERNAL),
    `resource "aws_ec2_tag" "elb" {
      count       = length(module.vpc.public_subnets)
      resource_id = module.vpc.public_subnets[count.index]
      key         = "kubernetes.io/role/elb"
      value       = "1"
    }`,
  ],
  "is silent on unknown tags": [...old, vpcModule("tags = data.external.tags.result")],
  "is silent when the Ingress names its subnets": [
    ...old,
    vpcModule(),
    ingress("alb.ingress.kubernetes.io/subnets: subnet-1"),
  ],
  "is silent on a VPC with no cluster": vpcModule(),
  "reports subnets that are tagged for another cluster only": {
    files: [
      marking(taggedFor("films"), "public_subnet_tags", "warning: kubernetes.io/cluster/books"),
      eksModule("21.19.0"),
      loadBalancerController("1.13.0"),
    ],
    fixed: { "add-elb-tag": { "vpc.tf": /"kubernetes.io\/cluster\/books" += "shared"/ } },
  },
  "accepts subnets that are tagged for this cluster": [
    taggedFor("books"),
    eksModule("21.19.0"),
    loadBalancerController("1.13.0"),
  ],
  "warns for an Ingress of Auto Mode's class": [
    AUTO_MODE,
    ingress("alb.ingress.kubernetes.io/scheme: internet-facing"),
    AUTO_CLASS,
    marking(vpcModule(INTERNAL), HEADER, "warning: Auto Mode will find no subnet"),
  ],
  "warns for a Service that Auto Mode takes unasked": [
    AUTO_MODE,
    { "service.yaml": "apiVersion: v1\nkind: Service\nmetadata: { name: web }\nspec: { type: LoadBalancer }\n" },
    marking(vpcModule(PUBLIC), HEADER, "warning: an internal load balancer"),
  ],
  "only informs where nothing asks Auto Mode for one": [AUTO_MODE, marking(vpcModule(INTERNAL), HEADER, "info")],
  "accepts an Auto Mode Ingress that names its subnets": [
    AUTO_MODE,
    ingress("alb.ingress.kubernetes.io/subnets: subnet-1"),
    AUTO_CLASS,
    vpcModule(),
  ],
  "warns where the controller may not read route tables": [
    ...withPolicyOf("5.52.2"),
    marking(vpcModule(INTERNAL), HEADER, "warning: lacks ec2:DescribeRouteTables"),
  ],
  "only informs where it may": [...withPolicyOf("5.60.0"), marking(vpcModule(INTERNAL), HEADER, "info")],
});
