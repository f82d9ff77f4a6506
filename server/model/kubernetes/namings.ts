import type { Field } from "../../evaluate/field";
import { NAMED_KINDS, OBJECT_REFERENCES, type ObjectReference } from "../../facts/references";
import type { Cluster } from "../clusters/clusters";
import { associationsOf, isFor } from "../identity/bindings";
import { rolesOf } from "../identity/roles";
import { namesAccount } from "../identity/trust";
import { type Install, possibleInstallsOf } from "../installs/installs";
import { cached, type Stack, type Subject } from "../stack";
import { foreignCallsOf } from "../terraform/foreign";
import { groupOf } from "./definitions";
import { namespaceOf } from "./namespaces";
import { allObjectsOf, type KubernetesObject, objectsByKind } from "./objects";
import { rbacGapsOf } from "./rbac";
import { claimsOf } from "./storage";

/** A place where an object is named. */
export interface Naming {
  readonly holder: Subject;
  readonly cluster?: Cluster;
  readonly name: Field;
  readonly kind: string;
  /** Where the kind is given, or could be. */
  readonly kindField?: Field;
  /** Where it is looked for. Missing for a kind that has no namespace. */
  readonly namespace?: Field;
  /** Completes "…does not exist, so". */
  readonly consequence: string;
  /** The files make the cluster, and a new cluster has no such object unless they make that too. */
  readonly isForNewCluster?: boolean;
  /** The switch that would have the holder create it. */
  readonly creation?: Field;
}

/** Kinds whose `namespace`, if they give one, is ignored. */
const UNNAMESPACED =
  /^Cluster|^(Namespace|NodePool|Provisioner|PersistentVolume)$|(Class|Params|Config|Configuration|Definition|Template)$/;

const namingsByRows = cached((stack: Stack) =>
  OBJECT_REFERENCES.flatMap((row) => {
    const [group, kind] = row.from;
    const holders = objectsByKind(stack)
      .get(kind)
      ?.filter(
        ({ apiVersion, isPatch, isTyped }) => !isPatch && (isTyped || groupOf(apiVersion.string() ?? "") === group),
      );
    return (holders ?? []).flatMap((holder) =>
      (isMadeByAnnotation(holder, row) ? [] : [holder.body])
        .flatMap((body) =>
          row.path.reduce((fields, key) => fields.flatMap((field) => holder.at([key], field).items().items), [body]),
        )
        .flatMap((map) => namingIn(stack, holder, map, row) ?? [])
        .map((naming) => (row.isLenient ? naming : withProof(stack, naming, holder))),
    );
  }),
);

export function namingsOf(stack: Stack): Naming[] {
  // A known controller's binding is left to `controller-rbac-missing`, which explains more.
  const misbound = new Set<Subject>(rbacGapsOf(stack).flatMap((gap) => ("binding" in gap ? gap.binding : [])));
  return [
    ...namingsByRows(stack).filter(({ holder }) => !misbound.has(holder)),
    ...storageClassNamings(stack),
    ...namespaceNamings(stack),
  ];
}

function isMadeByAnnotation({ annotations }: KubernetesObject, { unlessAnnotation }: ObjectReference): boolean {
  return (
    unlessAnnotation !== undefined &&
    annotations.entries().some(({ name = "" }) => unlessAnnotation.test(name)) !== false
  );
}

function namingIn(stack: Stack, holder: KubernetesObject, map: Field, row: ObjectReference): Naming | undefined {
  const at = (key: string): Field => holder.at([key], map);
  const isWhole = row.key === undefined;
  const kind = (isWhole ? at("kind").string(row.kinds[0]) : row.kinds[0]) ?? "";
  const isVoid =
    at("optional").bool(false) !== false ||
    (row.unless !== undefined && !at(row.unless).isAbsent) ||
    holder.at(["port", "name"], map).is("use-annotation") !== false;
  if (isVoid || !row.kinds.includes(kind)) return undefined;
  const own = namespaceOf(stack, holder);
  const namespace = isWhole ? at("namespace").or(own) : own;
  return {
    holder,
    cluster: holder.cluster,
    name: at(row.key ?? "name"),
    kind,
    kindField: isWhole ? at("kind") : undefined,
    namespace: NAMED_KINDS[kind]?.isClusterScoped ? undefined : namespace,
    consequence: row.consequence,
  };
}

/** The provider waits for a workload's pods, so what they need must come from the root that makes their cluster. */
function withProof(stack: Stack, naming: Naming, { isTyped, declaration, cluster }: KubernetesObject): Naming {
  if (naming.kind !== "Secret" && naming.kind !== "ConfigMap") return withRoleAsProof(stack, naming);
  const isForNewCluster =
    isTyped &&
    declaration?.body.get("wait_for_rollout").bool(/deployment|stateful_set/.test(declaration.type)) === true &&
    cluster?.declaration?.module.root === declaration.module.root &&
    foreignCallsOf(stack).length === 0;
  return { ...naming, isForNewCluster };
}

/** Files that give a service account its role would normally create it too. Neither a role nor an association does. */
function withRoleAsProof(stack: Stack, naming: Naming): Naming {
  const { kind, name, namespace, cluster } = naming;
  if (kind !== "ServiceAccount" || !name.value || !namespace?.value || !cluster?.declaration) return naming;
  if (foreignCallsOf(stack).length > 0) return naming;
  const account = { name: name.value, namespace: namespace.value };
  const hasRole =
    associationsOf(stack).items.some((association) => isFor(association, account, cluster)) ||
    rolesOf(stack).some(({ trust }) => trust && namesAccount(trust(), account));
  return { ...naming, isForNewCluster: hasRole };
}

function storageClassNamings(stack: Stack): Naming[] {
  return claimsOf(stack).map(({ subject, cluster, className }) => ({
    holder: subject,
    cluster,
    name: className,
    kind: "StorageClass",
    consequence: "it gets no volume",
    isForNewCluster: foreignCallsOf(stack).length === 0,
  }));
}

function namespaceNamings(stack: Stack): Naming[] {
  const installs = possibleInstallsOf(stack).items;
  const releases = installs.filter((install) => creationOf(install)?.bool(false) === false);
  const makers = installs.filter(
    (install) => !releases.includes(install) && !(install.addon && install.namespace.kind !== "string"),
  );
  const inReleases = releases.map((holder) => ({
    holder,
    name: holder.declaration?.body.get("namespace"),
    creation: creationOf(holder),
  }));
  // A GitOps tool may be told to create the namespace that it applies to.
  const objects = allObjectsOf(stack).items.filter(
    ({ isPatch, declaration }) => !isPatch && (declaration ?? stack.deliveries.length === 0),
  );
  const inObjects = objects
    .filter(
      ({ kind, declaration }) =>
        !UNNAMESPACED.test(kind) && declaration?.body.get("override_namespace").isAbsent !== false,
    )
    .map((holder) => ({ holder, name: holder.namespace, creation: undefined }));
  const hasOtherMakers =
    foreignCallsOf(stack).length > 0 ||
    ["Application", "ApplicationSet"].some((kind) => objectsByKind(stack).has(kind));
  return [...inReleases, ...inObjects].flatMap(({ holder, name, creation }) => {
    const { cluster, declaration } = holder;
    if (!name || name.isAbsent || makers.some(({ namespace }) => name.is(namespace) !== false)) return [];
    const isBesideCluster = declaration !== undefined && cluster?.declaration?.module.root === declaration.module.root;
    const isForNewCluster = isBesideCluster && !hasOtherMakers;
    return { holder, cluster, name, kind: "Namespace", consequence: "it cannot be created", isForNewCluster, creation };
  });
}

function creationOf({ via, declaration, prefix }: Install): Field | undefined {
  return via === "helm_release" && prefix.length === 0 ? declaration?.body.get("create_namespace") : undefined;
}
