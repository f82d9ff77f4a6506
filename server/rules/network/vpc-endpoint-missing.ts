import { listOf } from "../../common/wording";
import { componentFacts, ROLE_ANNOTATION } from "../../facts/components";
import { clustersOf } from "../../model/clusters/clusters";
import { nodeGroupsOf } from "../../model/clusters/node-groups";
import type { Install } from "../../model/installs/install";
import { installsOn } from "../../model/installs/installs";
import { hasEndpoint } from "../../model/network/endpoints";
import { defaultRouteOf } from "../../model/network/routes";
import { subnetsNamedBy, vpcOf } from "../../model/network/subnets";
import { eksExample } from "../examples";
import { defineRule } from "../rule";
import { PRIVATE_SUBNETS, vpcExample } from "./examples";

const withEndpoints = (
  more: string,
): string => `${vpcExample(`${PRIVATE_SUBNETS}\n\n    private_subnet_tags = { "kubernetes.io/role/internal-elb" = 1 }`)}${eksExample(
  21,
  `
    kubernetes_version = "1.35"

    vpc_id     = module.vpc.vpc_id
    subnet_ids = module.vpc.private_subnets

    addons = {
      coredns                = {}
      kube-proxy             = {}
      vpc-cni                = { before_compute = true }
      eks-pod-identity-agent = {}
    }

    eks_managed_node_groups = { main = {} }`,
)}
  resource "aws_vpc_endpoint" "aws" {
    for_each = toset(["ec2", "ecr.api", "ecr.dkr", "s3"${more}])

    vpc_id              = module.vpc.vpc_id
    service_name        = "com.amazonaws.eu-north-1.\${each.key}"
    vpc_endpoint_type   = each.key == "s3" ? "Gateway" : "Interface"
    private_dns_enabled = each.key != "s3"
    route_table_ids     = each.key == "s3" ? module.vpc.private_route_table_ids : null
    subnet_ids          = each.key == "s3" ? null : module.vpc.private_subnets
    security_group_ids  = each.key == "s3" ? null : [module.eks.node_security_group_id]
  }
`;

export const vpcEndpointMissing = defineRule({
  id: "vpc-endpoint-missing",
  severity: "warning",
  page: () => ({
    summary: "In a cluster with no route out, a component calls an AWS service that has no VPC endpoint.",
    why: `The nodes join with four endpoints, but pods need more: \`sts\` for IRSA, \`eks-auth\` for Pod Identity, and each
      controller its own service. Without one, the calls time out.`,
    exceptions: `Silent when any node has a default route, and until the VPC has the endpoints that nodes need. Suppress it if
      the pods use a proxy, or another root adds the endpoint.`,
    symptoms: [
      {
        example: 'Post "https://sts.eu-west-1.amazonaws.com/": dial tcp 54.239.32.126:443: i/o timeout',
        pattern:
          /https:\/\/(?<service>[a-z-]+)\.[\w-]+\.(amazonaws\.com|api\.aws)\S* dial tcp [\d.]+:443: i\/o timeout/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "Check that the endpoint has private DNS on, and that its security group admits the nodes on 443.",
    examples: { bad: withEndpoints(""), good: withEndpoints(', "eks-auth"') },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/private-clusters.html"],
  }),
  fixes: {},

  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      const vpc = vpcOf(cluster);
      const subnets = nodeGroupsOf(cluster).flatMap(({ subnetIds }) => subnetsNamedBy(stack, subnetIds));
      const isIsolated = subnets.items.length > 0 && subnets.every((subnet) => defaultRouteOf(subnet) === "none");
      if (!vpc || !isIsolated || !hasEndpoint(vpc, "ecr.dkr")) continue;
      for (const install of installsOn(cluster)) {
        const missing = servicesCalledBy(install).filter((service) => hasEndpoint(vpc, service) === false);
        if (missing.length === 0) continue;
        yield {
          subject: install,
          at: install.place,
          message: `${install.label} calls ${listOf(missing)}, to which ${vpc.label} has neither a route nor a VPC endpoint, so those calls will time out.`,
          about: { service: missing },
        };
      }
    }
  },
});

function servicesCalledBy({ component, addon, values }: Install): string[] {
  const facts = componentFacts(component);
  const role =
    addon?.setting("service_account_role_arn") ??
    values.get(...(facts?.account?.path ?? ["serviceAccount"]), "annotations", ROLE_ANNOTATION);
  return [...(role.isSet ? ["sts"] : []), ...(facts?.endpoints ?? [])];
}
