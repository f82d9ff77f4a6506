import type { Value } from "../value";
import { fail } from "./failure";

/** `any` is the type of a bare `null`, and as a constraint admits all. `unsure` is a type that only Terraform knows. */
export type Type = Simple | Collection | TupleType | ObjectType;

type Simple = { readonly kind: "string" | "number" | "bool" | "unsure" } | { readonly kind: "any" };

export interface Collection {
  readonly kind: "list" | "set" | "map";
  readonly element: Type;
}

export interface TupleType {
  readonly kind: "tuple";
  readonly items: readonly Type[];
}

export interface ObjectType {
  readonly kind: "object";
  readonly attributes: ReadonlyMap<string, Type>;
  /** The optional attributes, with their defaults. */
  readonly defaults?: ReadonlyMap<string, Value>;
}

export const STRING: Type = { kind: "string" };
export const NUMBER: Type = { kind: "number" };
export const BOOL: Type = { kind: "bool" };
export const ANY: Type = { kind: "any" };
export const UNSURE: Type = { kind: "unsure" };

/** A value states its type where its content does not show it: a null, an empty list, a number that may be a string. */
type Typed = Value & { readonly statedType?: Type };

export function withType(value: Value, statedType: Type): Typed {
  return { ...value, statedType };
}

/** A provider's schema, which is not at hand, converts what is read from a resource. */
export function isUnsure(value: Typed): boolean {
  if (value.kind === "string" || value.kind === "partial") return false;
  return value.kind === "unknown" || value.statedType === UNSURE || value.reference !== undefined;
}

export function typeOf(value: Typed): Type {
  if (isUnsure(value)) return UNSURE;
  if (value.statedType) return value.statedType;
  switch (value.kind) {
    case "list": {
      if (value.rest.length > 0) return UNSURE;
      const items = value.items.map(typeOf);
      return value.type === "tuple" ? { kind: "tuple", items } : { kind: value.type, element: elementType(items) };
    }
    case "map": {
      if (value.rest.length > 0 || value.loose.length > 0) return UNSURE;
      const attributes = new Map([...value.entries].map(([name, entry]) => [name, typeOf(entry.value)]));
      if (value.type === "object") return { kind: "object", attributes };
      return { kind: "map", element: elementType([...attributes.values()]) };
    }
    case "null":
      return ANY;
    case "number":
      return NUMBER;
    case "bool":
      return BOOL;
    default:
      return STRING;
  }
}

/** The items of a collection have one type, so any that is sure tells it. */
function elementType(types: readonly Type[]): Type {
  return types.find(isSure) ?? types[0] ?? UNSURE;
}

/** The element type that an empty list, set or map remembers. */
export function statedElement({ statedType }: Typed): Type | undefined {
  return statedType && "element" in statedType ? statedType.element : undefined;
}

/** Whether no value of the one type converts to the other, as between a string and a list. */
export function areIncompatible(a: Type, b: Type): boolean {
  const [first, second] = [familyOf(a), familyOf(b)];
  return first !== undefined && second !== undefined && first !== second;
}

export function familyOf(type: Type): "primitive" | "sequence" | "mapping" | undefined {
  if (type.kind === "any" || type.kind === "unsure") return undefined;
  if (type.kind === "map" || type.kind === "object") return "mapping";
  return type.kind === "tuple" || "element" in type ? "sequence" : "primitive";
}

export function isSure(type: Type): boolean {
  return type.kind !== "unsure" && innerTypes(type).every(isSure);
}

export function hasAny(type: Type): boolean {
  return type.kind === "any" || innerTypes(type).some(hasAny);
}

export function isSameType(a: Type, b: Type | undefined): boolean {
  if (a.kind !== b?.kind) return false;
  const [inA, inB] = [innerTypes(a), innerTypes(b)];
  if (inA.length !== inB.length) return false;
  if (a.kind !== "object" || b.kind !== "object") return inA.every((type, index) => isSameType(type, inB[index]));
  return [...a.attributes].every(([name, type]) => isSameType(type, b.attributes.get(name)));
}

function innerTypes(type: Type): readonly Type[] {
  if (type.kind === "tuple") return type.items;
  if (type.kind === "object") return [...type.attributes.values()];
  return "element" in type ? [type.element] : [];
}

/** The type that Terraform converts all of these to, as it does the branches of a conditional. */
export function unify(types: readonly Type[]): Type {
  const [first = ANY] = types;
  if (types.every((type) => isSameType(first, type))) return first;
  const kinds = new Set(types.map(({ kind }) => kind));
  const areAll = (...allowed: Type["kind"][]): boolean => [...kinds].every((kind) => allowed.includes(kind));

  if (kinds.has("string") && areAll("string", "number", "bool", "any", "unsure")) return STRING;
  if (areAll("number", "any")) return NUMBER;
  if (areAll("bool", "any")) return BOOL;
  if (kinds.has("unsure") || kinds.has("any")) return UNSURE;
  if (areAll("tuple", "list", "set")) return unifySequences(types, kinds);
  if (areAll("object", "map")) return unifyMappings(types);
  return fail("the values have no type in common");
}

function unifySequences(types: readonly Type[], kinds: ReadonlySet<Type["kind"]>): Type {
  const rows = types.map(innerTypes);
  const [first = []] = rows;
  if (kinds.size === 1 && kinds.has("tuple") && rows.every((row) => row.length === first.length)) {
    return { kind: "tuple", items: first.map((_, index) => unify(rows.map((row) => row[index] ?? ANY))) };
  }
  return { kind: kinds.has("set") && !kinds.has("list") ? "set" : "list", element: unify(rows.flat()) };
}

function unifyMappings(types: readonly Type[]): Type {
  const objects = types.filter((type) => type.kind === "object").map(({ attributes }) => attributes);
  const names = [...(objects[0]?.keys() ?? [])];
  const areAlike = objects.every((object) => object.size === names.length && names.every((name) => object.has(name)));
  if (objects.length < types.length || !areAlike) return { kind: "map", element: unify(types.flatMap(innerTypes)) };
  const unified = names.map((name) => [name, unify(objects.map((object) => object.get(name) ?? ANY))] as const);
  return { kind: "object", attributes: new Map(unified) };
}
