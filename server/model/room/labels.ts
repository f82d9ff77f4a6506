import type { Field } from "../../evaluate/field";
import { type PartialList, perhaps, type Truth } from "../../evaluate/truth";
import { instanceLabel, type InstanceType } from "../../facts/instance-types";
import { architectureOfImage } from "../../facts/machine-images";
import { imageTypeOf } from "../clusters/images";
import { nodeGroupInput } from "../clusters/inputs";
import type { NodeGroup } from "../clusters/node-groups";
import { ZONE_LABEL, zonesOfPool } from "../karpenter/dead-pools";
import type { Pool } from "../karpenter/pools";
import { accepts, type Requirement, typesMeeting } from "../karpenter/requirements";
import { subnetsNamedBy } from "../network/subnets";

/** Labels that Kubernetes, EKS or a well-known daemon puts on nodes. */
const SET_BY_OTHERS = /(^|\.)((kubernetes|k8s|eksctl)\.io|(amazonaws|amazon|aws|nvidia)\.com|aws)\//;
const OF_KARPENTER = /^karpenter\.(sh|k8s\.aws)\//;
const OF_MANAGED_GROUPS = /^eks\.amazonaws\.com\/(nodegroup|capacityType)/;

const USER_DATA = [
  "bootstrap_extra_args",
  "pre_bootstrap_user_data",
  "cloudinit_pre_nodeadm",
  "user_data_template_path",
  "kubelet_extra_args",
  "al2_bootstrap",
];

/** Whether the kubelet starts with nothing but what EKS gives it. */
export function hasPlainKubelet(nodes: NodeGroup): boolean {
  const custom = [...USER_DATA.map((name) => nodes.setting(name)), nodes.ownLaunchTemplate?.get("user_data")];
  return nodes.isManaged && nodes.form !== "cloudposse" && custom.every((field) => !field || field.isSet === false);
}

export function groupMeets(nodes: NodeGroup, types: PartialList<InstanceType>, requirement: Requirement): Truth {
  const { key } = requirement;
  const written = nodeGroupInput(nodes, "labels").get(key);
  if (!written.isAbsent) return holds(written, requirement);
  if (key === "kubernetes.io/arch") {
    const architecture = architectureOfImage(imageTypeOf(nodes) ?? "");
    return architecture && accepts(requirement, architecture === "Arm" ? "arm64" : "amd64");
  }
  if (key === "kubernetes.io/os") {
    const type = imageTypeOf(nodes);
    return type === undefined ? undefined : accepts(requirement, type.startsWith("WINDOWS") ? "windows" : "linux");
  }
  if (key.endsWith("kubernetes.io/instance-type")) return types.some(({ name }) => accepts(requirement, name));
  if (key === ZONE_LABEL)
    return subnetsNamedBy(nodes.stack, nodes.subnetIds).some(({ zone }) => holdsZone(zone, requirement));
  if (nodes.isManaged && key === "eks.amazonaws.com/nodegroup") return isGroupNamed(nodes, requirement);
  if (nodes.isManaged && key === "eks.amazonaws.com/capacityType" && nodes.form !== "eksctl")
    return holds(nodes.setting("capacity_type").orDefault("ON_DEMAND"), requirement);
  const mayBeSet = SET_BY_OTHERS.test(key) && !OF_KARPENTER.test(key);
  return mayBeSet || !hasPlainKubelet(nodes) ? undefined : accepts(requirement, undefined);
}

interface PoolLabels {
  readonly name?: string;
  readonly isAutoMode: boolean;
  readonly requirements: PartialList<Requirement>;
  readonly pool?: Pool;
}

/**
 * A pool starts a node only for labels that it sets or requires, and for the well-known labels that every node gets.
 */
export function poolMeets({ name, isAutoMode, requirements, pool }: PoolLabels, requirement: Requirement): Truth {
  const { key, operator, values } = requirement;
  const own = requirements.items.filter((each) => each.key === key);
  const isForeign = isAutoMode ? key.startsWith("karpenter.k8s.aws/") : key.startsWith("eks.amazonaws.com/");
  if (own.length === 0 && requirements.isComplete && (isForeign || OF_MANAGED_GROUPS.test(key)))
    return accepts(requirement, undefined);
  const nameLabel = pool?.object.kind === "Provisioner" ? "karpenter.sh/provisioner-name" : "karpenter.sh/nodepool";
  if (key === nameLabel) return name === undefined ? undefined : accepts(requirement, name);
  if (instanceLabel(key)) return typesMeeting([...requirements, requirement]).some(() => true);
  if (operator !== "In") return undefined;
  const zones = key === ZONE_LABEL && pool ? zonesOfPool(pool) : undefined;
  const isOffered = values.some(
    (value) => zones?.includes(value) !== false && own.every((each) => accepts(each, value) !== false),
  );
  const isDefined =
    own.length > 0 || SET_BY_OTHERS.test(key) || /^karpenter\.sh\/(capacity-type|initialized|registered)$/.test(key);
  const mayBeInUserData = pool?.nodeClass?.at(["spec", "userData"]).string("")?.includes(key) ?? !isAutoMode;
  return isDefined || !requirements.isComplete || mayBeInUserData ? perhaps(isOffered) : false;
}

/** The EKS module takes a group's name for a prefix, to which Terraform adds digits. */
function isGroupNamed(nodes: NodeGroup, requirement: Requirement): Truth {
  const { form, own, release } = nodes;
  if (form === "resource" || form === "eksctl") {
    const name = own.get(form === "eksctl" ? "name" : "node_group_name");
    return name.isAbsent ? undefined : holds(name, requirement);
  }
  const name = nodes.setting("name").string(form === "entry" ? own.name : undefined);
  const isPrefix = nodes.setting("use_name_prefix").bool(true);
  if (name === undefined || isPrefix === undefined || !release || release.major < 18) return undefined;
  if (!isPrefix) return accepts(requirement, name);
  const isGenerated = (value: string): boolean => value.startsWith(`${name}-`) && /-\w{20,}$/.test(value);
  return requirement.operator === "In" ? perhaps(requirement.values.some(isGenerated)) : undefined;
}

function holds(field: Field, requirement: Requirement): Truth {
  const value = field.string();
  return value === undefined ? undefined : accepts(requirement, value);
}

function holdsZone(zone: Field, requirement: Requirement): Truth {
  return /\d[a-z]$/.test(zone.string() ?? "") ? holds(zone, requirement) : undefined;
}
