/** A cluster, and whatever follows it. */
export const withCluster = (rest: string): string => `
  module "eks" {
    source  = "terraform-aws-modules/eks/aws"
    version = "~> 21.0"

    name                   = "books"
    endpoint_public_access = true

    enable_cluster_creator_admin_permissions = true
  }
${rest}`;

export const KUBERNETES_PROVIDER = `
  provider "kubernetes" {
    host                   = module.eks.cluster_endpoint
    cluster_ca_certificate = base64decode(module.eks.cluster_certificate_authority_data)

    exec {
      api_version = "client.authentication.k8s.io/v1beta1"
      command     = "aws"
      args        = ["eks", "get-token", "--cluster-name", module.eks.cluster_name]
    }
  }
`;

export const NAMESPACE = `
  resource "kubernetes_namespace_v1" "books" {
    metadata {
      name = "books"
    }
  }
`;

export const eksCall = (version: string, argument: string): string => `
  module "eks" {
    source  = "terraform-aws-modules/eks/aws"
    version = "${version}"

    ${argument} = "books"
  }
`;
