import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { Several } from "../../evaluate/truth";
import { concept, type Deployment, type Subject, subjectOf } from "../deployment";
import { resourcesOf } from "../terraform/declarations";
import { type PublishedCall, publishedCallsOf } from "../terraform/published";
import { allClustersOf, type Cluster } from "./clusters";
import { clusterNamedBy, namesCluster } from "./links";

/** An EKS add-on: an entry in the map of the EKS or blueprints module, or an `aws_eks_addon`. */
export interface Addon extends Subject {
  readonly declaration: Declaration;
  readonly name: string;
  readonly cluster?: Cluster;
  /** The module whose map holds it. */
  readonly call?: PublishedCall;
  /** The entry or the block. */
  readonly own: Field;
  /** Whether the key has any effect: a module drops, without a word, those that its release does not read. */
  reads(key: string): boolean;
  /** An argument, which is absent if it has no effect. */
  setting(key: string): Field;
}

/** Every add-on in view, also those of a cluster that is not. */
export const allAddonsOf = concept((deployment: Deployment): Several<Addon> =>
  Several.concat([
    allClustersOf(deployment).flatMap((cluster) =>
      cluster.call ? entriesOf(cluster.call, "addons", cluster) : new Several<Addon>([]),
    ),
    publishedCallsOf(deployment, "blueprints-addons").flatMap((call) =>
      entriesOf(call, "eks_addons", clusterNamedBy(deployment, call.declaration.body.get("cluster_name"))),
    ),
    resourcesOf(deployment, "aws_eks_addon").map((resource) => resourceAddon(deployment, resource)),
  ]),
);

export const addonsOf = concept((cluster: Cluster): Several<Addon> =>
  allAddonsOf(cluster.deployment).filter((addon) =>
    addon.cluster ? addon.cluster === cluster : namesCluster(addon.declaration.body.get("cluster_name"), cluster),
  ),
);

function entriesOf(call: PublishedCall, map: string, cluster: Cluster | undefined): Several<Addon> {
  const keys = call.release?.keysOf(call.spelling(map) ?? map);
  const reads = (key: string): boolean => keys?.has(key) ?? true;
  const entries = call.argument(map).entries();
  return entries.map((own) => {
    // An entry that is unknown as a whole is still named by its key, short of a rare `name` inside it.
    const name = own.isUnknown ? own.name : own.get("name").string(own.name);
    if (name === undefined) return undefined;
    const setting = (key: string): Field => (reads(key) ? own.get(key) : own.get(key).holding(undefined));
    const label = `add-on "${name}" of ${call.label}`;
    return { label, place: own.keyPlace, declaration: call.declaration, name, cluster, call, own, reads, setting };
  });
}

function resourceAddon(deployment: Deployment, declaration: Declaration): Addon | undefined {
  const { body } = declaration;
  const name = body.get("addon_name").string();
  if (name === undefined) return undefined;
  return {
    ...subjectOf(declaration),
    declaration,
    name,
    cluster: clusterNamedBy(deployment, body.get("cluster_name")),
    own: body,
    reads: () => true,
    setting: (key) => body.get(key),
  };
}
