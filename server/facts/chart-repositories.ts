/** A chart repository that many use. */
export interface ChartRepository {
  readonly address: string;
  /** What its makers' instructions call it in `helm repo add`. */
  readonly alias: string;
  /** Charts that it is known to have. */
  readonly charts: readonly string[];
  /** It has no others. */
  readonly isComplete?: true;
  /** None of the other repositories here has ever had its charts. */
  readonly isOnlyHome?: true;
  /** By a name that people often give, the chart's own. */
  readonly mistakes?: Readonly<Record<string, string>>;
}

export const CHART_REPOSITORIES: readonly ChartRepository[] = [
  {
    address: "https://aws.github.io/eks-charts",
    alias: "eks",
    charts: ["aws-load-balancer-controller", "aws-for-fluent-bit", "aws-cloudwatch-metrics", "aws-vpc-cni"],
    mistakes: {
      "aws-alb-ingress-controller": "aws-load-balancer-controller",
      "aws-lb-controller": "aws-load-balancer-controller",
      "fluent-bit": "aws-for-fluent-bit",
    },
  },
  {
    address: "https://argoproj.github.io/argo-helm",
    alias: "argo",
    charts: ["argo-cd", "argo-rollouts", "argo-workflows", "argocd-apps", "argocd-image-updater"],
    isOnlyHome: true,
    mistakes: { argocd: "argo-cd" },
  },
  {
    address: "https://charts.external-secrets.io",
    alias: "external-secrets",
    charts: ["external-secrets"],
    isOnlyHome: true,
  },
  {
    address: "https://charts.jetstack.io",
    alias: "jetstack",
    charts: ["cert-manager", "trust-manager"],
    isOnlyHome: true,
  },
  {
    address: "https://fluent.github.io/helm-charts",
    alias: "fluent",
    charts: ["fluent-bit", "fluentd"],
    mistakes: { fluentbit: "fluent-bit" },
  },
  {
    address: "https://grafana.github.io/helm-charts",
    alias: "grafana",
    charts: ["grafana", "loki", "promtail", "alloy"],
  },
  {
    address: "https://istio-release.storage.googleapis.com/charts",
    alias: "istio",
    charts: ["base", "istiod", "gateway", "cni", "ztunnel"],
    mistakes: {
      "istio-base": "base",
      "istio-ingress": "gateway",
      "istio-ingressgateway": "gateway",
      "istio-cni": "cni",
    },
  },
  { address: "https://kedacore.github.io/charts", alias: "kedacore", charts: ["keda"], isOnlyHome: true },
  {
    address: "https://kubernetes.github.io/autoscaler",
    alias: "autoscaler",
    charts: ["cluster-autoscaler"],
    isOnlyHome: true,
    mistakes: { autoscaler: "cluster-autoscaler" },
  },
  {
    address: "https://kubernetes.github.io/ingress-nginx",
    alias: "ingress-nginx",
    charts: ["ingress-nginx"],
    isComplete: true,
    isOnlyHome: true,
  },
  ...["aws-ebs-csi-driver", "aws-efs-csi-driver", "aws-fsx-csi-driver", "external-dns", "metrics-server"].map(
    (name) => ({
      address: `https://kubernetes-sigs.github.io/${name}`,
      alias: name,
      charts: [name],
      isComplete: true as const,
      isOnlyHome: true as const,
    }),
  ),
  {
    address: "https://prometheus-community.github.io/helm-charts",
    alias: "prometheus-community",
    charts: ["kube-prometheus-stack", "prometheus", "prometheus-adapter", "kube-state-metrics"],
    isOnlyHome: true,
    mistakes: { "kube-prometheus": "kube-prometheus-stack", "prometheus-stack": "kube-prometheus-stack" },
  },
  {
    address: "https://vmware-tanzu.github.io/helm-charts",
    alias: "vmware-tanzu",
    charts: ["velero"],
    isOnlyHome: true,
  },
];

/** Matches a registry's address that lacks `oci://`. */
export const REGISTRY =
  /^(https:\/\/)?(public\.ecr\.aws|ghcr\.io|registry-1\.docker\.io|\d{12}\.dkr\.ecr\.[\w-]+\.amazonaws\.com)(\/|$)/;

/** The registries whose charts lie directly below the address. */
export const OCI_CHARTS: readonly { readonly address: string; readonly charts: RegExp }[] = [
  { address: "oci://public.ecr.aws/karpenter", charts: /^karpenter(-crd)?$/ },
  { address: "oci://registry-1.docker.io/bitnamicharts", charts: /./ },
  { address: "oci://public.ecr.aws/aws-controllers-k8s", charts: /-chart$/ },
  { address: "oci://quay.io/jetstack/charts", charts: /./ },
];

/** Addresses that no longer answer, and where their charts are archived. Source: Helm's `repo add`, which refuses them. */
export const CLOSED_REPOSITORIES: ReadonlyMap<string, string> = new Map([
  ["kubernetes-charts.storage.googleapis.com", "https://charts.helm.sh/stable"],
  ["kubernetes-charts-incubator.storage.googleapis.com", "https://charts.helm.sh/incubator"],
]);
