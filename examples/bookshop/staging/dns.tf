module "external_dns" {
  source  = "lablabs/eks-external-dns/aws"
  version = "1.2.0"

  cluster_identity_oidc_issuer     = module.cluster.cluster_oidc_issuer_url
  cluster_identity_oidc_issuer_arn = module.cluster.oidc_provider_arn

  settings = {
    txtOwnerId = local.name
  }

  depends_on = [helm_release.ingress]
}
