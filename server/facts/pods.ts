import type { Json } from "../common/json";

/** The pods of one of a component's Deployments. */
export interface Pods {
  /** The values that hold their `tolerations` and `nodeSelector`. */
  readonly path: readonly string[];
  /** The keys of the taints that they tolerate by default. */
  readonly tolerates?: readonly string[];
  /** Other values with tolerations that may reach them. */
  readonly shared?: readonly string[];
  /** The value that leaves them out when it is false. */
  readonly switch?: readonly string[];
  /** The value that counts them is `replicaCount` or `replicas`. This is its default, where that is not 1. */
  readonly replicas?: number;
  /** Charts that have these pods. */
  readonly since?: string;
  /** What each requests while the values have none of `resources` and `unless`. */
  readonly requests?: { readonly amounts: Readonly<Record<string, string>>; readonly unless: string };
  /** They run only while this top-level value is absent or has this text. */
  readonly mode?: readonly [key: string, value: string];
  /** From this chart on, no two replicas share a node. */
  readonly onePerNode?: { readonly since: string; readonly replicas: number };
}

export const CRITICAL = "CriticalAddonsOnly";

/** Taints that a daemon takes off once it is ready on the node. */
export const STARTUP_TAINT = /not-?ready|uninitialized|unregistered|startup|readiness/i;

/** The resources that only a device plugin offers, and the names under which that is installed. */
export const DEVICE_PLUGINS: ReadonlyMap<string, RegExp> = new Map([
  ["nvidia.com/gpu", /device[-_]plugin|gpu[-_]operator|nvdp|nvidia-dra/],
  ["amd.com/gpu", /device[-_]plugin|gpu[-_]operator|amd-?gpu/],
  ["aws.amazon.com/neuron", /device[-_]plugin|neuron-helm/],
  ["aws.amazon.com/neuroncore", /device[-_]plugin|neuron-helm/],
]);

/** By component, a DaemonSet that tolerates every taint and so takes a pod's place on each node, and the values that may change that. */
export const DAEMONS: ReadonlyMap<string, readonly string[]> = new Map([
  ["aws-ebs-csi-driver", ["node"]],
  ["aws-efs-csi-driver", ["node"]],
  ["eks-pod-identity-agent", ["affinity", "nodeSelector", "tolerations"]],
  ["kube-prometheus-stack", ["nodeExporter", "prometheus-node-exporter"]],
]);

export interface NodeAgentFacts {
  readonly job: "logs" | "metrics" | "devices";
  readonly charts: readonly string[];
  readonly image: RegExp;
  /** The keys of the taints that the charts tolerate by default. */
  readonly tolerates?: readonly string[];
  /** It matters only on nodes that have this. */
  readonly device?: string;
  readonly needsMetadata?: true;
  /** A directory of the node that it reads, where its container must mount that, while its configuration holds `when`. */
  readonly reads?: { readonly mountPath: string; readonly when: RegExp };
  /** What happens where it does not work. */
  readonly effect: string;
}

/** Source: each chart's `values.yaml`. */
export const NODE_AGENTS: readonly NodeAgentFacts[] = [
  {
    job: "logs",
    charts: ["aws-for-fluent-bit", "fluent-bit"],
    image: /(^|\/)(aws-for-fluent-bit|fluent-bit|fluentd-kubernetes-daemonset)(:|@|$)/,
    reads: { mountPath: "/var/log", when: /^\s*path\s+\/var\/log\/(containers|pods)\//im },
    effect: "it collects no logs",
  },
  {
    job: "metrics",
    charts: ["aws-cloudwatch-metrics"],
    image: /\/cloudwatch-agent(:|@|$)/,
    needsMetadata: true,
    reads: { mountPath: "/rootfs", when: /"kubernetes"\s*:/ },
    effect: "it collects no metrics",
  },
  {
    job: "devices",
    charts: ["nvidia-device-plugin"],
    image: /nvidia\/k8s-device-plugin/,
    tolerates: [CRITICAL, "nvidia.com/gpu"],
    device: "nvidia.com/gpu",
    effect: "no GPU is offered to pods",
  },
];

/** Sections of a chart that may describe a DaemonSet or a hook, whose pods are not missed where no node suits them. */
export const OPTIONAL_PODS =
  /node|daemon|agent|exporter|plugin|fluent|promtail|alloy|beat|vector|collector|csi|cni|cilium|calico|windows|gpu|dcgm|neuron|efa|datadog|falco|termination|test|job|hook|image-?pull/i;

const builtIn = (architectures: string[]): Json[] => [
  { key: "kubernetes.io/arch", operator: "In", values: architectures },
  { key: "karpenter.sh/capacity-type", operator: "In", values: ["on-demand"] },
  { key: "eks.amazonaws.com/instance-category", operator: "In", values: ["c", "m", "r"] },
  { key: "eks.amazonaws.com/instance-generation", operator: "Gt", values: ["4"] },
];

/** Of Auto Mode. Source: "Enable or Disable Built-in NodePools" in the EKS user guide. */
export const BUILT_IN_POOLS: ReadonlyMap<string, { requirements: Json[]; taints: Json[] }> = new Map([
  ["general-purpose", { requirements: builtIn(["amd64"]), taints: [] }],
  ["system", { requirements: builtIn(["amd64", "arm64"]), taints: [{ key: CRITICAL, effect: "NoSchedule" }] }],
]);
