import { publicNodesNoPublicIp } from "../../../server/rules/network/public-nodes-no-public-ip";
import { testRule } from "../../support/rules";
import { marking, RAW_NETWORK, vpcModule } from "../../support/terraform-texts";

const nodesIn = (subnets, more = "") => `resource "aws_eks_node_group" "a" {\n  subnet_ids = ${subnets}\n${more}}`;

testRule(publicNodesNoPublicIp, {
  "reports plain subnets, and fixes all of their instances at once": {
    files: [RAW_NETWORK, marking(nodesIn("values(aws_subnet.public)[*].id"), "subnet_ids", "error")],
    fixed: { "map-public-ip": { "vpc.tf": /map_public_ip_on_launch = true/ } },
  },
  "accepts the default of the vpc module's v3": [
    { "vpc.tf": vpcModule()["vpc.tf"].replace("5.21.0", "3.19.0") },
    nodesIn("module.vpc.public_subnets"),
  ],
  "accepts an address from the launch template": [
    vpcModule(),
    nodesIn("module.vpc.public_subnets", "  launch_template {\n    id = aws_launch_template.a.id\n  }\n"),
    'resource "aws_launch_template" "a" {\n  network_interfaces {\n    associate_public_ip_address = true\n  }\n}',
  ],
  "accepts private subnets": [vpcModule(), nodesIn("module.vpc.private_subnets")],
});
