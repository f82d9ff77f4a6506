source: https://github.com/prometheus-community/helm-charts/issues/4106
cause: "kube-prometheus-stack keeps its default scheduler and controller-manager monitors, which find no pods on EKS, so KubeSchedulerDown and KubeControllerManagerDown fire without end."
base: [vpc.tf, eks-21.tf, providers.tf]
files:
  main.tf: |
    resource "helm_release" "monitoring" {
      name             = "monitoring"
      repository       = "https://prometheus-community.github.io/helm-charts"
      chart            = "kube-prometheus-stack"
      version          = "79.5.0"
      namespace        = "monitoring"
      create_namespace = true

      values = [file("${path.module}/values/monitoring.yaml")]

      depends_on = [module.eks]
    }
  values/monitoring.yaml: |
    prometheus:
      prometheusSpec:
        retention: 7d
    alertmanager:
      enabled: true
cure:
  - file: values/monitoring.yaml
    append: "kubeControllerManager:\n  enabled: false\nkubeScheduler:\n  enabled: false\nkubeEtcd:\n  enabled: false\n"
missed: "Every default install on EKS has these two alerts and nothing fails, so it is an info."
