import { controllerNeeds } from "../../facts/controller-policy";
import { CREATE_LOAD_BALANCER, LATE_LB_ACTIONS, type LateAction } from "../../facts/policies";
import type { Install } from "../installs/installs";
import { identityOf } from "./identity";
import type { Policy } from "./policies";
import { policiesOf } from "./rights";
import type { Role } from "./roles";

/** The load balancer controller's policy, where it is older than the controller. */
export interface OutdatedPolicy {
  readonly controller: string;
  readonly role: Role;
  readonly policy: Policy;
  readonly missing: readonly LateAction[];
}

export function outdatedPolicyOf(install: Install): OutdatedPolicy | undefined {
  const controller = controllerVersionOf(install);
  if (controller === undefined) return undefined;
  const identity = identityOf(install);
  const [found] = identity.roles.flatMap((role) =>
    policiesOf(install.stack, role)
      .items.filter((policy) => policy.may(CREATE_LOAD_BALANCER))
      .map((policy) => ({ role, policy })),
  );
  const missing =
    found &&
    LATE_LB_ACTIONS.filter((late) => controllerNeeds(controller, late.action) && identity.may(late.action) === false);
  return missing?.length && found ? { ...found, controller, missing } : undefined;
}

/** Chart 1.N runs controller 2.N, and from 3.0 the numbers are the same. */
function controllerVersionOf({ appVersion, chart, values }: Install): string | undefined {
  if (appVersion !== undefined || values.get("image", "tag").isSet !== false) return appVersion;
  return chart?.version?.replace(/^1\./, "2.");
}
