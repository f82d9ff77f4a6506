import type { Field } from "../../evaluate/field";
import { LB_CONTROLLER } from "../../facts/components";
import { controllerActionsGrantedBy, controllerNeeds } from "../../facts/controller-policy";
import { moduleRelease, releasesOf } from "../../facts/modules";
import { CREATE_LOAD_BALANCER, LATE_LB_ACTIONS, type LateAction } from "../../facts/policies";
import { majorOf } from "../../facts/version";
import type { Install } from "../installs/installs";
import type { PublishedCall } from "../terraform/published";
import { accepts } from "../terraform/releases";
import { pinModule } from "../terraform/write-versions";
import { append, type Patch, rewriteText, together } from "../write";
import { identityOf } from "./identity";
import type { Policy } from "./policies";
import { policiesOf } from "./rights";
import type { Role } from "./roles";
import { attachRights } from "./write/grant";
import { allow } from "./write/rights";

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
    policiesOf(install.deployment, role)
      .items.filter((policy) => policy.may(CREATE_LOAD_BALANCER))
      .map((policy) => ({ role, policy })),
  );
  const missing =
    found &&
    LATE_LB_ACTIONS.filter((late) => controllerNeeds(controller, late.action) && identity.may(late.action) === false);
  return missing?.length && found ? { ...found, controller, missing } : undefined;
}

export function updatePolicy({ controller, role, policy, missing }: OutdatedPolicy): Patch {
  const actions = missing.map(({ action }) => action);
  return (
    raiseDownload(policy, controller) ??
    (policy.call ? raiseModule(policy.call, missing) : addBesideOlder(policy, missing)) ??
    attachRights(role, { component: LB_CONTROLLER, action: CREATE_LOAD_BALANCER, policy: [allow(actions, ["*"])] })
  );
}

/** Chart 1.N runs controller 2.N, and from 3.0 the numbers are the same. */
function controllerVersionOf({ appVersion, chart, values }: Install): string | undefined {
  if (appVersion !== undefined || values.get("image", "tag").isSet !== false) return appVersion;
  return chart?.version?.replace(/^1\./, "2.");
}

/** To the policy of the controller's minor release. */
function raiseDownload({ download }: Policy, controller: string): Patch {
  return download && rewriteText(download.url, `/v${download.version}/`, `/v${controller.replace(/\.\d+$/, ".0")}/`);
}

/** To the last release of the same major, if that has the actions and takes the call as it is. */
function raiseModule(call: PublishedCall, missing: readonly LateAction[]): Patch {
  const { family, submodule } = call.identity;
  const version = releasesOf(family).findLast((each) => majorOf(each) === call.release?.major);
  const release = version === undefined ? undefined : moduleRelease(family, submodule, version);
  if (!release || !accepts(release, call.declaration) || call.resolution.isRecorded) return undefined;
  const hasAll = missing.every(({ action }) => controllerActionsGrantedBy(release)?.has(action));
  return hasAll ? pinModule(call, release.version) : undefined;
}

/** Each action joins the statement that it has upstream, and so gets the same resources and conditions. */
function addBesideOlder({ statements }: Policy, missing: readonly LateAction[]): Patch {
  const lists =
    statements?.items.filter(({ effect }) => effect.is("Deny") === false).map(({ actions }) => actions) ?? [];
  const listFor = ({ beside }: LateAction): Field | undefined =>
    lists.find((list) => list.strings().items.includes(beside));
  if (!missing.every(listFor)) return undefined;
  const actionsFor = (list: Field): string[] =>
    missing.filter((late) => listFor(late) === list).map(({ action }) => action);
  return together(
    ...lists.filter((list) => actionsFor(list).length > 0).map((list) => append(list, ...actionsFor(list))),
  );
}
