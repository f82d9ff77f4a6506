import type { Field } from "../../evaluate/field";
import type { Declaration, Root } from "../../evaluate/module";
import { PartialList, type Truth } from "../../evaluate/truth";
import { cachedIn, type Stack, type Subject } from "../stack";
import { connectionOf, providerFor } from "../terraform/providers";
import { type Cluster, clustersOf, soleClusterOf } from "./clusters";

/** The cluster that a value was taken from or names: its name, its endpoint, its OpenID issuer. */
export function clusterNamedBy(stack: Stack, field: Field): Cluster | undefined {
  const clusters = clustersOf(stack);
  const { sources } = field;
  const lookUp = sources.find(({ kind, type }) => kind === "data" && type.startsWith("aws_eks_cluster"));
  const name = lookUp?.body.get("name") ?? field;
  const named = [
    clusters.filter(
      ({ declaration }) => declaration && (sources.includes(declaration) || name.sources.includes(declaration)),
    ),
    clusters.filter((cluster) => name.value && cluster.name.is(name.value)),
  ].find(({ length }) => length > 0);
  if (named) return named.length === 1 ? named[0] : undefined;
  const root = field.keyPlace.module?.root;
  return root && stack.ties.get(root) === "stated" ? soleClusterOf(stack) : undefined;
}

/** Whether a `cluster_name` argument means this cluster. */
export function namesCluster(field: Field, cluster: Cluster): Truth {
  const named = clusterNamedBy(cluster.stack, field);
  if (named) return named === cluster;
  return field.value ? cluster.name.is(field.value) : undefined;
}

/** The declarations whose `cluster_name` is this cluster's. One that may be makes the result incomplete. */
export function attachedTo(cluster: Cluster, declarations: PartialList<Declaration>): PartialList<Declaration> {
  return declarations.filter(({ body }) => namesCluster(body.get("cluster_name"), cluster));
}

/**
 * The cluster that a resource or module call talks to through its `kubernetes`, `helm` or `kubectl` provider.
 * A provider that names no host is taken to mean the only cluster that its root makes or works on.
 */
export function clusterReachedBy(stack: Stack, declaration: Declaration, provider: string): Cluster | undefined {
  const { block } = providerFor(declaration, provider);
  const named = block && hostOf(stack, block);
  return named ? named.cluster : clusterOfRoot(stack, declaration.module.root);
}

/** Nothing for a provider that names no host. */
const hostOf = cachedIn((stack: Stack, provider: Declaration) => {
  const host = connectionOf(provider).get("host");
  return host.isAbsent ? undefined : { cluster: clusterNamedBy(stack, host) };
});

/** The only cluster that a root makes or works on. A root that serves several, such as a network's, has none. */
export function clusterOfRoot(stack: Stack, root: Root): Cluster | undefined {
  return root === stack.root || stack.ties.has(root) ? soleClusterOf(stack) : undefined;
}

/** Two things are on different clusters only if the cluster of each is known. */
export function mayShareCluster(one: Cluster | undefined, other: Cluster | undefined): boolean {
  return !one || !other || one === other;
}

/** Two roots beside the cluster's own may be two ways to do one thing, of which only one is applied. */
export function mayBeAlternatives({ root }: Stack, one: Subject, other: Subject): boolean {
  const [first, second] = [one.declaration?.module.root, other.declaration?.module.root];
  return !!first && !!second && first !== second && first !== root && second !== root;
}
