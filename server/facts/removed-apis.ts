export interface RemovedApi {
  readonly apiVersion: string;
  /** The first Kubernetes version that no longer serves it. */
  readonly goneIn: string;
  readonly successor?: string;
  /** What else has to change. With none, the successor takes the same fields. */
  readonly caveat?: string;
}

type Row = readonly [goneIn: string, apiVersions: string, kinds: string, successor?: string, caveat?: string];

const FLOW_CONTROL = "flowcontrol.apiserver.k8s.io";
const FLOW_KINDS = "FlowSchema PriorityLevelConfiguration";
const SHARES = "concurrency shares have another name or default";
const NEW_FIELDS = "more fields are required";

/** Source: `deprecation-guide.md` in kubernetes/website. */
const ROWS: readonly Row[] = [
  ["1.32", `${FLOW_CONTROL}/v1beta3`, FLOW_KINDS, `${FLOW_CONTROL}/v1`, SHARES],
  ["1.29", `${FLOW_CONTROL}/v1beta2`, FLOW_KINDS, `${FLOW_CONTROL}/v1`, SHARES],
  ["1.27", "storage.k8s.io/v1beta1", "CSIStorageCapacity", "storage.k8s.io/v1"],
  ["1.26", `${FLOW_CONTROL}/v1beta1`, FLOW_KINDS, `${FLOW_CONTROL}/v1`, SHARES],
  ["1.26", "autoscaling/v2beta2", "HorizontalPodAutoscaler", "autoscaling/v2"],
  ["1.25", "autoscaling/v2beta1", "HorizontalPodAutoscaler", "autoscaling/v2", "metric targets have another shape"],
  ["1.25", "batch/v1beta1", "CronJob", "batch/v1"],
  ["1.25", "node.k8s.io/v1beta1", "RuntimeClass", "node.k8s.io/v1"],
  ["1.25", "discovery.k8s.io/v1beta1", "EndpointSlice", "discovery.k8s.io/v1", "topology has other fields"],
  ["1.25", "policy/v1beta1", "PodDisruptionBudget", "policy/v1"],
  ["1.25", "policy/v1beta1", "PodSecurityPolicy"],
  [
    "1.22",
    "extensions/v1beta1 networking.k8s.io/v1beta1",
    "Ingress",
    "networking.k8s.io/v1",
    "backends have another shape and pathType is required",
  ],
  ["1.22", "networking.k8s.io/v1beta1", "IngressClass", "networking.k8s.io/v1"],
  [
    "1.22",
    "rbac.authorization.k8s.io/v1beta1",
    "Role RoleBinding ClusterRole ClusterRoleBinding",
    "rbac.authorization.k8s.io/v1",
  ],
  ["1.22", "scheduling.k8s.io/v1beta1", "PriorityClass", "scheduling.k8s.io/v1"],
  ["1.22", "coordination.k8s.io/v1beta1", "Lease", "coordination.k8s.io/v1"],
  ["1.22", "apiregistration.k8s.io/v1beta1", "APIService", "apiregistration.k8s.io/v1"],
  ["1.22", "storage.k8s.io/v1beta1", "StorageClass CSIDriver CSINode VolumeAttachment", "storage.k8s.io/v1"],
  ["1.22", "apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", "apiextensions.k8s.io/v1", NEW_FIELDS],
  ["1.22", "certificates.k8s.io/v1beta1", "CertificateSigningRequest", "certificates.k8s.io/v1", NEW_FIELDS],
  [
    "1.22",
    "admissionregistration.k8s.io/v1beta1",
    "MutatingWebhookConfiguration ValidatingWebhookConfiguration",
    "admissionregistration.k8s.io/v1",
    NEW_FIELDS,
  ],
  [
    "1.16",
    "extensions/v1beta1 apps/v1beta1 apps/v1beta2",
    "Deployment DaemonSet StatefulSet ReplicaSet",
    "apps/v1",
    "a selector is required",
  ],
  ["1.16", "extensions/v1beta1", "NetworkPolicy", "networking.k8s.io/v1"],
  ["1.16", "extensions/v1beta1", "PodSecurityPolicy"],
];

export interface TypedApi {
  readonly apiVersion: string;
  /** The resource type that uses the API's successor. */
  readonly successor?: string;
}

/** Resources that always call a beta API. Source: `kubernetes/resource_*.go` in hashicorp/terraform-provider-kubernetes. */
export const TYPED_APIS: Readonly<Record<string, TypedApi>> = {
  kubernetes_ingress: { apiVersion: "extensions/v1beta1", successor: "kubernetes_ingress_v1" },
  kubernetes_cron_job: { apiVersion: "batch/v1beta1", successor: "kubernetes_cron_job_v1" },
  kubernetes_pod_disruption_budget: { apiVersion: "policy/v1beta1", successor: "kubernetes_pod_disruption_budget_v1" },
  kubernetes_csi_driver: { apiVersion: "storage.k8s.io/v1beta1", successor: "kubernetes_csi_driver_v1" },
  kubernetes_certificate_signing_request: {
    apiVersion: "certificates.k8s.io/v1beta1",
    successor: "kubernetes_certificate_signing_request_v1",
  },
  kubernetes_pod_security_policy: { apiVersion: "policy/v1beta1" },
  kubernetes_pod_security_policy_v1beta1: { apiVersion: "policy/v1beta1" },
  kubernetes_horizontal_pod_autoscaler_v2beta2: {
    apiVersion: "autoscaling/v2beta2",
    successor: "kubernetes_horizontal_pod_autoscaler_v2",
  },
};

export function removedApi(apiVersion: string, kind: string): RemovedApi | undefined {
  if (!apiVersion.includes("beta")) return undefined;
  const row = ROWS.find(
    ([, versions, kinds]) => versions.split(" ").includes(apiVersion) && kinds.split(" ").includes(kind),
  );
  return row && { apiVersion, goneIn: row[0], successor: row[3], caveat: row[4] };
}

export function removedApiVersions(): string[] {
  return [...new Set(ROWS.flatMap(([, versions]) => versions.split(" ")))];
}
