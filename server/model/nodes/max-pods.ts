import type { Field } from "../../evaluate/field";
import { type InstanceType, instanceType, podCapacityOf } from "../../facts/instance-types";
import type { Cluster } from "../clusters/clusters";
import { cniVariable, usesCustomNetworking, usesSingleAddresses } from "../clusters/cni-settings";
import { instanceTypesOf } from "../clusters/images";
import { type NodeGroup, nodeGroupsOf } from "../clusters/node-groups";
import { neighbourWith } from "../estate";
import type { Install } from "../installs/install";
import { installsOn } from "../installs/installs";
import { hasAllValues } from "../installs/whole-values";
import { type Pool, poolsOn, typesOfPool } from "../karpenter/pools";
import type { Subject } from "../stack";
import { type Boot, bootOfClass, bootOfGroup } from "./boot";

/** A kubelet that takes more pods than its node has addresses for. */
export interface PodLimitExcess {
  readonly subject: Subject;
  readonly type: InstanceType;
  readonly maxPods: number;
  readonly capacity: number;
  /** Where the number is set. With none, it is the default, which custom networking makes too high. */
  readonly setting?: Field;
  /** The Karpenter that computes that default. */
  readonly karpenter?: Install;
}

interface Limit {
  readonly setting: Field;
  /** Missing when it is unknown. */
  readonly count?: number;
}

export function podLimitExcessesOf(cluster: Cluster): PodLimitExcess[] {
  const all = [
    ...nodeGroupsOf(cluster).items.flatMap((nodes) => ofGroup(cluster, nodes) ?? []),
    ...poolsOn(cluster).items.flatMap((pool) => ofPool(cluster, pool) ?? []),
  ];
  return all.length > 0 && neighbourWith(cluster.stack, cluster, () => true) ? [] : all;
}

function maxPodsOf(nodes: NodeGroup): Limit | undefined {
  return limitSetBy(nodes.own.get("maxPodsPerNode")) ?? limitIn(bootOfGroup(nodes));
}

export function knownTypesOf(nodes: NodeGroup): InstanceType[] {
  return instanceTypesOf(nodes).items.flatMap((field) => instanceType(field.string() ?? "") ?? []);
}

/** EKS works the default out for a managed group from the CNI's settings. */
function ofGroup(cluster: Cluster, nodes: NodeGroup): PodLimitExcess | undefined {
  const limit = maxPodsOf(nodes);
  const hasOwnTemplate = !nodes.setting("user_data_template_path").isAbsent;
  if (!limit && (nodes.isManaged || nodes.form === "eksctl" || hasOwnTemplate || !usesCustomNetworking(cluster)))
    return undefined;
  return excess(cluster, nodes, knownTypesOf(nodes), limit);
}

function ofPool(cluster: Cluster, pool: Pool): PodLimitExcess | undefined {
  const { nodeClass, spec, object } = pool;
  if (!nodeClass || nodeClass.kind === "NodeClass") return undefined;
  const kubelet = nodeClass.at(["spec", "kubelet"]).or(spec.get("kubelet")).or(spec.get("kubeletConfiguration"));
  if (!kubelet.get("podsPerCore").isAbsent) return undefined;
  const limit = limitSetBy(kubelet.get("maxPods"));
  const karpenter = limit || limitIn(bootOfClass(nodeClass)) ? undefined : karpenterUsingAllInterfaces(cluster);
  if ((!limit && !karpenter) || !typesOfPool(pool).isComplete) return undefined;
  const found = excess(cluster, object, typesOfPool(pool).items, limit);
  return found && { ...found, karpenter };
}

function karpenterUsingAllInterfaces(cluster: Cluster): Install | undefined {
  const [install] = usesCustomNetworking(cluster) ? installsOn(cluster, "karpenter").items : [];
  const settings = ["settings.reservedENIs", "settings.aws.reservedENIs", "controller.env", "controller.envFrom"];
  const isUnset = (path: string): boolean => install?.values.get(...path.split(".")).string("0") === "0";
  return install && hasAllValues(install) && settings.every(isUnset) ? install : undefined;
}

function excess(
  cluster: Cluster,
  subject: Subject,
  types: readonly InstanceType[],
  limit: Limit | undefined,
): PodLimitExcess | undefined {
  const hasPrefixes = cniVariable(cluster, "ENABLE_PREFIX_DELEGATION").bool(false);
  // The CNI falls back to single addresses on instances older than Nitro.
  const bound = usesSingleAddresses(cluster) ? types : types.filter((each) => hasPrefixes && each.hypervisor === "xen");
  const reserved = usesCustomNetworking(cluster) ? 1 : 0;
  const [type] = bound.toSorted((a, b) => podCapacityOf(a) - podCapacityOf(b));
  if (!type || (hasPrefixes && bound.length < types.length)) return undefined;
  const [maxPods, capacity] = [limit ? limit.count : podCapacityOf(type), podCapacityOf(type, reserved)];
  return maxPods !== undefined && maxPods > capacity
    ? { subject, type, maxPods, capacity, setting: limit?.setting }
    : undefined;
}

function limitSetBy(setting: Field): Limit | undefined {
  return setting.isAbsent ? undefined : { setting, count: setting.number() };
}

/** As a flag, in a `NodeConfig` or in Bottlerocket's settings. User data that is unknown may set it. */
function limitIn({ userData }: Boot): Limit | undefined {
  for (const { field, text } of userData) {
    const code = text.replace(/^\s*#.*/gm, "");
    const count = /(?<!use-)max-?pods"?\s*[=: ]\s*"?(\d+)\b/i.exec(code)?.[1];
    if (count !== undefined) return { setting: field, count: Number(count) };
    if (/max[-_]?pods|^…/im.test(code)) return { setting: field };
  }
  return undefined;
}
