import { once } from "../../../common/memo";
import { escapeRegExp } from "../../../common/regexp";
import { TAINT_REMOVERS } from "../../karpenter";
import type { Constraint } from "../constraint";
import { nodeClassConstraints } from "./node-classes";
import { labelValueConstraints } from "./scheduling";

const POOL = { kinds: ["NodePool"] };
const PROVISIONER = { kinds: ["Provisioner"] };
const REQUIREMENT = { ...POOL, in: "spec.template.spec.requirements" };
const CLASS_KIND = "spec.template.spec.nodeClassRef.kind";
const NO_TYPE = "no instance type matches it";

const INSTANCE_LABELS = `capacity-reservation-id capacity-reservation-interruptible capacity-reservation-type ec2nodeclass
  instance-accelerator-count instance-accelerator-manufacturer instance-accelerator-name instance-capability-flex
  instance-category instance-cpu instance-cpu-manufacturer instance-cpu-sustained-clock-speed-mhz instance-ebs-bandwidth
  instance-encryption-in-transit-supported instance-family instance-generation instance-gpu-count
  instance-gpu-manufacturer instance-gpu-memory instance-gpu-name instance-hypervisor instance-local-nvme instance-memory
  instance-network-bandwidth instance-pods instance-size instance-tenancy placement-group-id placement-group-partition`
  .split(/\s+/)
  .map((name) => `karpenter.k8s.aws/${name}`);

const RESTRICTED_LABEL = String.raw`(?!(beta|failure-domain\.beta|topology|[\w.-]*node|[\w.-]*node-restriction)\.kubernetes\.io/|kubernetes\.io/(arch|os)$|[\w.-]*kops\.k8s\.io/)[\w.-]*(kubernetes|k8s)\.io/`;

const SIZE = String.raw`(nano|micro|small|medium|large|\d*xlarge|metal(-\d+xl)?)`;

const LABEL_FORMS = [
  ["category", /^[a-z-]+$/, "the letters that a family begins with, such as m"],
  ["family", /^[a-z-]+\d[a-z\d-]*$/, "a family, such as m7i"],
  ["size", new RegExp(`^${SIZE}$`), "a size, such as 2xlarge"],
  ["type", new RegExp(`^[a-z][a-z\\d-]*\\.${SIZE}$`), "an instance type, such as m7i.large"],
  ["cpu", /^\d+$/, "a number of CPUs"],
  ["generation", /^\d+$/, "a number"],
  ["memory", /^\d{3,}$/, "a number of MiB, such as 8192"],
  ["gpu-name", /^[a-z\d-]+$/, "in lower case, such as t4"],
  ["gpu-manufacturer", /^[a-z]+$/, "in lower case, such as nvidia"],
] as const;

const DURATIONS = ["spec.disruption.consolidateAfter", "spec.disruption.expireAfter", "spec.template.spec.expireAfter"];

/** For the `spec` of a `Provisioner`, and the template of a `NodePool`. */
function nodeConstraints(kinds: readonly string[], spec: string): Constraint[] {
  const requirement = { kinds, in: `${spec}.requirements` };
  return [
    { ...requirement, when: { operator: /^(In|Gte?|Lte?)$/ }, needs: ["values"] },
    { ...requirement, when: { operator: /^(Gte?|Lte?)$/ }, field: "values", pattern: /^\d+$/, form: "a whole number" },
    {
      ...requirement,
      field: "key",
      pattern: /^(?!(karpenter\.(k8s\.aws|sh)|eks\.amazonaws\.com)\/instance-types?$)/,
      form: "node.kubernetes.io/instance-type",
      respell: [/.+/, "node.kubernetes.io/instance-type"],
    },
    { ...requirement, when: { key: /^karpenter\.k8s\.aws\// }, field: "key", values: INSTANCE_LABELS, mayGrow: true },
    { ...requirement, when: { key: /^karpenter\.sh\// }, field: "key", values: ["karpenter.sh/capacity-type"] },
    ...labelValueConstraints({ ...requirement, effect: NO_TYPE }),
    ...LABEL_FORMS.map(([name, pattern, form]) => ({
      ...requirement,
      when: { key: new RegExp(`/instance-${name}$`), operator: "In" },
      field: "values",
      pattern,
      form,
      effect: NO_TYPE,
    })),
    {
      ...requirement,
      when: { key: /\/instance-memory$/, operator: /^Lte?$/ },
      field: "values",
      pattern: /^\d{3,}$/,
      form: "a number of MiB, such as 8192",
      effect: NO_TYPE,
    },
    {
      kinds,
      field: `${spec}.taints.key`,
      pattern: new RegExp(`^(?!(${[...TAINT_REMOVERS.keys()].map(escapeRegExp).join("|")})$)`),
      form: "among startupTaints, as a daemon removes it",
      effect: "Karpenter starts no node for pods that do not tolerate it",
    },
    {
      kinds,
      field: `${spec}.taints.key`,
      pattern: /^[^=: ]*$/,
      form: "a key alone, with value and effect beside it",
    },
  ];
}

/** Source: the validations of the definitions in `pkg/apis/crds` of aws/karpenter-provider-aws, at 1.14.1. */
export const karpenterConstraints = once((): readonly Constraint[] => [
  ...nodeClassConstraints(),
  ...nodeConstraints(POOL.kinds, "spec.template.spec"),
  ...nodeConstraints(PROVISIONER.kinds, "spec"),
  {
    ...POOL,
    version: "v1",
    in: "spec.template.spec.nodeClassRef",
    when: { kind: "EC2NodeClass" },
    field: "group",
    pattern: /^karpenter\.k8s\.aws$/,
    form: "karpenter.k8s.aws",
    respell: [/^karpenter\..*/, "karpenter.k8s.aws"],
    effect: "Karpenter starts no nodes for the pool",
  },
  {
    ...POOL,
    in: "spec.template.spec.nodeClassRef",
    when: { kind: "NodeClass" },
    field: "group",
    pattern: /^eks\.amazonaws\.com$/,
    form: "eks.amazonaws.com",
    respell: [/^eks\..*/, "eks.amazonaws.com"],
    effect: "Auto Mode starts no nodes for the pool",
  },
  {
    ...POOL,
    in: "spec.template.spec.nodeClassRef",
    when: { group: /^(karpenter\.k8s\.aws|eks\.amazonaws\.com)$/ },
    field: "kind",
    values: ["EC2NodeClass", "NodeClass"],
    effect: "the pool finds no class",
  },
  ...[
    { kind: "NodeClass", own: "eks.amazonaws.com", other: /^karpenter\.k8s\.aws(?=\/)/, whose: "Auto Mode's" },
    { kind: "EC2NodeClass", own: "karpenter.k8s.aws", other: /^eks\.amazonaws\.com(?=\/instance-)/, whose: "Karpenter's" },
  ].map(({ kind, own, other, whose }): Constraint => ({
    ...REQUIREMENT,
    whenObject: { [CLASS_KIND]: kind },
    when: { operator: /^(In|Gte?|Lte?)$/ },
    field: "key",
    pattern: new RegExp(`^(?!${other.source})`),
    form: `one of ${whose} labels, which begin with ${own}/`,
    respell: [other, own],
    effect: "the pool cannot choose instance types by it",
  })),
  ...[
    { ...POOL, field: "spec.limits.memory" },
    { ...PROVISIONER, field: "spec.limits.resources.memory" },
  ].map((scope) => ({
    ...scope,
    pattern: /^(?![1-9]\d{0,7}m?$)/,
    form: "written with a unit, such as Gi",
    effect: "the limit is a few bytes, and no node fits under it",
  })),
  {
    ...POOL,
    field: "spec.limits.memory",
    pattern: /[^Bb]$/,
    form: "a quantity such as 100Gi",
    respell: [/ ?([GTM])i?[Bb]$/, "$1i"],
  },
  {
    ...POOL,
    in: "spec",
    when: { replicas: true },
    field: "limits",
    reservedKeys: /^(cpu|memory)$/,
  },
  {
    ...POOL,
    field: "spec.template.metadata.labels",
    reservedKeys: /^karpenter\.sh\/(?!capacity-type$)|^kubernetes\.io\/hostname$/,
  },
  { ...POOL, before: "1.9.0", field: "spec.template.metadata.labels", reservedKeys: new RegExp(`^${RESTRICTED_LABEL}`) },
  { ...PROVISIONER, field: "spec.labels", reservedKeys: new RegExp(`^${RESTRICTED_LABEL}`) },
  {
    ...REQUIREMENT,
    before: "1.9.0",
    field: "key",
    pattern: new RegExp(`^(?!${RESTRICTED_LABEL})`),
    form: "a well-known label, or one outside kubernetes.io and k8s.io",
  },
  ...DURATIONS.map((field): Constraint => ({
    ...POOL,
    field,
    pattern: /^(?:(?:\d+[hms])+|Never)$/,
    form: "Never, or a time in h, m and s",
    respell: [/^never$/i, "Never"],
  })),
  { ...POOL, field: "spec.template.spec.terminationGracePeriod", pattern: /^(?:\d+[hms])+$/, form: "a time in h, m and s" },
  { ...POOL, field: "spec.disruption.budgets.nodes", pattern: /^(\d+|(100|\d\d?)%)$/, form: "a number or a percentage" },
  { ...POOL, field: "spec.disruption.budgets.duration", pattern: /^(\d+[hm]|\d+h\d+m)(0s)?$/, form: "a time in h and m" },
  {
    ...POOL,
    field: "spec.disruption.budgets.schedule",
    pattern: /^(@|(CRON_)?TZ=)|^(\S+ +){4}\S+$/,
    form: "a cron schedule of five fields",
  },
  { ...POOL, in: "spec.disruption.budgets", when: { schedule: true }, needs: ["duration"] },
  { ...POOL, in: "spec.disruption.budgets", when: { duration: true }, needs: ["schedule"] },
  { ...POOL, in: "spec", atMostOne: ["replicas", "weight"] },
  {
    ...POOL,
    version: "v1beta1",
    in: "spec.disruption",
    when: { consolidationPolicy: "WhenEmpty" },
    needs: ["consolidateAfter"],
  },
  {
    ...POOL,
    version: "v1beta1",
    in: "spec.disruption",
    when: { consolidationPolicy: "WhenUnderutilized", consolidateAfter: /^\d/ },
    refuses: "consolidateAfter",
    advice: "in v1beta1 it goes only with WhenEmpty",
  },
  {
    ...PROVISIONER,
    in: "spec",
    when: { "consolidation.enabled": "true" },
    refuses: "ttlSecondsAfterEmpty",
    advice: "it does not go with consolidation",
  },
  { ...PROVISIONER, in: "spec", atMostOne: ["provider", "providerRef"] },
  { ...PROVISIONER, in: "spec", needs: ["providerRef", "provider"], effect: "Karpenter has no subnets for its nodes" },
]);
