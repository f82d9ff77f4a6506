/** A port of a pod that the API server itself connects to: an admission webhook or an aggregated API. */
export interface Webhook {
  readonly component: string;
  /** Chart versions, from the first up to but not including the second. */
  readonly since?: string;
  readonly before?: string;
  readonly port: number;
  /** The chart value that moves the port. */
  readonly portValue?: readonly string[];
  /** The chart value that switches it off, and its default. */
  readonly switch?: { readonly path: readonly string[]; readonly isOn: boolean };
  /** The API server carries on without an answer, so nothing fails aloud. */
  readonly failsOpen?: true;
  /** What breaks, as the end of a sentence. */
  readonly effect: string;
  /** The last two labels of the names that error texts give it. */
  readonly domains: readonly string[];
}

const on = (...path: string[]): Webhook["switch"] => ({ path, isOn: true });
const NO_METRICS = { effect: "`kubectl top` and autoscaling get no metrics", domains: ["k8s.io"] };
const KARPENTER = {
  component: "karpenter",
  port: 8443,
  portValue: ["webhook", "port"],
  effect: "its node pools and node classes cannot be created",
  domains: ["karpenter.sh", "k8s.aws"],
};

/** Each minor from 0.33 came with the webhook off, and a patch release turned it on to convert objects to `v1`. */
function karpenterMinor(since: string, onFrom: string, before: string): Webhook[] {
  return [
    { ...KARPENTER, since, before: onFrom, switch: { path: ["webhook", "enabled"], isOn: false } },
    { ...KARPENTER, since: onFrom, before, switch: on("webhook", "enabled") },
  ];
}

const METRICS_SERVER = {
  component: "metrics-server",
  portValue: ["containerPort"],
  ...NO_METRICS,
};
const KEDA_METRICS = {
  component: "keda",
  port: 6443,
  portValue: ["service", "portHttpsTarget"],
  effect: "its scalers get no metrics",
  domains: ["k8s.io"],
};
const OPENTELEMETRY = {
  component: "opentelemetry-operator",
  port: 9443,
  portValue: ["manager", "ports", "webhookPort"],
  effect: "creating a collector or an Instrumentation times out",
  domains: ["kb.io"],
};

/** Each row is from the `values.yaml` of that component's own chart. The add-on's port is from the EKS module's rules. */
export const WEBHOOKS: readonly Webhook[] = [
  {
    component: "aws-load-balancer-controller",
    port: 9443,
    portValue: ["webhookBindPort"],
    effect: "creating an Ingress times out",
    domains: ["k8s.aws"],
  },
  {
    component: "cert-manager",
    since: "1.5.0",
    port: 10250,
    portValue: ["webhook", "securePort"],
    effect: "creating a Certificate or an Issuer times out",
    domains: ["cert-manager.io"],
  },
  { ...METRICS_SERVER, since: "3.5.0", before: "3.10.0", port: 4443 },
  { ...METRICS_SERVER, since: "3.10.0", port: 10250 },
  { ...KARPENTER, since: "0.16.0", before: "0.32.0" },
  { ...KARPENTER, since: "0.32.0", before: "0.33.0", switch: on("webhook", "enabled") },
  ...karpenterMinor("0.33.0", "0.33.8", "0.34.0"),
  ...karpenterMinor("0.34.0", "0.34.9", "0.35.0"),
  ...karpenterMinor("0.35.0", "0.35.8", "0.36.0"),
  ...karpenterMinor("0.36.0", "0.36.5", "0.37.0"),
  ...karpenterMinor("0.37.0", "0.37.3", "1.1.0"),
  { component: "istiod", port: 15017, effect: "pods that need a sidecar cannot be created", domains: ["istio.io"] },
  {
    component: "ingress-nginx",
    port: 8443,
    portValue: ["controller", "admissionWebhooks", "port"],
    switch: on("controller", "admissionWebhooks", "enabled"),
    effect: "creating an Ingress times out",
    domains: ["kubernetes.io"],
  },
  {
    component: "kyverno",
    port: 9443,
    portValue: ["admissionController", "webhookServer", "port"],
    effect: "requests that its policies cover time out",
    domains: ["kyverno.svc", "kyverno.svc-fail", "kyverno.svc-ignore"],
  },
  { ...KEDA_METRICS, before: "2.20.0" },
  { ...KEDA_METRICS, since: "2.20.0", switch: on("metricsServer", "enabled") },
  {
    component: "keda",
    since: "2.10.0",
    port: 9443,
    portValue: ["webhooks", "port"],
    switch: on("webhooks", "enabled"),
    failsOpen: true,
    effect: "its objects go unvalidated",
    domains: ["keda.sh"],
  },
  {
    component: "external-secrets",
    since: "0.5.2",
    port: 10250,
    portValue: ["webhook", "port"],
    switch: on("webhook", "create"),
    effect: "creating an ExternalSecret times out",
    domains: ["external-secrets.io"],
  },
  {
    component: "kube-prometheus-stack",
    since: "13.4.0",
    port: 10250,
    portValue: ["prometheusOperator", "tls", "internalPort"],
    switch: on("prometheusOperator", "admissionWebhooks", "enabled"),
    failsOpen: true,
    effect: "creating a PrometheusRule stalls",
    domains: ["coreos.com"],
  },
  {
    component: "prometheus-adapter",
    port: 6443,
    portValue: ["listenPort"],
    effect: "autoscaling gets no custom metrics",
    domains: ["k8s.io"],
  },
  {
    component: "vault",
    since: "0.3.0",
    port: 8080,
    portValue: ["injector", "port"],
    switch: on("injector", "enabled"),
    failsOpen: true,
    effect: "pods start without their secrets",
    domains: ["hashicorp.com"],
  },
  {
    component: "gatekeeper",
    port: 8443,
    portValue: ["controllerManager", "port"],
    failsOpen: true,
    effect: "no policy is enforced",
    domains: ["gatekeeper.sh"],
  },
  { ...OPENTELEMETRY, before: "0.14.0", switch: on("admissionWebhooks", "enabled") },
  { ...OPENTELEMETRY, since: "0.14.0", switch: on("admissionWebhooks", "create") },
  {
    component: "vpa",
    since: "2.0.0",
    port: 8000,
    portValue: ["admissionController", "httpPort"],
    switch: on("admissionController", "enabled"),
    failsOpen: true,
    effect: "pods start without the requests that it recommends",
    domains: ["k8s.io"],
  },
];

/** EKS add-ons that listen elsewhere than their chart. */
export const ADDON_WEBHOOKS: readonly Webhook[] = [{ ...METRICS_SERVER, port: 10251 }];
