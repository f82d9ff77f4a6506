/** Where a chart's values describe its service account, and what it calls one that they do not name. */
export interface AccountNaming {
  readonly path: readonly string[];
  /** A fixed name. With none, it is the release's full name. */
  readonly name?: string;
  /** What the full name is built from, where that is not the chart's name. */
  readonly stem?: string;
}

export interface Component {
  /** Other names under which a chart, an add-on, an image or a module installs it. */
  readonly aliases?: readonly string[];
  /** Matches the address, or the usual local name, of the repository of its makers' chart. */
  readonly repository: RegExp;
  readonly account?: AccountNaming;
  /** Where its EKS add-on runs. */
  readonly addonNamespace?: string;
  /** With default values, it creates a Service. */
  readonly hasService?: true;
  /** The value that leaves that Service out when it is false. */
  readonly serviceSwitch?: readonly string[];
}

export const LB_CONTROLLER = "aws-load-balancer-controller";
export const EXTERNAL_DNS = "external-dns";
export const ROLE_ANNOTATION = "eks.amazonaws.com/role-arn";

/** The first chart of the load balancer controller with a webhook for Services. Source: its `webhook.yaml` by tag. */
export const SERVICE_WEBHOOK_FROM = "1.5.0";

const FULL_NAME: AccountNaming = { path: ["serviceAccount"] };
const EKS_CHARTS = /aws\.github\.io\/eks-charts|github\.com\/aws\/eks-charts|^(eks|eks-charts|aws)$/;

/** Sources: each chart's `values.yaml` and `templates/`, and the list of add-ons in the EKS user guide. */
const COMPONENTS: Readonly<Record<string, Component>> = {
  [LB_CONTROLLER]: {
    aliases: ["load-balancer-controller", "lb-controller", "alb-controller"],
    repository: new RegExp(`${EKS_CHARTS.source}|kubernetes-sigs/aws-load-balancer-controller`),
    account: FULL_NAME,
  },
  [EXTERNAL_DNS]: {
    aliases: ["externaldns"],
    repository: /kubernetes-sigs(\.github\.io)?\/external-dns|^external-dns$/,
    account: FULL_NAME,
    addonNamespace: "external-dns",
    hasService: true,
    serviceSwitch: ["service", "enabled"],
  },
  "aws-ebs-csi-driver": {
    aliases: ["ebs-csi-driver", "ebs-csi"],
    repository: /kubernetes-sigs(\.github\.io)?\/aws-ebs-csi-driver|^aws-ebs-csi-driver$/,
    account: { path: ["controller", "serviceAccount"], name: "ebs-csi-controller-sa" },
    addonNamespace: "kube-system",
  },
  "aws-efs-csi-driver": {
    aliases: ["efs-csi-driver", "efs-csi"],
    repository: /kubernetes-sigs(\.github\.io)?\/aws-efs-csi-driver|^aws-efs-csi-driver$/,
    account: { path: ["controller", "serviceAccount"], name: "efs-csi-controller-sa" },
    addonNamespace: "kube-system",
  },
  "aws-mountpoint-s3-csi-driver": {
    repository: /awslabs(\.github\.io)?\/mountpoint-s3-csi-driver/,
    account: { path: ["node", "serviceAccount"], name: "s3-csi-driver-sa" },
    addonNamespace: "kube-system",
  },
  "amazon-cloudwatch-observability": {
    repository: /aws-observability/,
    account: { path: ["agent", "serviceAccount"], name: "cloudwatch-agent" },
    addonNamespace: "amazon-cloudwatch",
  },
  "aws-for-fluent-bit": { repository: EKS_CHARTS, account: FULL_NAME },
  "aws-cloudwatch-metrics": { repository: EKS_CHARTS, account: FULL_NAME },
  "vpc-cni": {
    aliases: ["aws-vpc-cni"],
    repository: EKS_CHARTS,
    account: { path: ["serviceAccount"], name: "aws-node" },
    addonNamespace: "kube-system",
  },
  "eks-pod-identity-agent": { aliases: ["pod-identity-agent"], repository: /aws\/eks-pod-identity-agent/ },
  karpenter: {
    repository: /public\.ecr\.aws\/karpenter|charts\.karpenter\.sh|^karpenter$/,
    account: FULL_NAME,
    hasService: true,
  },
  "cluster-autoscaler": {
    repository: /kubernetes(\.github\.io)?\/autoscaler|^autoscaler$/,
    account: { path: ["rbac", "serviceAccount"], stem: "aws-cluster-autoscaler" },
    hasService: true,
    serviceSwitch: ["service", "create"],
  },
  "cert-manager": {
    repository: /jetstack|cert-manager\.io/,
    account: FULL_NAME,
    addonNamespace: "cert-manager",
    hasService: true,
  },
  "external-secrets": { repository: /external-secrets/, account: FULL_NAME, hasService: true },
  "metrics-server": {
    repository: /kubernetes-sigs(\.github\.io)?\/metrics-server|^metrics-server$/,
    account: FULL_NAME,
    addonNamespace: "kube-system",
    hasService: true,
  },
  "ingress-nginx": { repository: /kubernetes(\.github\.io)?\/ingress-nginx|^ingress-nginx$/, hasService: true },
  istiod: { repository: /istio/, hasService: true },
  cilium: { repository: /cilium/ },
  calico: { aliases: ["tigera-operator", "aws-calico"], repository: /tigera|projectcalico/ },
  "argo-cd": { repository: /argoproj|^argo$/, hasService: true },
  kyverno: { repository: /kyverno/, hasService: true },
  keda: { repository: /kedacore/, hasService: true },
  "kube-prometheus-stack": { repository: /prometheus-community/, hasService: true },
  prometheus: { repository: /prometheus-community/, hasService: true },
  "prometheus-adapter": { repository: /prometheus-community/, hasService: true },
  grafana: { repository: /grafana/, hasService: true },
  vault: { repository: /hashicorp/, hasService: true },
  gatekeeper: { repository: /open-policy-agent|^gatekeeper$/, hasService: true },
  "opentelemetry-operator": { repository: /open-telemetry/, hasService: true },
  vpa: { repository: /fairwinds/ },
};

/** Charts of servers, which come with a Service whoever publishes them. */
const SERVERS = new Set(
  `argo-workflows elasticsearch harbor jenkins kafka keycloak kibana kong kube-state-metrics kubernetes-dashboard loki
  loki-stack mariadb minio mongodb mysql nginx nginx-ingress postgresql rabbitmq redis tempo traefik wordpress`.split(
    /\s+/,
  ),
);

export function hasService(component: string): boolean {
  return SERVERS.has(component) || componentFacts(component)?.hasService === true;
}

/** Whether it exists to call AWS. Such a program names no other cloud's accounts, and expands no `${name}` in its settings. */
export function isAwsController(component: string | undefined): boolean {
  return /^(aws-.*-(controller|driver)|external-dns|karpenter|cluster-autoscaler|vpc-cni)$/.test(component ?? "");
}

export function componentFacts(component: string): Component | undefined {
  return Object.hasOwn(COMPONENTS, component) ? COMPONENTS[component] : undefined;
}

/** The one name for what a chart or an add-on of this name installs. */
export function componentOf(name: string): string {
  return Object.entries(COMPONENTS).find(([, { aliases }]) => aliases?.includes(name))?.[0] ?? name;
}

/** The components whose name stands, as whole words, in a module's source, a file's name or a command. */
export function componentsNamedIn(text: string): string[] {
  const words = `-${text.toLowerCase().replace(/[^a-z\d]+/g, "-")}-`;
  return Object.entries(COMPONENTS).flatMap(([component, { aliases = [] }]) =>
    [component, ...aliases].some((name) => words.includes(`-${name}-`)) ? [component] : [],
  );
}
