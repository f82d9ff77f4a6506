import { isMap, isScalar, pairsOf } from "../../edit/shape";
import type { Field } from "../../evaluate/field";
import type { Module } from "../../evaluate/module";
import {
  ADDON_SETTINGS,
  type AddonSetting,
  BITNAMI_ENV_LISTS,
  CHART_POLICY,
  DEFAULT_OWNER,
} from "../../facts/external-dns-values";
import type { Install } from "../../model/installs/installs";
import type { PublishedCall } from "../../model/terraform/published";
import { call as callCode, type Code, type Fields, object } from "../write";
import { type Given, isEmptyData, orElse } from "./flags";
import { translate, valueAt } from "./translate";

export interface AddonValues {
  readonly fields: Fields;
  readonly dropped: readonly string[];
}

/** The add-on's configuration for the call's values. Code is for the call's module. */
export function addonValuesOf(install: Install, call: PublishedCall): AddonValues | undefined {
  const translation = translate(install, call, (path) => ADDON_SETTINGS.has(path.join(".")));
  const { values } = install;
  if (!translation || !values.get("provider").is("aws")) return undefined;
  if (values.get("txtOwnerId").isSet === false && givesOwnerOtherwise(values)) return undefined;
  // Both are written out, since the add-on need not have the same defaults, and from 0.22 has none for the policy.
  const fields: Record<string, Code> = { policy: CHART_POLICY, txtOwnerId: DEFAULT_OWNER };
  const dropped = translation.dropped.map((path) => path.join(".")).filter((name) => name !== "provider");
  for (const [name, setting] of ADDON_SETTINGS) {
    if (!translation.kept.some(([key]) => key === name)) continue;
    const code = settingCode(install, name, setting, call.declaration.module, fields[name]);
    if (code === undefined && setting.isVital) return undefined;
    if (code === undefined) dropped.push(name);
    else if (code !== null) fields[name] = code;
  }
  for (const name of ["extraArgs", "env"] as const)
    if (!isEmptyData(translation[name])) fields[name] = translation[name];
  return { fields, dropped };
}

/** A second owner id would clash with one that a flag or the environment gives. */
function givesOwnerOtherwise(values: Field): boolean {
  const isOwner = (variable: Field): boolean | undefined => variable.get("name").is("EXTERNAL_DNS_TXT_OWNER_ID");
  const extra = values.get("extraArgs");
  const byFlag =
    extra.value?.kind === "list"
      ? extra.strings().some((flag) => flag.includes("txt-owner-id"))
      : extra.get("txt-owner-id").isSet;
  return byFlag !== false || BITNAMI_ENV_LISTS.some((name) => values.get(name).items().some(isOwner) !== false);
}

/** In the type that the add-on's schema demands. Null if there is nothing to write, and nothing if it cannot be written. */
function settingCode(
  install: Install,
  name: string,
  setting: AddonSetting,
  into: Module,
  fallback?: Code,
): Code | undefined {
  const [field, value] = [install.values.get(name), valueAt(install, [name], into)];
  if (!value) return undefined;
  if (value.code !== 0 && isEmptyData(value.code)) return null;
  const text = field.string();
  if (setting.oneOf && text !== undefined && !setting.oneOf.includes(text)) return undefined;
  const kind = field.value?.kind;
  const isOpen = kind === "unknown" || kind === "null";
  switch (setting.type) {
    case "string":
      return stringCode(field, value, fallback);
    case "bool":
      return isScalar(value.code) ? true : callCode("tobool", orElse(value, false));
    case "list":
      return kind === "list" || isOpen ? orElse(value, []) : undefined;
    case "map":
      return kind === "map" || isOpen ? orElse(value, {}) : undefined;
    case "quantities":
      return quantities(field, value.code);
  }
}

function stringCode(field: Field, { code, mayBeNull }: Given, fallback: Code | undefined): Code {
  if (isScalar(code)) return String(code);
  const mayBeEmpty = mayBeNull || field.isSet === false;
  if (mayBeEmpty && fallback !== undefined) return callCode("coalesce", code, fallback);
  return field.value?.kind === "number" || field.value?.kind === "bool" ? callCode("tostring", code) : code;
}

/** Kubernetes takes `cpu = 1`, and the add-on only `cpu = "1"`. */
function quantities(field: Field, code: Code): Code | undefined {
  if (isScalar(code)) return String(code);
  if (!isMap(code)) return field.isUnknown || hasNumber(field) ? undefined : code;
  const pairs = pairsOf(code).map(
    ([key, each]) => [key, quantities(typeof key === "string" ? field.get(key) : field, each)] as const,
  );
  return pairs.every((pair): pair is readonly [Code, Code] => pair[1] !== undefined) ? object(...pairs) : undefined;
}

function hasNumber(field: Field): boolean {
  return field.value?.kind === "number" || field.entries().items.some(hasNumber);
}
