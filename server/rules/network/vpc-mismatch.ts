import { assign, referTo } from "../../fixes/write";
import { clustersOf } from "../../model/clusters/clusters";
import { straysOf } from "../../model/network/strays";
import { defineRule } from "../rule";
import { PRIVATE_SUBNETS, vpcExample } from "./examples";

const grouped = (
  more: string,
): string => `${vpcExample(`${PRIVATE_SUBNETS}\n\n    private_subnet_tags = { "kubernetes.io/role/internal-elb" = 1 }`)}
  resource "aws_security_group" "api" {
    name = "api"${more}
  }

  resource "aws_eks_cluster" "books" {
    name     = "books"
    role_arn = var.role_arn

    vpc_config {
      subnet_ids         = module.vpc.private_subnets
      security_group_ids = [aws_security_group.api.id]
    }
  }
`;

export const vpcMismatch = defineRule({
  id: "vpc-mismatch",
  severity: "error",
  page: () => ({
    summary: "A cluster or its nodes use a security group or subnets of another VPC.",
    why: "All of them must lie in one VPC. A security group with no `vpc_id` is made in the account's default one.",
    exceptions: "Silent unless the files make the cluster's VPC.",
    symptoms: [],
    examples: { bad: grouped(""), good: grouped("\n\n    vpc_id = module.vpc.vpc_id") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/network-reqs.html"],
  }),
  fixes: {
    "use-cluster-vpc": {
      safety: "unsafe",
      description: "Makes the security group in the cluster's VPC, which replaces it.",
    },
  },

  check: (stack) =>
    clustersOf(stack).flatMap((cluster) =>
      straysOf(cluster).map(({ subject, field, what, vpc, home }) => ({
        subject,
        at: field.keyPlace,
        message: `AWS will refuse ${what} for ${cluster.label}, which is in ${home.label} and not in ${vpc?.label ?? "the default VPC"}.`,
        fixes() {
          const module = field.name === "vpc_id" ? subject.declaration?.module : undefined;
          const id = module && referTo(home.declaration, [home.call ? "vpc_id" : "id"], module);
          return [
            { id: "use-cluster-vpc" as const, title: `Make it in ${home.label}`, patch: id && assign(field, id) },
          ];
        },
      })),
    ),
});
