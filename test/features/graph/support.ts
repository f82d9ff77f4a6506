export const NETWORK = `
module "vpc" {
  source  = "terraform-aws-modules/vpc/aws"
  version = "5.21.0"

  cidr               = "10.0.0.0/16"
  azs                = ["eu-west-1a", "eu-west-1b"]
  public_subnets     = ["10.0.0.0/24", "10.0.1.0/24"]
  private_subnets    = ["10.0.2.0/24", "10.0.3.0/24"]
  enable_nat_gateway = true

  public_subnet_tags  = { "kubernetes.io/role/elb" = "1", Owner = "platform" }
  private_subnet_tags = { "kubernetes.io/role/internal-elb" = "1" }
}
`;

export const cluster = (settings = "", groups = "{ web = {} }") => `
module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.37.2"

  cluster_name = "shop"
  vpc_id       = module.vpc.vpc_id
  subnet_ids   = module.vpc.private_subnets

  cluster_endpoint_public_access           = true
  enable_cluster_creator_admin_permissions = true

  eks_managed_node_groups = ${groups}
  ${settings}
}
`;

export const controller = (roleArn = "module.role.iam_role_arn", trusted = "kube-system:lb") => `
module "role" {
  source  = "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts-eks"
  version = "5.60.0"

  attach_load_balancer_controller_policy = true
  oidc_providers = {
    shop = { provider_arn = module.eks.oidc_provider_arn, namespace_service_accounts = ["${trusted}"] }
  }
}

resource "helm_release" "lb" {
  name       = "lb"
  namespace  = "kube-system"
  repository = "https://aws.github.io/eks-charts"
  chart      = "aws-load-balancer-controller"
  version    = "1.11.0"
  values = [yamlencode({
    clusterName    = "shop"
    vpcId          = module.vpc.vpc_id
    region         = "eu-west-1"
    serviceAccount = { name = "lb", annotations = { "eks.amazonaws.com/role-arn" = ${roleArn} } }
  })]
}
`;

export const ingress = (name, className = "alb") => `---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: ${JSON.stringify(name)}
spec:
  ingressClassName: ${className}
`;
