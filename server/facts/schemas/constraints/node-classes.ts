import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";

const CLASS = { kinds: ["EC2NodeClass"] };
const CLASS_V1 = { ...CLASS, version: "v1" };
const TEMPLATE = { kinds: ["AWSNodeTemplate"] };
const ANY_CLASS = { kinds: ["EC2NodeClass", "AWSNodeTemplate"] };
const DISK = { ...ANY_CLASS, in: "spec.blockDeviceMappings.ebs", effect: "EC2 starts no instance from it" };
const NO_IMAGE = "Karpenter finds no image";

const FAMILIES = { al2: "AL2", al2023: "AL2023", bottlerocket: "Bottlerocket" };

/** Where `v1alpha1` describes instances. */
const OLD_SPECS = [
  { ...TEMPLATE, in: "spec" },
  { kinds: ["Provisioner"], in: "spec.provider" },
];

const OF_LAUNCH_TEMPLATE = ["securityGroupSelector", "metadataOptions", "amiFamily", "instanceProfile", "blockDeviceMappings", "userData"];

const selectorConstraints = (kinds: readonly string[]): Constraint[] => [
  { kinds, in: "spec.subnetSelectorTerms", needs: ["tags", "id"] },
  { kinds, in: "spec.securityGroupSelectorTerms", needs: ["tags", "id", "name"] },
  { kinds, field: "spec.subnetSelectorTerms.id", pattern: /^(?!.*,).*subnet-\w/, form: "the id of one subnet" },
  { kinds, field: "spec.securityGroupSelectorTerms.id", pattern: /^(?!.*,).*sg-\w/, form: "the id of one security group" },
  {
    kinds,
    field: "spec.securityGroupSelectorTerms.name",
    pattern: /^(?!sg-[\da-f]{8,}$)/,
    form: "a group's name, as an id goes under id",
    effect: "it finds no security group",
  },
];

/** Sources: `pkg/apis` of aws/karpenter-provider-aws at 1.14.1 and 0.31, and `EbsBlockDevice` in the EC2 API reference. */
export const nodeClassConstraints = once((): readonly Constraint[] => [
  { ...CLASS, in: "spec", needs: ["role", "instanceProfile"] },
  { ...CLASS, in: "spec", atMostOne: ["role", "instanceProfile"] },
  { ...CLASS, in: "spec", when: { amiFamily: "Custom" }, needs: ["amiSelectorTerms"], version: "v1beta1" },
  {
    ...ANY_CLASS,
    in: "spec",
    when: { amiFamily: "Custom" },
    needs: ["userData"],
    effect: "nothing tells its nodes of the cluster, as Karpenter writes no user data for the family Custom",
  },
  { ...CLASS_V1, in: "spec", when: { amiSelectorTerms: true }, needs: ["amiFamily", "amiSelectorTerms.alias"] },
  { ...CLASS_V1, in: "spec.amiSelectorTerms", needs: ["alias", "id", "name", "tags", "ssmParameter"] },
  ...["name", "tags", "owner"].map((key) => ({ ...CLASS, in: "spec.amiSelectorTerms", atMostOne: ["alias", "id", key] })),
  ...["id", "name", "tags"].map((key) => ({
    ...CLASS_V1,
    in: "spec",
    when: { "amiSelectorTerms.alias": true },
    refuses: `amiSelectorTerms.${key}`,
    advice: "an alias must be the only term",
  })),
  {
    ...CLASS_V1,
    field: "spec.amiSelectorTerms.alias",
    pattern: /^(al2|al2023|bottlerocket)@.|^windows\d{4}@latest$|^al20[3-9]\d@./,
    form: "a family and a version, such as al2023@latest",
    respell: [/^AL(?=2)/, "al"],
  },
  {
    ...CLASS_V1,
    field: "spec.amiSelectorTerms.alias",
    pattern: /^(?!al2(023)?@)|@(latest|v\d{8})$/,
    form: "the family with latest, or with a release such as v20250915",
    respell: [/@(?:[\d.]+-)?(?=\d{8}$)/, "@v"],
    effect: NO_IMAGE,
  },
  ...Object.entries(FAMILIES).map(([alias, family]) => ({
    ...CLASS_V1,
    in: "spec",
    when: { "amiSelectorTerms.alias": new RegExp(`^${alias}@`) },
    field: "amiFamily",
    pattern: new RegExp(`^(${family}|Custom)$`),
    form: `${family} or Custom, as the alias is for ${alias}`,
  })),
  { ...CLASS, field: "spec.amiSelectorTerms.id", pattern: /ami-\w/, form: "the id of an image" },
  {
    ...CLASS,
    field: "spec.amiSelectorTerms.name",
    pattern: /^(?!ami-[\da-f]{8,}$|\/aws\/service\/|(al2|al2023|bottlerocket)@)/,
    form: "an image's name, as an id, an alias and a parameter have keys of their own",
    effect: NO_IMAGE,
  },
  ...selectorConstraints(CLASS.kinds),
  { ...CLASS_V1, in: "spec.blockDeviceMappings.ebs", needs: ["volumeSize", "snapshotID"] },
  {
    ...CLASS_V1,
    field: "spec.blockDeviceMappings.ebs.volumeSize",
    pattern: /^\d+[GT]i?$/,
    form: "a whole number with the unit Gi, G, Ti or T",
    respell: [/^(\d+) ?(Gi?B|gi?b?|Gb)?$/, "$1Gi"],
  },
  { ...DISK, when: { volumeType: /^(gp2|st1|sc1|standard)$/ }, refuses: "iops", advice: "only gp3, io1 and io2 take it" },
  { ...DISK, when: { volumeType: /^(?!gp3$)[a-z]+\d?$/ }, refuses: "throughput", advice: "only gp3 takes it" },
  { ...DISK, when: { volumeType: /^io[12]$/ }, needs: ["iops"] },
  { ...DISK, when: { encrypted: "false" }, refuses: "kmsKeyID", advice: "the volume is not encrypted" },
  {
    ...DISK,
    in: "spec.blockDeviceMappings",
    whenObject: { "spec.amiSelectorTerms.alias": /^al2(023)?@/ },
    when: { deviceName: "/dev/xvda", "ebs.snapshotID": false },
    field: "ebs.volumeSize",
    pattern: /^(?!1?\dGi?$)/,
    form: "at least 20Gi, the size of the image's snapshot",
    respell: [/.+/, "20Gi"],
  },
  {
    ...ANY_CLASS,
    field: "spec.metadataOptions.httpEndpoint",
    pattern: /^(?!disabled$)/,
    form: "enabled",
    respell: [/.+/, "enabled"],
    effect: "its nodes get neither their user data nor credentials",
  },
  {
    ...CLASS,
    field: "spec.tags",
    reservedKeys: /^kubernetes\.io\/cluster|^karpenter\.sh\/node(pool|claim)$|^karpenter\.k8s\.aws\/ec2nodeclass$/,
  },
  { ...CLASS_V1, field: "spec.tags", reservedKeys: /^eks:eks-cluster-name$/ },
  { ...ANY_CLASS, field: "spec.tags", reservedKeys: /^aws:/, effect: DISK.effect },
  { ...CLASS_V1, in: "spec.kubelet", when: { evictionSoft: true }, needs: ["evictionSoftGracePeriod"] },
  { ...CLASS_V1, in: "spec.kubelet", when: { evictionSoftGracePeriod: true }, needs: ["evictionSoft"] },
  {
    ...CLASS_V1,
    in: "spec.kubelet",
    field: "imageGCLowThresholdPercent",
    atMost: "imageGCHighThresholdPercent",
    isStrict: true,
  },
  ...["kubeReserved", "systemReserved"].map((key) => ({
    ...CLASS_V1,
    field: `spec.kubelet.${key}`,
    reservedKeys: /^(?!(cpu|memory|ephemeral-storage|pid)$)./,
  })),
  ...OLD_SPECS.flatMap((scope) => OF_LAUNCH_TEMPLATE.map((key) => ({ ...scope, atMostOne: ["launchTemplate", key] }))),
  { ...TEMPLATE, in: "spec", needs: ["subnetSelector"] },
  { ...TEMPLATE, in: "spec", needs: ["securityGroupSelector", "launchTemplate"] },
  { ...TEMPLATE, in: "spec", when: { amiFamily: "Custom" }, needs: ["amiSelector"] },
]);

const AUTO = { kinds: ["NodeClass"] };

/** Source: "Create a Node Class for Amazon EKS" in the EKS user guide. */
export const autoModeClassConstraints = once((): readonly Constraint[] => [
  { ...AUTO, in: "spec", needs: ["role", "instanceProfile"] },
  { ...AUTO, in: "spec", atMostOne: ["role", "instanceProfile"] },
  { ...AUTO, in: "spec", needs: ["subnetSelectorTerms"] },
  { ...AUTO, in: "spec", needs: ["securityGroupSelectorTerms"] },
  ...selectorConstraints(AUTO.kinds),
  { ...AUTO, field: "spec.snatPolicy", values: ["Random", "Disabled"], mayGrow: true },
  { ...AUTO, field: "spec.networkPolicy", values: ["DefaultAllow", "DefaultDeny"], mayGrow: true },
  { ...AUTO, field: "spec.networkPolicyEventLogs", values: ["Enabled", "Disabled"] },
  {
    ...AUTO,
    field: "spec.ephemeralStorage.size",
    pattern: /^\d+[GT]i?$/,
    form: "a whole number with the unit Gi, G, Ti or T",
    respell: [/^(\d+) ?(Gi?B|gi?b?|Gb)?$/, "$1Gi"],
  },
]);
