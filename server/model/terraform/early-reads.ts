import type { Field } from "../../evaluate/field";
import { referencesWithin } from "../../evaluate/inspect";
import type { Declaration } from "../../evaluate/module";
import { nameOf, usesIn, usesOf } from "../../evaluate/uses";
import type { Reference } from "../../evaluate/value";
import { type Cluster, type ClusterAttribute, clustersOf } from "../clusters/clusters";
import type { Deployment } from "../deployment";
import { type Patch, reach, removeDeclaration, replaceSpan, together } from "../write";
import { providerFor } from "./providers";

/** By the path in `data "aws_eks_cluster"`, the same attribute of a cluster, or else the eks module's output. */
const EQUIVALENTS = new Map<string, ClusterAttribute | { readonly output: string }>([
  ["name", "name"],
  ["id", "name"],
  ["endpoint", "endpoint"],
  ["certificate_authority.0.data", "certificate"],
  ["identity.0.oidc.0.issuer", "oidcIssuerUrl"],
  ["vpc_config.0.cluster_security_group_id", "primaryGroup"],
  ["arn", { output: "cluster_arn" }],
  ["version", { output: "cluster_version" }],
  ["platform_version", { output: "cluster_platform_version" }],
]);

/** Whether the first apply makes the cluster: it is switched on, and no `import` block adopts it. */
export function isCreatedHere({ declaration, call, deployment }: Cluster): boolean {
  let top = declaration;
  while (top.module.call) top = top.module.call;
  const name = nameOf(top);
  const isImported = usesIn(deployment.root.module).some(
    ({ block, path }) =>
      block.type === "import" && name.every((step, i) => path[i] === step) && path.includes("aws_eks_cluster"),
  );
  return declaration.isCertain && (call?.isEnabled ?? !call) && !isImported;
}

/** The root's own cluster that a `data "aws_eks_cluster"` looks up while Terraform plans. */
export function clusterReadEarlyBy(deployment: Deployment, lookUp: Declaration): Cluster | undefined {
  const name = lookUp.body.get("name");
  return clustersOf(deployment).find((cluster) => {
    const isOwnName = ({ target, path }: Reference): boolean =>
      target === cluster.declaration && (path[0] === "name" || path[0] === "cluster_name");
    const isSame = name.reference ? isOwnName(name.reference) : hasSameName(lookUp, name, cluster);
    return isSame && isKnownAtPlan(cluster.name) && isCreatedHere(cluster) && !isDeferred(lookUp);
  });
}

/** A data source waits for `depends_on`, its own or a caller's, and for a resource that it names directly. */
export function isDeferred(lookUp: Declaration): boolean {
  const types = new Set<string | number | undefined>(lookUp.module.declarations("resource").map(({ type }) => type));
  return (
    hasDependsOn(lookUp) ||
    usesIn(lookUp.module).some(({ block, path }) => block === lookUp.block && types.has(path[0]))
  );
}

/** Whether nothing that an apply makes goes into the value. */
export function isKnownAtPlan({ value }: Field): boolean {
  return value !== undefined && referencesWithin(value).every(({ target }) => target.kind === "data");
}

/** Replaces every use of the data source by the cluster's own attribute, and removes it. */
export function readClusterDirectly(lookUp: Declaration, cluster: Cluster): Patch {
  const { module, key } = lookUp;
  const twins = module.root.modules.filter(({ directory }) => directory === module.directory);
  const instances = module.declarations("data").filter(({ block }) => block === lookUp.block);
  if (instances.length > 1 || (twins.length > 1 && cluster.declaration.module !== module)) return undefined;
  const uses = usesOf(lookUp).filter(({ attribute }) => attribute.name !== "depends_on");
  const replaced = uses.map(({ path, at }) => {
    const target =
      key === undefined || path[3] === key ? pathIn(cluster, path.slice(key === undefined ? 3 : 4)) : undefined;
    const reached = target && reach(cluster.declaration, target, module);
    return reached && together(reached.patch, replaceSpan(at, reached.code));
  });
  return together(removeDeclaration(lookUp), ...replaced);
}

function pathIn(cluster: Cluster, path: Reference["path"]): Reference["path"] | undefined {
  const equivalent = EQUIVALENTS.get(path.join("."));
  if (typeof equivalent !== "object") return equivalent && cluster.pathOf(equivalent);
  if (!cluster.call) return path;
  return cluster.call.release?.hasOutput(equivalent.output) ? [equivalent.output] : undefined;
}

/** Through another configuration of the aws provider, the same name may be another region's cluster. */
function hasSameName(lookUp: Declaration, name: Field, { declaration, name: own }: Cluster): boolean {
  const isSameRegion =
    providerFor(lookUp, "aws").block === providerFor(declaration, "aws").block &&
    lookUp.body.get("region").string("") === declaration.body.get("region").string("");
  return name.value !== undefined && own.is(name.value) === true && isKnownAtPlan(name) && isSameRegion;
}

function hasDependsOn({ body, module: { call } }: Declaration): boolean {
  return body.get("depends_on").entry !== undefined || (call !== undefined && hasDependsOn(call));
}
