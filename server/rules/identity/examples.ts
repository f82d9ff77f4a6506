/** A cluster for the rules' examples, with further add-ons and further arguments. */
export function exampleCluster(addons = "", rest = ""): string {
  return `
  module "eks" {
    source  = "terraform-aws-modules/eks/aws"
    version = "~> 21.19"

    name                                     = "books"
    endpoint_public_access                   = true
    enable_cluster_creator_admin_permissions = true

    addons = {
      vpc-cni = {
        before_compute = true
      }${addons}
    }

    eks_managed_node_groups = {
      main = {}
    }${rest}
  }
`;
}

/** A role of the iam module with one policy flag, for one `namespace:name`. */
export function exampleRole(flag: string, account: string): string {
  return `
  module "role" {
    source  = "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts"
    version = "~> 6.5"

    ${flag} = true

    oidc_providers = {
      books = {
        provider_arn               = module.eks.oidc_provider_arn
        namespace_service_accounts = ["${account}"]
      }
    }
  }
`;
}

/** The load balancer controller's chart, with the role of `exampleRole` or with none. */
export function exampleController(roleArn?: string): string {
  const account = `
      serviceAccount = {
        annotations = { "eks.amazonaws.com/role-arn" = ${roleArn ?? ""} }
      }`;
  return `
  resource "helm_release" "controller" {
    name       = "aws-load-balancer-controller"
    namespace  = "kube-system"
    repository = "https://aws.github.io/eks-charts"
    chart      = "aws-load-balancer-controller"
    version    = "1.13.4"

    values = [yamlencode({
      clusterName = module.eks.cluster_name
      vpcId       = var.vpc_id${roleArn === undefined ? "" : account}
    })]
  }
`;
}

/** A Pod Identity association in the namespace `books`. */
export const EXAMPLE_ASSOCIATION = `
  resource "aws_eks_pod_identity_association" "catalogue" {
    cluster_name    = module.eks.cluster_name
    namespace       = "books"
    service_account = "catalogue"
    role_arn        = var.role_arn
  }
`;

export const EXAMPLE_AGENT = "\n      eks-pod-identity-agent = {\n        before_compute = true\n      }";
