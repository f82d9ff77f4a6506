/** Source: lablabs/terraform-aws-eks-external-dns, `main.tf` and `addon-irsa.tf`, from v1.2.1 to v3.0.0. */
export const LABLABS = {
  defaults: {
    namespace: "kube-system",
    service_account_name: "external-dns",
    helm_release_name: "external-dns",
    helm_chart_name: "external-dns",
    helm_chart_version: "1.15.1",
    helm_repo_url: "https://kubernetes-sigs.github.io/external-dns",
  },
  /** From this release the service account is named after the Helm release. */
  accountFollowsReleaseFrom: "2.0.0",
} as const;
