import { narrowToVpc } from "../../fixes/network/security-groups";
import { clustersOf } from "../../model/clusters/clusters";
import { apiRulesOf } from "../../model/network/reachability";
import { defineRule } from "../rule";

const admitting = (range: string): string => `
  module "eks" {
    source  = "terraform-aws-modules/eks/aws"
    version = "~> 21.0"

    name       = "books"
    vpc_id     = var.vpc_id
    subnet_ids = var.subnet_ids

    security_group_additional_rules = {
      api = {
        from_port   = 443
        to_port     = 443
        cidr_blocks = ["${range}"]
      }
    }
  }
`;

export const apiRuleTooWide = defineRule({
  id: "api-rule-too-wide",
  severity: "info",
  page: () => ({
    summary: "A security group of the control plane admits port 443 from every address.",
    why: `Nothing fails: this is the usual copied cure for a timeout on the private endpoint. It admits whatever can route to
      the VPC, which includes every peered network.`,
    exceptions: `Silent for egress rules, for the groups of nodes and load balancers, and for the public endpoint's own ranges.
      Suppress it when callers come from ranges that cannot be listed.`,
    symptoms: [],
    examples: { bad: admitting("0.0.0.0/0"), good: admitting("10.0.0.0/16") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/cluster-endpoint.html"],
  }),
  fixes: {
    "narrow-to-vpc": {
      safety: "unsafe",
      description: "Replaces the range with the VPC's own. Callers on a VPN or in a peered VPC may lose access.",
    },
  },
  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      for (const rule of apiRulesOf(cluster)) {
        for (const cidr of rule.cidrs.filter((each) => each.is("0.0.0.0/0") || each.is("::/0"))) {
          const declaration = rule.resource ?? rule.group.declaration;
          yield {
            subject: { ...cluster, declaration },
            at: cidr.place,
            message: `The private API endpoint of ${cluster.label} admits port 443 from every address that can route to its VPC.`,
            related: [{ at: cluster.place, message: "The cluster that this rule opens." }],
            fixes: () => [
              { id: "narrow-to-vpc", title: "Admit only the VPC", patch: narrowToVpc(cluster, declaration, cidr) },
            ],
          };
        }
      }
    }
  },
});
