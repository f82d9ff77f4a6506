import type { ModuleRelease } from "./modules";
import { namesAt, releasesWith } from "./table";
import controller from "./tables/program-controller.json";
import { normalVersion } from "./version";

/** The actions of the IAM policy that a release of the load balancer controller publishes, if the tables have it. */
export function controllerActionsOf(appVersion: string): ReadonlySet<string> | undefined {
  const version = normalVersion(appVersion) ?? appVersion;
  return controller.releases.includes(version) ? namesAt(controller, "actions", version) : undefined;
}

/** The first release of the controller whose policy has the action. */
export function firstControllerNeeding(action: string): string | undefined {
  return releasesWith(controller, "actions", action)[0];
}

/**
 * The actions of a module's own policy for the controller: the iam module's IRSA submodule, eks-pod-identity or
 * eks-blueprints-addons. Undefined for a release with no such policy.
 */
export function controllerActionsGrantedBy(release: ModuleRelease): ReadonlySet<string> | undefined {
  const actions = release.facts("controller actions");
  return actions.size === 0 ? undefined : new Set(actions.keys());
}
