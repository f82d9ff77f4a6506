import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";

const WORKLOADS = ["Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob", "Pod"];
const NAMESPACED = [...WORKLOADS, "Service", "Ingress", "ConfigMap", "Secret", "ServiceAccount", "PersistentVolumeClaim"];

/** A name in capitals alone is taken for one that a script fills in. */
export const DNS_LABEL = {
  pattern: /^(?:[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?|.*[A-Z]{4}.*)$/,
  form: 'at most 63 lower-case letters, digits and "-"',
};

const DNS_NAME = {
  pattern: /^(?:[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?|.*[A-Z]{4}.*)$/,
  form: 'made of lower-case letters, digits, "-" and "."',
};

export const LABEL_VALUE = {
  pattern: /^(?:[A-Za-z\d](?:[\w.-]{0,61}[A-Za-z\d])?)?$/,
  form: 'at most 63 letters, digits, "-", "_" and ".", with a letter or a digit at each end',
};

const NAME = { field: "metadata.name", isTypedToo: true } as const;

/** Source: "Object Names and IDs" and "Labels and Selectors" in the Kubernetes documentation. */
export const nameConstraints = once((): readonly Constraint[] => [
  { ...NAME, kinds: ["Service", "Namespace"], ...DNS_LABEL },
  { ...NAME, kinds: [...NAMESPACED, "PersistentVolume", "StorageClass"], ...DNS_NAME },
  { ...NAME, kinds: ["CronJob"], pattern: /^.{0,52}$/, form: "at most 52 characters long" },
  { kinds: NAMESPACED, field: "metadata.namespace", ...DNS_LABEL },
  { kinds: [...NAMESPACED, "Namespace"], field: "metadata.labels.*", ...LABEL_VALUE, isTypedToo: true },
  {
    kinds: ["Namespace"],
    field: "metadata.labels.istio-injection",
    pattern: /^(enabled|disabled?|false)$/,
    form: '"enabled"',
    respell: [/^(true|enable|yes|on)$/i, "enabled"],
    effect: "its pods get no sidecar",
  },
]);
