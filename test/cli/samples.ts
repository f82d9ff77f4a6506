import { RULES } from "../../server/rules";

export const TAG_RULE = "subnet-missing-elb-tag";
export const ENDPOINT_RULE = "private-endpoint-unreachable";

/** Every other rule is off, so that a new rule changes nothing here. */
const SETTINGS = RULES.map(({ id }) => `  ${id}: ${id === TAG_RULE || id === ENDPOINT_RULE ? "warning" : "off"}\n`);

/** The public subnets lack their tag, which a safe fix adds. */
export const NETWORK = `module "network" {
  source  = "terraform-aws-modules/vpc/aws"
  version = "5.19.0"

  name            = "ledger"
  cidr            = "10.7.0.0/16"
  azs             = ["eu-west-1a", "eu-west-1b"]
  public_subnets  = ["10.7.0.0/24", "10.7.1.0/24"]
  private_subnets = ["10.7.8.0/24", "10.7.9.0/24"]

  private_subnet_tags = {
    "kubernetes.io/role/internal-elb" = "1"
  }
}
`;

/** With a private endpoint nothing can reach the cluster, and the fix for that is unsafe. */
export const cluster = ({ isPublic }) => `module "cluster" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.33.1"

  cluster_name = "ledger"
  vpc_id       = module.network.vpc_id
  subnet_ids   = module.network.private_subnets

  cluster_endpoint_public_access = ${isPublic}
}

provider "helm" {
  kubernetes {
    host = module.cluster.cluster_endpoint
  }
}

resource "helm_release" "balancer" {
  name       = "balancer"
  repository = "https://aws.github.io/eks-charts"
  chart      = "aws-load-balancer-controller"
  version    = "1.7.2"

  set {
    name  = "clusterName"
    value = module.cluster.cluster_name
  }
}
`;

/** A root with one warning. */
export const untagged = (prefix = "") => ({
  ".eks-preflight.yaml": `rules:\n${SETTINGS.join("")}`,
  [`${prefix}network.tf`]: NETWORK,
  [`${prefix}cluster.tf`]: cluster({ isPublic: true }),
});

/** A root with a safe fix in one file and an unsafe one in another. */
export const twoFaults = (prefix = "") => ({
  ...untagged(prefix),
  [`${prefix}cluster.tf`]: cluster({ isPublic: false }),
});

/** Its only fault is that the first plan fails. */
export const FIRST_APPLY = `provider "aws" {}

module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.37.2"

  cluster_name                   = "ledger"
  cluster_endpoint_public_access = true
}

data "aws_eks_cluster" "ledger" {
  name = module.eks.cluster_name
}
`;

export const CLEAN = 'locals {\n  team = "ledger"\n}\n';
export const BROKEN = "locals {\n  before = 1\n  team = = 2\n  after = 3\n}\n";

export const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);
