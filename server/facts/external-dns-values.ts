/**
 * What the values of Bitnami's external-dns chart mean to the upstream chart and to the EKS add-on.
 * Sources: `templates/deployment.yaml` of Bitnami's chart from 3.4.1 to 9.0.4 and of the upstream chart 1.15.1, and the
 * add-on's configuration schema at v0.21.0-eksbuild.8.
 */

export interface FlagValue {
  readonly flag: string;
  /** `each`: a flag for each item. `joined`: the items with commas. `if-true`, `if-false`: a flag with no value. */
  readonly form: "one" | "each" | "joined" | "if-true" | "if-false";
  /** A value without which the chart passes no flag. */
  readonly needs?: string;
}

/** The values that Bitnami's chart turns into flags, and that at least one of its successors does not read. */
export const BITNAMI_FLAGS: ReadonlyMap<string, FlagValue> = new Map<string, FlagValue>([
  ["dryRun", { flag: "dry-run", form: "if-true" }],
  ["zoneIdFilters", { flag: "zone-id-filter", form: "each" }],
  ["zoneNameFilters", { flag: "zone-name-filter", form: "each" }],
  ["regexDomainFilter", { flag: "regex-domain-filter", form: "one" }],
  ["regexDomainExclusion", { flag: "regex-domain-exclusion", form: "one" }],
  ["annotationFilter", { flag: "annotation-filter", form: "one" }],
  ["labelFilter", { flag: "label-filter", form: "one" }],
  ["namespace", { flag: "namespace", form: "one" }],
  ["ingressClassFilters", { flag: "ingress-class", form: "each" }],
  ["serviceTypeFilter", { flag: "service-type-filter", form: "each" }],
  ["managedRecordTypesFilters", { flag: "managed-record-types", form: "each" }],
  ["fqdnTemplates", { flag: "fqdn-template", form: "joined" }],
  ["combineFQDNAnnotation", { flag: "combine-fqdn-annotation", form: "if-true" }],
  ["ignoreHostnameAnnotation", { flag: "ignore-hostname-annotation", form: "if-true", needs: "fqdnTemplates" }],
  ["publishInternalServices", { flag: "publish-internal-services", form: "if-true" }],
  ["publishHostIP", { flag: "publish-host-ip", form: "if-true" }],
  ["crd.apiversion", { flag: "crd-source-apiversion", form: "one" }],
  ["crd.kind", { flag: "crd-source-kind", form: "one" }],
  ["aws.zoneType", { flag: "aws-zone-type", form: "one" }],
  ["aws.zoneTags", { flag: "aws-zone-tags", form: "each" }],
  ["aws.zoneMatchParent", { flag: "aws-zone-match-parent", form: "if-true" }],
  ["aws.assumeRoleArn", { flag: "aws-assume-role", form: "one" }],
  ["aws.preferCNAME", { flag: "aws-prefer-cname", form: "if-true" }],
  ["aws.evaluateTargetHealth", { flag: "no-aws-evaluate-target-health", form: "if-false" }],
  ["aws.apiRetries", { flag: "aws-api-retries", form: "one" }],
  ["aws.batchChangeSize", { flag: "aws-batch-change-size", form: "one" }],
  ["aws.zonesCacheDuration", { flag: "aws-zones-cache-duration", form: "one" }],
  ["aws.dynamodbTable", { flag: "dynamodb-table", form: "one" }],
  ["aws.dynamodbRegion", { flag: "dynamodb-region", form: "one" }],
]);

/** Switches that confine it to the namespace of its release, each with the state in which it does. */
export const BITNAMI_OWN_NAMESPACE: ReadonlyMap<string, "if-true" | "if-false"> = new Map([
  ["watchReleaseNamespace", "if-true"],
  ["rbac.clusterRole", "if-false"],
] as const);

/** Lists of environment variables, through which any flag can be given too. */
export const BITNAMI_ENV_LISTS = ["env", "extraEnv", "extraEnvVars"];

/** Values that become one environment variable. */
export const BITNAMI_ENV_VALUES: ReadonlyMap<string, string> = new Map([["aws.region", "AWS_DEFAULT_REGION"]]);

/** The upstream chart would take these for something else. */
export const BITNAMI_MISREAD = [
  "image",
  "global.imageRegistry",
  "podSecurityContext.enabled",
  "livenessProbe.enabled",
  "readinessProbe.enabled",
];

/** No successor has these. Without one, it would write other records or as someone else, or Helm would delete objects. */
export const BITNAMI_IRREPLACEABLE = [
  "args",
  "command",
  "extraEnvVarsCM",
  "extraEnvVarsSecret",
  "extraDeploy",
  "crd.create",
  "txtEncrypt.enabled",
  "aws.roleArn",
  "aws.credentials.accessKey",
  "aws.credentials.secretName",
  "aws.credentials.accessKeyIDSecretRef.name",
];

/** At 0 they pause it, whereas its successors always run one pod. */
export const BITNAMI_REPLICAS = ["replicas", "replicaCount"];

export interface AddonSetting {
  /** `quantities` is a map of maps of strings. */
  readonly type: "string" | "bool" | "list" | "map" | "quantities";
  readonly oneOf?: readonly string[];
  /** It decides which records are written, so it may not be left out when the add-on refuses its value. */
  readonly isVital?: true;
}

/** The add-on's settings that mean what they do in Bitnami's chart. Its `labelFilter` takes one plain pair only. */
export const ADDON_SETTINGS: ReadonlyMap<string, AddonSetting> = new Map<string, AddonSetting>([
  ["policy", { type: "string", oneOf: ["sync", "upsert-only"], isVital: true }],
  // The other registries need rights beyond Route 53.
  ["registry", { type: "string", oneOf: ["txt", "noop"], isVital: true }],
  ["txtOwnerId", { type: "string", isVital: true }],
  ["txtPrefix", { type: "string", isVital: true }],
  ["txtSuffix", { type: "string", isVital: true }],
  ["sources", { type: "list", isVital: true }],
  ["domainFilters", { type: "list", isVital: true }],
  ["excludeDomains", { type: "list", isVital: true }],
  ["managedRecordTypes", { type: "list", isVital: true }],
  ["interval", { type: "string" }],
  ["triggerLoopOnEvent", { type: "bool" }],
  ["logLevel", { type: "string", oneOf: ["panic", "debug", "info", "warning", "error", "fatal"] }],
  ["logFormat", { type: "string", oneOf: ["text", "json"] }],
  ["priorityClassName", { type: "string" }],
  ["resources", { type: "quantities" }],
  ["affinity", { type: "map" }],
  ["nodeSelector", { type: "map" }],
  ["podAnnotations", { type: "map" }],
  ["podLabels", { type: "map" }],
  ["tolerations", { type: "list" }],
  ["topologySpreadConstraints", { type: "list" }],
]);

/** What every chart passes unasked, up to the last that has a default. */
export const CHART_POLICY = "upsert-only";
/** The program's own default, which Bitnami's chart leaves in force. */
export const DEFAULT_OWNER = "default";

/** From these releases there is no default policy. Sources: `validation.go` at v0.22.0, and the chart's changelog. */
export const POLICY_REQUIRED_FROM = { program: "0.22.0", chart: "1.22.0" } as const;
