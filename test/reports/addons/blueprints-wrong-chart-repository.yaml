source: https://github.com/aws-ia/terraform-aws-eks-blueprints-addons/pull/265
cause: "The kube_prometheus_stack settings, taken from the module's docs, point at the External Secrets chart repository, which has no such chart."
base: [vpc.tf, eks-20.tf, providers.tf]
files:
  main.tf: |
    module "addons" {
      source  = "aws-ia/eks-blueprints-addons/aws"
      version = "1.22.0"

      cluster_name      = module.eks.cluster_name
      cluster_endpoint  = module.eks.cluster_endpoint
      cluster_version   = module.eks.cluster_version
      oidc_provider_arn = module.eks.oidc_provider_arn

      enable_kube_prometheus_stack = true
      kube_prometheus_stack = {
        namespace     = "monitoring"
        repository    = "https://charts.external-secrets.io"
        chart_version = "79.5.0"
        values        = [file("${path.module}/values/monitoring.yaml")]
      }
    }
  values/monitoring.yaml: |
    kubeControllerManager:
      enabled: false
    kubeScheduler:
      enabled: false
    kubeEtcd:
      enabled: false
cure:
  - {
      file: main.tf,
      from: "https://charts.external-secrets.io",
      to: "https://prometheus-community.github.io/helm-charts",
    }
found: chart-not-found
