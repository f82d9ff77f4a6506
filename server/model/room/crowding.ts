import { dirname } from "node:path/posix";
import { groupBy } from "../../common/collections";
import { DAEMONS_PER_NODE, type InstanceType, podCapacityOf } from "../../facts/instance-types";
import { DAEMONS } from "../../facts/pods";
import type { Cluster } from "../clusters/clusters";
import { usesSingleAddresses } from "../clusters/cni-settings";
import type { NodeGroup } from "../clusters/node-groups";
import { sizesOf } from "../clusters/node-settings";
import { installsOf, installsOn } from "../installs/installs";
import { hasAllValues } from "../installs/whole-values";
import { hasPlainKubelet } from "./labels";
import type { PodSet } from "./pod-sets";
import { MEBIBYTE } from "./quantities";
import { sourceOfGroup } from "./sources";

/** More of something is asked for than all the nodes together have. */
export interface Crowding {
  /** The set that asks for the most. */
  readonly pods: PodSet;
  readonly group: NodeGroup;
  readonly resource: "pods" | "cpu" | "memory";
  readonly available: number;
  readonly needed: number;
  /** The groups would have room at their maximum size, to which nothing raises them. */
  readonly lacksAutoscaler: boolean;
}

export function crowdingOf(
  cluster: Cluster,
  sets: readonly PodSet[],
  groups: readonly NodeGroup[],
): Crowding | undefined {
  const [group] = groups;
  const resources = ["pods", "cpu", "memory"] as const;
  for (const resource of resources) {
    const need = (pods: PodSet): number =>
      pods.replicas * (resource === "pods" ? 1 : (pods.requests.get(resource)?.amount ?? 0));
    const total = (some: readonly PodSet[]): number => some.reduce((sum, pods) => sum + need(pods), 0);
    const [together = []] = appliedTogether(sets).toSorted((a, b) => total(b) - total(a));
    const [largest] = together.filter(({ isDns }) => !isDns).toSorted((a, b) => need(b) - need(a));
    const pods = largest ?? (resource === "pods" ? together[0] : undefined);
    if (!group || !pods || total(together) === 0) continue;
    const daemons = resource === "pods" ? daemonCountOf(cluster) : 0;
    const roomWith = (count: (nodes: NodeGroup) => number): number =>
      groups.reduce((sum, nodes) => sum + count(nodes) * (capacityOf(nodes, resource) - daemons), 0);
    // Assume that the cluster is meant to run at least one pod beside CoreDNS.
    const [available, needed] = [roomWith((nodes) => countOf(nodes, cluster)), total(together) + (largest ? 0 : 1)];
    const hasNodes = groups.some((nodes) => countOf(nodes, cluster) > 0);
    const isCounted = (): boolean => resource !== "pods" || usesSingleAddresses(cluster) === true;
    if (hasNodes && needed > available && isCounted()) {
      const lacksAutoscaler = needed <= roomWith((nodes) => sizesOf(nodes)?.max.count ?? NaN);
      return { pods, group, resource, available: Math.max(available, 0), needed, lacksAutoscaler };
    }
  }
  return undefined;
}

/** How many nodes a group has, or grows to under an autoscaler. NaN where that is unknown. */
export function countOf(nodes: NodeGroup, { stack }: Cluster): number {
  const isFixed = installsOf(stack, "cluster-autoscaler").isEmpty;
  return sizesOf(nodes)?.[isFixed ? "desired" : "max"].count ?? NaN;
}

function daemonCountOf(cluster: Cluster): number {
  const running = installsOn(cluster, ...DAEMONS.keys()).items.filter(
    (install) =>
      hasAllValues(install) && DAEMONS.get(install.component)?.every((key) => install.values.get(key).isAbsent),
  );
  return new Set(running.map(({ component }) => component)).size;
}

/** Folders of loose manifests are often applied one at a time. */
function appliedTogether(sets: readonly PodSet[]): PodSet[][] {
  const isLoose = ({ subject, install, isDns }: PodSet): boolean => !subject.declaration && !install && !isDns;
  const always = sets.filter((pods) => !isLoose(pods));
  const folders = groupBy(sets.filter(isLoose), ({ subject }) => dirname(subject.place.file.path));
  const distinct = (some: readonly PodSet[]): PodSet[] => [
    ...new Map(some.map((pods) => [pods.subject.label, pods])).values(),
  ];
  return [always, ...[...folders.values()].map((own) => [...always, ...distinct(own)])];
}

function capacityOf(nodes: NodeGroup, resource: Crowding["resource"]): number {
  const { items, isComplete } = sourceOfGroup(nodes).types;
  const isDefault = resource !== "pods" || (hasPlainKubelet(nodes) && nodes.own.get("maxPodsPerNode").isAbsent);
  const of = (type: InstanceType): number =>
    resource === "pods"
      ? podCapacityOf(type) - DAEMONS_PER_NODE
      : resource === "cpu"
        ? type.cpus
        : type.memory * MEBIBYTE;
  return isComplete && isDefault ? Math.max(...items.map(of)) : NaN;
}
