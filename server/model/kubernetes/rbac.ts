import type { Field } from "../../evaluate/field";
import { and, or, PartialList, type Truth } from "../../evaluate/truth";
import type { Watched } from "../../facts/component";
import { componentFacts } from "../../facts/components";
import { atLeast } from "../../facts/version";
import { mayShareCluster } from "../clusters/links";
import { type Install, installsOf } from "../installs/installs";
import type { Stack } from "../stack";
import { type KubernetesObject, objectsOf } from "./objects";

/** A controller that is written out, and is not allowed to watch what it needs. */
export type RbacGap = { readonly install: Install } & (
  | { readonly missing: readonly Watched[]; readonly role: KubernetesObject; readonly verb: "list" | "watch" }
  /** Its only binding names the account in another namespace. */
  | { readonly binding: KubernetesObject; readonly namespace: Field; readonly meant: string }
);

export function rbacGapsOf(stack: Stack): RbacGap[] {
  return installsOf(stack).items.flatMap((install) => (install.via === "manifest" ? (gapOf(install) ?? []) : []));
}

function gapOf(install: Install): RbacGap | undefined {
  const { stack, cluster, component, namespace, values } = install;
  const watched = componentFacts(component)?.watches?.filter((each) => isWatched(install, each)) ?? [];
  const account = values.get(...(componentFacts(component)?.account?.path ?? ["serviceAccount"]), "name").value;
  if (watched.length === 0 || !account) return undefined;
  const near = (...kinds: string[]): PartialList<KubernetesObject> =>
    objectsOf(stack, ...kinds).filter(
      (each) => mayShareCluster(each.cluster, cluster) && (each.isPatch ? undefined : true),
    );
  const subjectsOf = (binding: KubernetesObject): PartialList<Field> =>
    binding
      .at(["subjects"])
      .items()
      .filter((each) => and(each.get("kind").is("ServiceAccount"), each.get("name").is(account)));
  const bindings = near("ClusterRoleBinding", "RoleBinding").filter((each) => subjectsOf(each).some(() => true));
  const [first] = bindings.items;
  if (!first || !bindings.isComplete) return undefined;

  const meant = install.workload?.object.namespace.string();
  const spaces = bindings.items.flatMap((each) => subjectsOf(each).items.map((subject) => subject.get("namespace")));
  const [only, ...others] = spaces;
  if (only && meant && others.length === 0 && only.isSet && only.is(namespace) === false)
    return { install, binding: first, namespace: only, meant };

  const roles = bindings.flatMap((binding) => {
    const reference = (key: string): Field => binding.at(["roleRef", key]);
    const name = reference("name").value;
    const found = near(reference("kind").string() ?? "").filter((role) => name && role.name.is(name));
    return found.items.length > 0 ? found : PartialList.unknown<KubernetesObject>();
  });
  const role = roles.items.find(({ kind }) => kind === "ClusterRole") ?? roles.items[0];
  const gaps = (["list", "watch"] as const).map((verb) => ({
    verb,
    missing: watched.filter((each) => roles.some((bound) => allows(bound, verb, each)) === false),
  }));
  const gap = gaps.find(({ missing }) => missing.length > 0);
  return role && gap && { ...gap, install, role };
}

function isWatched({ appVersion, values }: Install, watched: Watched): boolean {
  const { since, before, onlyWith, onlyIfConfigured, unlessFlag } = watched;
  if ((since ?? before) !== undefined && appVersion === undefined) return false;
  const version = appVersion ?? "";
  return (
    (since === undefined || atLeast(version, since)) &&
    (before === undefined || !atLeast(version, before)) &&
    (!onlyWith || values.get(onlyWith.list).strings().items.includes(onlyWith.item)) &&
    (!onlyIfConfigured || onlyIfConfigured.test(values.get("config", "outputs").string() ?? "")) &&
    (!unlessFlag ||
      values
        .get("extraArgs")
        .strings()
        .every((flag) => !unlessFlag.test(flag)) === true)
  );
}

export function allows(role: KubernetesObject, verb: string, { group, resource }: Watched): Truth {
  if (!role.at(["aggregationRule"]).isAbsent) return undefined;
  return role
    .at(["rules"])
    .items()
    .some((rule) => {
      const has = (key: string, name: string): Truth =>
        role
          .at([key], rule)
          .items()
          .some((each) => or(each.is(name), each.is("*"), name === "" && each.isAbsent));
      return and(has("apiGroups", group), has("resources", resource), has("verbs", verb));
    });
}
