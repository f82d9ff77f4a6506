import { apiRuleTooWide } from "../../../server/rules/network/api-rule-too-wide";
import { testRule } from "../../support/rules";
import { eksModule, marking, securityGroupModule, vpcModule } from "../../support/terraform-texts";

const rule = (group, ranges) => `
  resource "aws_security_group_rule" "https" {
    security_group_id = module.eks.${group}
    type              = "ingress"
    protocol          = "tcp"
    from_port         = 0
    to_port           = 1024
    cidr_blocks       = ${ranges}
  }
`;
const cluster = [eksModule("20.37.2"), vpcModule()];

testRule(apiRuleTooWide, {
  "replaces only the wide element": {
    files: [
      ...cluster,
      marking(rule("cluster_security_group_id", '["172.20.0.0/16", "0.0.0.0/0"]'), '"0.0.0.0/0"', "info"),
    ],
    fixed: { "narrow-to-vpc": { "main.tf": 'cidr_blocks       = ["172.20.0.0/16", module.vpc.vpc_cidr_block]' } },
  },
  "replaces a variable's list where it is used": {
    files: [
      ...cluster,
      rule("cluster_security_group_id", "var.callers"),
      marking('provider "aws" {}\n\nvariable "callers" {\n  default = ["0.0.0.0/0"]\n}', '"0.0.0.0/0"', "info"),
    ],
    fixed: { "narrow-to-vpc": { "main.tf": "cidr_blocks       = [module.vpc.vpc_cidr_block]" } },
  },
  "leaves the nodes' group alone": [...cluster, rule("node_security_group_id", '["0.0.0.0/0"]')],
  "leaves the public endpoint's ranges alone": eksModule(
    "20.37.2",
    'cluster_endpoint_public_access_cidrs = ["0.0.0.0/0"]',
  ),
  "reads the arguments of v17": {
    files: [
      vpcModule(),
      marking(
        eksModule(
          "17.24.0",
          'cluster_create_endpoint_private_access_sg_rule = true\n\ncluster_endpoint_private_access_cidrs = ["0.0.0.0/0"]',
        ),
        '"0.0.0.0/0"',
        "info",
      ),
    ],
    fixed: { "narrow-to-vpc": { "eks.tf": /cidrs = \[module.vpc.vpc_cidr_block\]/ } },
  },
  "reads a named rule of the security-group module": {
    files: [
      vpcModule(),
      eksModule("21.19.0", "additional_security_group_ids = [module.extra.security_group_id]"),
      marking(
        securityGroupModule('ingress_rules       = ["https-443-tcp"]\ningress_cidr_blocks = ["0.0.0.0/0"]'),
        '"0.0.0.0/0"',
        "info",
      ),
    ],
    fixed: { "narrow-to-vpc": { "extra.tf": "ingress_cidr_blocks = [module.vpc.vpc_cidr_block]" } },
  },
});
