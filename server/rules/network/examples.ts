/** A call of the vpc module. */
export function vpcExample(subnets: string, zones = '"eu-north-1a", "eu-north-1b"'): string {
  return `
  module "vpc" {
    source  = "terraform-aws-modules/vpc/aws"
    version = "~> 6.0"

    cidr = "10.0.0.0/16"
    azs  = [${zones}]

    ${subnets}
  }
`;
}

export const PUBLIC_SUBNETS = 'public_subnets = ["10.0.0.0/24", "10.0.1.0/24"]';
export const PRIVATE_SUBNETS = 'private_subnets = ["10.0.16.0/20", "10.0.32.0/20"]';

export function clusterIn(tier: "public" | "private"): string {
  return `
  module "eks" {
    source  = "terraform-aws-modules/eks/aws"
    version = "~> 21.0"

    name       = "books"
    vpc_id     = module.vpc.vpc_id
    subnet_ids = module.vpc.${tier}_subnets
  }
`;
}

export function nodesIn(tier: "public" | "private"): string {
  return `
  resource "aws_eks_node_group" "main" {
    cluster_name  = var.cluster_name
    node_role_arn = var.node_role_arn
    subnet_ids    = module.vpc.${tier}_subnets
  }
`;
}
