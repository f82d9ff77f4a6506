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
