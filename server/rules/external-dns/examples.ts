/** A call of the lablabs module for the rules' examples. */
export function exampleCall(version: string, rest = ""): string {
  return `
  module "external_dns" {
    source  = "lablabs/eks-external-dns/aws"
    version = "${version}"

    cluster_identity_oidc_issuer     = var.issuer
    cluster_identity_oidc_issuer_arn = var.issuer_arn${rest}
  }
`;
}
