import type { ModuleRelease } from "./modules";
import { releasesWith } from "./table";
import controller from "./tables/program-controller.json";
import { atLeast } from "./version";

/** Whether the policy of that release of the load balancer controller, or of an earlier one, has the action. */
export function controllerNeeds(appVersion: string, action: string): boolean {
  const [first] = releasesWith(controller, "actions", action);
  return first !== undefined && atLeast(appVersion, first);
}

/**
 * The actions of a module's own policy for the controller: the iam module's IRSA submodule, eks-pod-identity or
 * eks-blueprints-addons. Undefined for a release with no such policy.
 */
export function controllerActionsGrantedBy(release: ModuleRelease): ReadonlySet<string> | undefined {
  const actions = release.facts("controller actions");
  return actions.size === 0 ? undefined : new Set(actions.keys());
}
