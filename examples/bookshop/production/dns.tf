# Records of the shop, in the public zone.
resource "helm_release" "public_dns" {
  name             = "external-dns"
  namespace        = "public-dns"
  create_namespace = true
  repository       = "https://kubernetes-sigs.github.io/external-dns"
  chart            = "external-dns"
  version          = "1.19.0"

  values = [templatefile("${path.module}/values/external-dns.yaml", {
    role_arn = module.public_dns_role.iam_role_arn
  })]
}

module "public_dns_role" {
  source  = "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts-eks"
  version = "5.60.0"

  role_name = "${local.name}-public-dns"

  oidc_providers = {
    production = {
      provider_arn               = module.cluster.oidc_provider_arn
      namespace_service_accounts = ["public-dns:external-dns"]
    }
  }
}

# Records of the warehouse's services, in the private zone.
module "private_dns" {
  source  = "lablabs/eks-external-dns/aws"
  version = "2.0.1"

  cluster_identity_oidc_issuer     = module.cluster.cluster_oidc_issuer_url
  cluster_identity_oidc_issuer_arn = module.cluster.oidc_provider_arn

  helm_release_name = "private-dns"

  values = yamlencode({
    txtOwnerId    = "${local.name}-private"
    domainFilters = ["warehouse.internal"]
  })
}
