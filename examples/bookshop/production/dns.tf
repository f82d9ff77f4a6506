# Records of the shop, in the public zone.
resource "helm_release" "public_dns" {
  name             = "external-dns"
  namespace        = "public-dns"
  create_namespace = true
  repository       = "https://kubernetes-sigs.github.io/external-dns"
  chart            = "external-dns"
  version          = "1.19.0"

  values = [file("${path.module}/values/external-dns.yaml")]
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
