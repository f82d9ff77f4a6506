import { DEVICE_PLUGINS } from "../../facts/pods";
import type { Cluster } from "../clusters/clusters";
import { fargateProfilesOf } from "../clusters/fargate";
import { nodeGroupsBesideKarpenter } from "../clusters/node-groups";
import { neighbourWith } from "../estate";
import { selectorsFor } from "../installs/hosts";
import { installsOf } from "../installs/installs";
import { allObjectsOf } from "../kubernetes/objects";
import { isMentioned } from "../pitfalls/match";
import { resourcesOf } from "../terraform/declarations";
import { countOf, type Crowding, crowdingOf } from "./crowding";
import { type Obstacle, obstacleTo } from "./fit";
import { type PodSet, podSetsOn, type Request } from "./pod-sets";
import { type NodeSource, nodeSourcesOf, sourceOfGroup } from "./sources";

export type Shortage = { readonly pods: PodSet } &
  /** One obstacle for each source of nodes. With none, the cluster has no nodes. */
  (
    | { readonly kind: "no node"; readonly obstacles: readonly Obstacle[] }
    | { readonly kind: "few nodes"; readonly nodes: number; readonly replicas: number }
    | { readonly kind: "no plugin"; readonly request: Request }
    | ({ readonly kind: "small nodes" } & Crowding)
  );

/** Pods for which the cluster has no room. Nothing is said unless all of its compute is in the files. */
export function shortagesOf(cluster: Cluster): Shortage[] {
  const { stack } = cluster;
  const groups = nodeGroupsBesideKarpenter(cluster);
  if (!groups.isComplete || !hasOnlyKnownCompute(cluster)) return [];
  const sets = podSetsOn(cluster).filter(
    ({ namespace, isDns }) => selectorsFor(cluster, namespace).isEmpty && !(isDns && cluster.isAutoMode),
  );
  if (sets.length === 0) return [];
  const sources = nodeSourcesOf(cluster);
  const shortages = sets.flatMap((pods) => {
    // Karpenter cannot make a node for its own pods.
    if (pods.install?.component === "karpenter" && cluster.isAutoMode === false)
      return shortageFor(pods, cluster, groups.items.map(sourceOfGroup)) ?? [];
    return (sources.isComplete && shortageFor(pods, cluster, sources.items)) || [];
  });
  const hasOnlyGroups = sources.every(({ kind }) => kind === "group") && fargateProfilesOf(cluster).isEmpty;
  const crowding = hasOnlyGroups && shortages.length === 0 ? crowdingOf(cluster, sets, groups.items) : undefined;
  if (crowding) shortages.push({ kind: "small nodes", ...crowding });
  return shortages.length > 0 && neighbourWith(stack, cluster, () => true) ? [] : shortages;
}

function hasOnlyKnownCompute({ stack, own }: Cluster): boolean {
  const hybrid = ["remote_network_config", "cluster_remote_network_config", "remoteNetworkConfig"];
  return (
    hybrid.every((name) => own.get(name).isAbsent) &&
    resourcesOf(stack, "aws_cloudformation_stack", "spotinst_ocean_aws").isEmpty === true
  );
}

function shortageFor(pods: PodSet, cluster: Cluster, sources: readonly NodeSource[]): Shortage | undefined {
  const obstacles = sources.flatMap((source) => obstacleTo(pods, source) ?? []);
  if (obstacles.length === sources.length) {
    // Nodes are often added in a later step, but Terraform waits for an add-on and fails.
    const isBare = sources.length === 0 && fargateProfilesOf(cluster).isEmpty && !cluster.isAutoMode;
    const isAwaited = pods.install?.addon?.name === "coredns" && !cluster.eksctl;
    return isBare && !isAwaited ? undefined : { kind: "no node", pods, obstacles };
  }
  const fitting = sources.filter((source) => !obstacles.some((each) => each.source === source));
  const request = [...pods.requests.values()].find(({ name }) => DEVICE_PLUGINS.has(name));
  if (request && fitting.every(({ devices }) => devices === "need a plugin") && lacksPlugin(cluster, request))
    return { kind: "no plugin", pods, request };
  const replicas = pods.spreadReplicas?.number();
  if (replicas === undefined) return undefined;
  const nodes = fitting.reduce((sum, source) => sum + (source.nodes ? countOf(source.nodes, cluster) : NaN), 0);
  return nodes > 0 && replicas > nodes ? { kind: "few nodes", pods, nodes, replicas } : undefined;
}

function lacksPlugin(cluster: Cluster, { name }: Request): boolean {
  const { stack } = cluster;
  const pattern = DEVICE_PLUGINS.get(name);
  return (
    pattern !== undefined &&
    installsOf(stack).some(({ component }) => pattern.test(component)) === false &&
    allObjectsOf(stack).some((object) => pattern.test(object.name.string() ?? "")) === false &&
    !isMentioned({ stack, subject: cluster }, pattern)
  );
}
