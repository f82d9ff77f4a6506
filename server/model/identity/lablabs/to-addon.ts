import type { Field } from "../../../evaluate/field";
import type { Module } from "../../../evaluate/module";
import { usesOf } from "../../../evaluate/uses";
import { EXTERNAL_DNS } from "../../../facts/components";
import { addonsOf } from "../../clusters/addons";
import { newAddonTakes } from "../../clusters/write-addons";
import type { Install } from "../../installs/installs";
import type { PublishedCall } from "../../terraform/published";
import { call as callCode, type Code, codeOf, type Fields, type Patch, removeDeclaration, together } from "../../write";
import { callsRoute53 } from "../route53";
import { addAddonWithRights } from "../write/grant";
import { EVERY_ZONE, route53Rights, zoneArn } from "../write/rights";
import { assumedRoles } from "./role";

/** They decide which records it owns and touches, and mean the same in both charts. */
const CARRIED_VALUES = ["txtOwnerId", "txtPrefix", "txtSuffix", "domainFilters", "policy", "sources"];

/** Replaces a lablabs call by the EKS add-on, with a role for the same zones. */
export function switchToAddon(install: Install): Patch {
  const { call, cluster, values } = install;
  if (!call || !cluster || !isReplaceable(call) || !callsRoute53(install)) return undefined;
  if (addonsOf(cluster).some(({ name }) => name === EXTERNAL_DNS) !== false) return undefined;
  const { module } = cluster.declaration;
  const zones = zoneArns(call.argument("policy_allowed_zone_ids"), module);
  const carried = carriedValues(values, module);
  if (zones === undefined || !carried) return undefined;
  const hasValues = Object.keys(carried).length > valuesLostByAddon(install).length;
  const settings = { configuration_values: hasValues ? callCode("jsonencode", carried) : undefined };
  return together(removeDeclaration(call.declaration), addAddonWithRights(cluster, route53Rights(zones), settings));
}

/** The values that cannot be carried over, since v18 of the EKS module passes none to an add-on. */
export function valuesLostByAddon({ cluster, values }: Install): string[] {
  return cluster && !newAddonTakes(cluster, "configuration_values") ? keysToCarry(values) : [];
}

/** Nothing reads its outputs, it is the only instance of its block, and it works in its own account. */
function isReplaceable(call: PublishedCall): boolean {
  const { declaration } = call;
  const { root, directory } = declaration.module;
  return (
    usesOf(declaration).every(({ attribute }) => attribute.name === "depends_on") &&
    declaration.key === undefined &&
    root.modules.filter((module) => module.directory === directory).length === 1 &&
    assumedRoles(call).isSet === false
  );
}

function keysToCarry(values: Field): string[] {
  return CARRIED_VALUES.filter((key) => !values.get(key).isAbsent);
}

function carriedValues(values: Field, into: Module): Fields | undefined {
  const pairs = keysToCarry(values).map((key) => [key, codeOf(values.get(key), into)] as const);
  return pairs.every(([, code]) => code !== undefined) ? Object.fromEntries(pairs) : undefined;
}

function zoneArns(ids: Field, into: Module): Code | undefined {
  if (ids.isAbsent) return EVERY_ZONE;
  const list = codeOf(ids, into);
  const known = ids.strings();
  const isLiteral = known.isComplete && ids.place.start > ids.keyPlace.start && ids.place.file === ids.keyPlace.file;
  if (isLiteral && ids.sources.length === 0) return known.items.map(zoneArn);
  return list === undefined ? undefined : callCode("formatlist", zoneArn("%s"), list);
}
