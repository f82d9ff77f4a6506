import { type Patch, together } from "../../edit/change";
import { call, type Code, raw } from "../../edit/code";
import { printOperand } from "../../edit/hcl/print";
import type { Field } from "../../evaluate/field";
import { traversalOf } from "../../evaluate/uses";
import type { InputType } from "../../facts/modules";
import { assign } from "./assign";
import { codeOf } from "./code-of";
import { renameKey } from "./entries";
import { siteOf } from "./site";

export type Kind = "value" | "list" | "map";

/** A part of a value that Terraform cannot convert to a variable's type. */
export interface Misfit {
  readonly field: Field;
  readonly type: InputType;
  /** The attribute that the type requires and the object lacks. Without it, the value is of another kind. */
  readonly missing?: string;
}

const KINDS_BY_CONSTRUCTOR = new Map<string, Kind>([
  ...["string", "number", "bool"].map((name) => [name, "value"] as const),
  ...["list", "set", "tuple"].map((name) => [name, "list"] as const),
  ...["map", "object"].map((name) => [name, "map"] as const),
]);

/** Outermost first. The items of a list that should be a map, or the reverse, are looked into as well. */
export function misfitsOf(field: Field, type: InputType): Misfit[] {
  const [given, wanted] = [kindOf(field), kindWanted(type)];
  if (given === undefined || wanted === undefined) return [];
  const own = given !== wanted || !isReadAs(field, type) ? [{ field, type }] : [];
  if (typeof type === "string" || given === "value") return own;
  if (!("object" in type)) {
    const members = (given === "list" ? field.items() : field.entries()).items;
    return [...own, ...members.flatMap((member) => misfitsOf(member, "list" in type ? type.list : type.map))];
  }
  if (given !== "map") return own;
  return [
    ...(type.required ?? []).filter((key) => !field.get(key).value).map((missing) => ({ field, type, missing })),
    ...Object.entries(type.object).flatMap(([key, inner]) => misfitsOf(field.get(key), inner)),
  ];
}

/** The code that makes a map of a list, or a list of a map. A map made so has the indexes for keys, as `for_each` had. */
export function regrouping({ field, type, missing }: Misfit): ((code: Code) => Code) | undefined {
  if (missing !== undefined || typeof type === "string") return undefined;
  if ("map" in type && kindOf(field) === "list") return asMap;
  return "list" in type && kindOf(field) === "map" ? (map) => call("values", map) : undefined;
}

/** It suits a map too. */
export function asMap(list: Code): Code {
  return raw(`{ for key, item in ${printOperand(list)} : key => item }`);
}

/**
 * Renames a key whose new name wants this type. One value becomes a list of it and a list of one its item, and there
 * is no patch where the value would still not fit. With `takesEither`, a list does for a map of objects, and the reverse.
 */
export function renameKeyAs(field: Field, name: string, type: InputType = "any", takesEither = false): Patch {
  const fits = (value: Field, wanted: InputType): boolean =>
    misfitsOf(value, wanted).every((misfit) => takesEither && holdsObjects(misfit.type) && regrouping(misfit));
  if (fits(field, type)) return renameKey(field, name);
  const [misfit, ...others] = misfitsOf(field, type);
  const regroup = misfit?.field === field && others.length === 0 && holdsObjects(type) ? regrouping(misfit) : undefined;
  if (regroup) return renameKey(field, name, regroup);
  if (typeof type === "object" && "list" in type)
    return kindOf(field) !== "list" && fits(field, type.list) ? renameKey(field, name, (only) => [only]) : undefined;

  const { items, isComplete } = field.items();
  const [only] = kindOf(field) === "list" && isComplete && items.length === 1 ? items : [];
  const { module } = field.keyPlace;
  const code = only && module && fits(only, type) ? codeOf(only, module) : undefined;
  return code === undefined ? undefined : together(renameKey(field, name), assign(field, code));
}

/** What the value is, or else what the variable that it is read from is declared to be. */
export function kindOf(field: Field): Kind | undefined {
  const { value } = field;
  if (!value || value.kind === "null") return undefined;
  if (value.kind !== "unknown") return value.kind === "list" || value.kind === "map" ? value.kind : "value";
  if (value.reference?.path.length === 0) return "map";
  const site = siteOf(field);
  if (site?.syntax !== "hcl") return undefined;
  if (site.node.kind === "for") return site.node.key ? "map" : "list";
  const [namespace, name, ...rest] = traversalOf(site.node) ?? [];
  const variables = namespace === "var" && rest.length === 0 ? site.module.declarations("variable") : [];
  const type = variables
    .find((each) => each.name === name)
    ?.block.attributes.find((each) => each.name === "type")?.value;
  return type?.kind === "call" || type?.kind === "variable" ? KINDS_BY_CONSTRUCTOR.get(type.name) : undefined;
}

export function describeType(type: InputType): string {
  if (typeof type === "string") return `a ${type}`;
  return "list" in type ? "a list" : "map" in type ? "a map" : "an object";
}

function kindWanted(type: InputType): Kind | undefined {
  if (typeof type === "string") return type === "any" ? undefined : "value";
  return "list" in type ? "list" : "map";
}

function isReadAs(field: Field, type: InputType): boolean {
  if (field.isUnknown) return true;
  if (type === "number") return field.number() !== undefined;
  return (
    type !== "bool" ||
    field.bool(false) !== undefined ||
    (field.value?.kind === "string" && /^[01]$/.test(field.value.value))
  );
}

function holdsObjects(type: InputType): boolean {
  const element = typeof type === "string" || "object" in type ? undefined : "list" in type ? type.list : type.map;
  return typeof element === "object" && "object" in element;
}
