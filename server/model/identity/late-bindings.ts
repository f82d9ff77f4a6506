import { installsOf } from "../installs/installs";
import { accountIn, accountNameOf, podsOf } from "../kubernetes/workloads";
import type { Stack, Subject } from "../stack";
import { dependsOn } from "../terraform/order";
import { annotationsOf, associationsOf, type Binding, isFor } from "./bindings";
import { identityOf } from "./identity";
import { isMentioned } from "../pitfalls/match";

/** An install or a workload whose pods may start before its only binding is made. */
export interface LateBinding {
  readonly user: Subject;
  readonly binding: Binding;
  /** The binding depends on the install or the workload. Otherwise neither depends on the other. */
  readonly isReversed: boolean;
}

const RESTART = /rollout restart|restartedAt/;

export function lateBindingsOf(stack: Stack): LateBinding[] {
  return [...ofInstalls(stack), ...ofWorkloads(stack)].filter(
    ({ user }) => !isMentioned({ stack, subject: user }, RESTART),
  );
}

/** A Helm release starts slowly, so its pods almost never start before an association that is made beside it. */
function ofInstalls(stack: Stack): LateBinding[] {
  return installsOf(stack).items.flatMap((user) => {
    const { declaration } = user;
    // A module's parts are ordered one by one, which the graph does not show.
    if (declaration?.kind !== "resource" || user.workload) return [];
    // Terraform does not wait for the pods of an Application or a HelmRelease, which start well after the binding.
    if (user.via === "argo-cd" || user.via === "flux") return [];
    const [binding, ...others] = identityOf(user).bindings;
    const later = others.length === 0 && binding?.install !== user ? binding?.declaration : undefined;
    return binding && later && later !== declaration && dependsOn(later, declaration)
      ? { user, binding, isReversed: true }
      : [];
  });
}

function ofWorkloads(stack: Stack): LateBinding[] {
  const associations = associationsOf(stack).items.filter(({ isCertain, declaration }) => isCertain && declaration);
  if (associations.length === 0) return [];
  return podsOf(stack).flatMap((pod) => {
    const { workload: user } = pod;
    const { declaration, cluster } = user;
    if (!declaration || !/^kube(rnetes|ctl)_/.test(declaration.type) || user.kind === "CronJob") return [];
    const account = accountIn(user.isTyped ? user.namespace.orDefault("default") : user.namespace, accountNameOf(pod));
    const binding = associations.find((each) => isFor(each, account, cluster));
    const later = binding?.declaration;
    if (later?.module.root !== declaration.module.root || dependsOn(declaration, later) !== false) return [];
    const hasIrsa = annotationsOf(stack).items.some((each) => isFor(each, account, cluster) !== false);
    return binding && !hasIrsa ? { user, binding, isReversed: dependsOn(later, declaration) === true } : [];
  });
}
