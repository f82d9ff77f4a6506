import type { Field } from "../../evaluate/field";
import { PartialList } from "../../evaluate/truth";
import { type Cluster, clustersOf } from "../clusters/clusters";
import { isSample } from "../kubernetes/samples";
import type { Stack, Subject } from "../stack";
import { clusterOfConfig } from "./cluster";
import { type ClusterConfig, clusterConfigsOf } from "./configs";

/** An item of one of the lists of a `ClusterConfig`. */
export interface ConfigPart {
  readonly own: Field;
  readonly config: ClusterConfig;
  readonly cluster?: Cluster;
}

/** The items of one list, from all of the stack's documents. */
export function partsOf(stack: Stack, ...path: readonly string[]): PartialList<ConfigPart> {
  return new PartialList(clusterConfigsOf(stack)).flatMap((config) => {
    const cluster = clusterOfConfig(config, clustersOf(stack));
    const items = config.body.get(...path).items();
    return items.map((own) => (own.value?.kind === "map" ? { own, config, cluster } : undefined));
  });
}

export function partsOn(cluster: Cluster, ...path: readonly string[]): PartialList<ConfigPart> {
  return partsOf(cluster.stack, ...path).filter((part) => part.cluster && part.cluster === cluster);
}

/** Such as `node group "general" of ClusterConfig orchard`. */
export function subjectOfPart({ own, config }: ConfigPart, noun: string, name = own.get("name")): Subject {
  const label = `${noun} "${name.string() ?? "…"}" of ClusterConfig ${config.name.string() ?? "…"}`;
  return { label, place: name.isAbsent ? own.place : name.place };
}

/** The stack's documents that are not samples, each with its name for messages. */
export function appliedConfigsOf(stack: Stack): { config: ClusterConfig; subject: Subject }[] {
  return clusterConfigsOf(stack)
    .filter(({ body }) => !isSample(stack.root, body.place.file))
    .map((config) => ({ config, subject: subjectOfConfig(config) }));
}

export function subjectOfConfig({ name }: ClusterConfig): Subject {
  return { label: `ClusterConfig ${name.string() ?? "…"}`, place: name.place };
}
