import type { Field } from "../../evaluate/field";
import { LB_CONTROLLER } from "../../facts/components";
import { controllerActionsGrantedBy } from "../../facts/controller-policy";
import { moduleRelease, releasesOf } from "../../facts/modules";
import { CREATE_LOAD_BALANCER, type LateAction } from "../../facts/policies";
import { majorOf } from "../../facts/version";
import type { OutdatedPolicy } from "../../model/identity/lb-policy";
import type { Policy } from "../../model/identity/policies";
import type { PublishedCall } from "../../model/terraform/published";
import { accepts } from "../../model/terraform/releases";
import { pinModule } from "../terraform/versions";
import { append, type Patch, rewriteText, together } from "../write";
import { attachRights } from "./grant";
import { allow } from "./rights";

export function updatePolicy({ controller, role, policy, missing }: OutdatedPolicy): Patch {
  const actions = missing.map(({ action }) => action);
  return (
    raiseDownload(policy, controller) ??
    (policy.call ? raiseModule(policy.call, missing) : addBesideOlder(policy, missing)) ??
    attachRights(role, { component: LB_CONTROLLER, action: CREATE_LOAD_BALANCER, policy: [allow(actions, ["*"])] })
  );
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
