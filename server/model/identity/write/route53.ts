import { ROUTE53_WRITE } from "../../../facts/policies";
import type { Install } from "../../installs/installs";
import { assign, type Patch } from "../../write";
import { identityOf } from "../identity";
import { attachesPolicy } from "../lablabs/role";
import { emptyZoneListOf } from "../route53";
import { grantRights } from "./grant";
import { EVERY_ZONE, route53ReadRights, route53Rights } from "./rights";

/** Completes the policy that a module has for external-dns, or else grants what is missing. */
export function grantRoute53(install: Install): Patch {
  const zones = emptyZoneListOf(install);
  if (zones) return assign(zones, EVERY_ZONE);
  const mayWrite = identityOf(install).may(ROUTE53_WRITE);
  return enableOwnPolicy(install) ?? grantRights(install, mayWrite ? route53ReadRights() : route53Rights());
}

/** The lablabs module has the policy, and needs only to be told to attach it. */
function enableOwnPolicy(install: Install): Patch {
  const { call, via } = install;
  const [role] = identityOf(install).roles;
  if (!call || via !== "lablabs" || role?.declaration !== call.declaration || attachesPolicy(call) !== false)
    return undefined;
  const assumes = call.argument("irsa_assume_role_enabled").bool(false);
  return assumes === false ? assign(call.argument("irsa_policy_enabled"), true) : undefined;
}
