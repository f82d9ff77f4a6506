import { sketch } from "../../evaluate/text";
import { and, type Truth } from "../../evaluate/truth";
import { EXTERNAL_DNS, LB_CONTROLLER } from "../../facts/components";
import { CREATE_LOAD_BALANCER, CREATE_VOLUME, ROUTE53_WRITE } from "../../facts/policies";
import type { Deployment } from "../deployment";
import type { Binding } from "../identity/bindings";
import { identityOf } from "../identity/identity";
import { hasAgent } from "../identity/pod-identity";
import { policiesOf } from "../identity/rights";
import type { Role } from "../identity/roles";
import { callsRoute53 } from "../identity/route53";
import { admits } from "../identity/trust";
import type { Install } from "../installs/installs";
import { concernsFor, type Drawing } from "./graph";
import { collapsed, present, shortAddress } from "./words";

/** The controllers that call AWS, each with an action that it cannot work without. */
const KEY_ACTIONS = new Map([
  [LB_CONTROLLER, CREATE_LOAD_BALANCER],
  [EXTERNAL_DNS, ROUTE53_WRITE],
  ["aws-ebs-csi-driver", CREATE_VOLUME],
  ["karpenter", "ec2:CreateFleet"],
  ["cluster-autoscaler", "autoscaling:SetDesiredCapacity"],
]);

const VIA = { irsa: "IRSA", "pod-identity": "Pod Identity" };

/** The action that stands for the rights that the install needs, if it is known to need any. */
export function keyActionOf(install: Install): string | undefined {
  const { component } = install;
  return component === EXTERNAL_DNS && callsRoute53(install) === false ? undefined : KEY_ACTIONS.get(component);
}

export function hasRights(install: Install): boolean {
  return keyActionOf(install) !== undefined || identityOf(install).bindings.length > 0;
}

/** Draws the way from a controller through its service account to its role. */
export function drawRights(drawing: Drawing, install: Install, controller: string): void {
  const { serviceAccount, place } = install;
  const { account, bindings } = identityOf(install);
  const at = account?.object.place ?? place;
  const isThere = serviceAccount.isCreated === true || account !== undefined || undefined;
  const id = drawing.part(serviceAccount, "service account", sketch(serviceAccount.name), {
    lines: [`namespace ${sketch(serviceAccount.namespace)}`],
    holds: isThere,
    at,
    concerns: concernsFor(account ? [account.object] : []),
  });
  drawing.link(controller, id, { holds: isThere, at });
  for (const binding of bindings) drawBinding(drawing, install, id, binding);
  if (bindings.length === 0) drawUnbound(drawing, install, id);
}

function drawBinding(drawing: Drawing, install: Install, account: string, binding: Binding): void {
  const { role, via, place, cluster } = binding;
  const id = role
    ? drawRole(drawing, install.deployment, role)
    : drawing.part(binding, "IAM role", "Not in view", { holds: undefined, at: place });
  drawing.link(account, id, {
    lines: [VIA[via], ...actionLine(install)],
    holds: and(isTrusted(binding, install), mayAct(install)),
    at: place,
    concerns: [
      ...concernsFor(
        [binding, ...(role ? [role] : []), ...(cluster && via === "pod-identity" ? [cluster] : [])],
        "trust",
      ),
      ...concernsFor([install], "rights"),
    ],
  });
}

function drawUnbound(drawing: Drawing, install: Install, account: string): void {
  const { via, roles } = identityOf(install);
  const { place: at, deployment } = install;
  const holds = mayAct(install);
  const title = via === "keys" ? "Credentials of its own" : holds === false ? "None" : "Not in view";
  // Node groups mostly have the same policies, so one role stands for them all.
  const [role] = via === "node-role" ? roles : [];
  const id = role
    ? drawRole(drawing, deployment, role)
    : drawing.part(identityOf(install), "IAM role", title, { holds: undefined, at });
  const lines = present(role && "borrows from the nodes", ...actionLine(install));
  drawing.link(account, id, { lines, holds, at, concerns: concernsFor([install], "rights") });
}

function drawRole(drawing: Drawing, deployment: Deployment, role: Role): string {
  const { items, isComplete } = policiesOf(deployment, role);
  const policies = collapsed(items.map(({ label }) => shortAddress(label) || "…"));
  const none = isComplete && policies.length === 0 && "no policy";
  return drawing.part(role, "IAM role", shortAddress(role.label), {
    lines: present(...policies, none, !isComplete && "? not all policies are known"),
    holds: role.declaration.isCertain || undefined,
    at: role.place,
    concerns: concernsFor([role]),
  });
}

function isTrusted(binding: Binding, { declaration, makesRole }: Install): Truth {
  const trust = binding.role?.trust?.();
  // A wrapper module fits the trust of its own role to its own service account.
  if (!trust) return (makesRole && binding.role && binding.role.declaration === declaration) || undefined;
  return binding.via === "irsa"
    ? admits(trust, binding)
    : and(trust.admitsPods, binding.cluster && hasAgent(binding.cluster));
}

function mayAct(install: Install): Truth {
  const action = keyActionOf(install);
  return action === undefined || identityOf(install).may(action);
}

function actionLine(install: Install): string[] {
  const action = keyActionOf(install)?.replace(/^.*:/, "");
  const may = mayAct(install);
  return action === undefined ? [] : [may === undefined ? `may it ${action}?` : `may ${may ? "" : "not "}${action}`];
}
