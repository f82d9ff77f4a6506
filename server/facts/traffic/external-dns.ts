/** Flags that its chart always passes, each with the value that sets it. The program takes each only once. */
export const FLAGS_OF_CHART: ReadonlyMap<string, string> = new Map([
  ["log-level", "logLevel"],
  ["log-format", "logFormat"],
  ["interval", "interval"],
  ["policy", "policy"],
  ["registry", "registry"],
  ["provider", "provider.name"],
]);

/** The same for flags that it passes only when the value is set. */
export const OPTIONAL_FLAGS_OF_CHART: ReadonlyMap<string, string> = new Map([
  ["txt-owner-id", "txtOwnerId"],
  ["txt-prefix", "txtPrefix"],
  ["txt-suffix", "txtSuffix"],
]);

/** Source: `pkg/apis/externaldns/types.go` in kubernetes-sigs/external-dns. */
export const FLAG_CHOICES: ReadonlyMap<string, readonly string[]> = new Map([
  ["aws-zone-type", ["", "public", "private"]],
  ["policy", ["", "sync", "upsert-only", "create-only"]],
]);

/** The sources that are usual on EKS. There are more, so this only finds typos. */
export const USUAL_SOURCES = [
  "service",
  "ingress",
  "crd",
  "node",
  "pod",
  "istio-gateway",
  "istio-virtualservice",
  "gateway-httproute",
];

/** The annotations that choose a routing policy of Route 53. Source: `newChange` in its `provider/aws/aws.go`. */
export const ROUTING_POLICY = /^aws-(weight|region|failover|geolocation|geoproximity|multi-value-answer)(?:-|$)/;
