import { convertedUnknown } from "../after-apply";
import { boolValue, derived, mapValue, NULL, numberValue, stringValue } from "../build";
import { findEntry } from "../inspect";
import { textOfValue } from "../text";
import type { Entry, ListValue, MapValue, Value } from "../value";
import { fail, ifDecided, undecided } from "./failure";
import { restOf } from "./iterate";
import { parseNumber } from "./numbers";
import { asSet } from "./order";
import type { Collection, ObjectType, TupleType, Type } from "./type";
import { ANY, areIncompatible, hasAny, isUnsure, statedElement, typeOf, unify, UNSURE, withType } from "./type";

export function toText(value: Value): string {
  if (value.kind === "unknown" || value.kind === "partial") undecided();
  return textOfValue(value) ?? fail("a string is required");
}

export function toNumber(value: Value): number {
  if (value.kind === "number") return value.value;
  if (value.kind === "unknown" || value.kind === "partial") undecided();
  return value.kind === "string" ? parseNumber(value.value) : fail("a number is required");
}

export function toBool(value: Value): boolean {
  if (value.kind === "bool") return value.value;
  if (value.kind === "unknown" || value.kind === "partial") undecided();
  const text = value.kind === "string" ? value.value : "";
  if (text === "true" || text === "1") return true;
  return text === "false" || text === "0" ? false : fail("a bool is required");
}

/** The value as a string that may be unknown, in whole or in part, but is not null. */
export function toStringValue(value: Value): Value {
  if (value.kind === "string" || value.kind === "partial" || value.kind === "unknown") return value;
  return tracedLike(value, stringValue(toText(value)));
}

/** Terraform's conversion. The result and its parts keep the places where they were written. */
export function convert(value: Value, type: Type): Value {
  if (type.kind === "any") return value;
  if (value.kind === "unknown") return convertedUnknown(value, type);
  if (value.kind === "null") {
    return areIncompatible(typeOf(value), type) ? fail("a null is of the wrong type") : withType(value, type);
  }
  switch (type.kind) {
    case "string":
      return toStringValue(value);
    case "number":
    case "bool":
      return value.kind === type.kind && !isUnsure(value) ? value : tracedLike(value, convertScalar(value, type.kind));
    case "unsure":
      return unsure(value);
    case "object":
      return tracedLike(value, toObject(requireMap(value), type));
    case "map":
      return tracedLike(value, toMap(requireMap(value), type));
    case "tuple":
      return tracedLike(value, toTuple(requireList(value), type));
    case "list":
    case "set":
      return tracedLike(value, toSequence(requireList(value), type.kind, type.element));
  }
}

export function requireList(value: Value): ListValue {
  if (value.kind === "unknown") undecided();
  return value.kind === "list" ? value : fail("a list is required");
}

export function requireMap(value: Value): MapValue {
  if (value.kind === "unknown") undecided();
  return value.kind === "map" ? value : fail("a map or an object is required");
}

/** A list, set or map, which remembers its element type when it has no item to show it. */
export function collectionOf(value: ListValue | MapValue, element: Type): Value {
  const size = value.kind === "list" ? value.items.length : value.entries.size + value.loose.length;
  if (size > 0 || value.rest.length > 0 || value.type === "tuple" || value.type === "object") return value;
  return withType(value, { kind: value.type, element });
}

function tracedLike({ origin, reference }: Value, value: Value): Value {
  return { ...value, origin, reference };
}

function convertScalar(value: Value, kind: "number" | "bool"): Value {
  const converted = ifDecided(() => (kind === "bool" ? boolValue(toBool(value)) : numberValue(toNumber(value))));
  return converted ?? derived(`to${kind}`, value);
}

/** Whatever the type is, the content stays the same, so only comparing and encoding have to hold back. */
function unsure(value: Value): Value {
  if (value.kind === "string" || value.kind === "partial" || value.kind === "unknown") return value;
  if (value.kind === "list") return withType({ ...value, items: value.items.map(unsure) }, UNSURE);
  return withType(value.kind === "map" ? tracedLike(value, mapEntries(value, value.type, unsure)) : value, UNSURE);
}

function mapEntries(map: MapValue, type: MapValue["type"], change: (value: Value) => Value): MapValue {
  const entries = [...map.entries.values(), ...map.loose].map((entry) => withValue(entry, change(entry.value)));
  return mapValue(entries, type, map.rest);
}

function withValue(entry: Entry, value: Value): Entry {
  return value === entry.value ? entry : { key: entry.key, value, written: entry.written };
}

/** An `any` inside a collection's type stands for one type, which all the items must share. */
function settle(element: Type, items: readonly Value[], source: ListValue | MapValue): Type {
  if (areIncompatible(statedElement(source) ?? ANY, element)) fail("an empty collection is of the wrong type");
  if (element === ANY && items.length === 0) return statedElement(source) ?? (isUnsure(source) ? UNSURE : ANY);
  if (!hasAny(element) || items.length === 0) return element;
  const types = items.map((item) => typeOf(convert(item, element)));
  return unify(source.rest.length > 0 ? [...types, UNSURE] : types);
}

function convertItem(item: Value, element: Type, settled: Type): Value {
  const converted = convert(item, element);
  return settled === element ? converted : convert(converted, settled);
}

function toSequence(list: ListValue, type: "list" | "set", element: Type): Value {
  const settled = settle(element, list.items, list);
  const items = list.items.map((item) => convertItem(item, element, settled));
  if (type === "set") return collectionOf({ kind: "list", type, items: asSet(items), rest: list.rest }, settled);
  return collectionOf({ kind: "list", type: "list", items, rest: restOf(list) }, settled);
}

function toMap(map: MapValue, { element }: Collection): Value {
  const values = [...map.entries.values(), ...map.loose].map((entry) => entry.value);
  const settled = settle(element, values, map);
  return collectionOf(
    mapEntries(map, "map", (value) => convertItem(value, element, settled)),
    settled,
  );
}

function toTuple(list: ListValue, type: TupleType): Value {
  if (restOf(list).length > 0) return derived("totuple", list);
  if (list.items.length !== type.items.length) fail("a tuple of another length is required");
  const items = type.items.map((itemType, index) => convert(list.items[index] ?? NULL, itemType));
  return { kind: "list", type: "tuple", items, rest: [] };
}

function toObject(map: MapValue, { attributes, defaults }: ObjectType): Value {
  const entries = [...attributes].map(([name, type]): Entry => {
    const fallback = defaults?.get(name);
    const entry = findEntry(map, name);
    if (!entry) return { key: stringValue(name), value: convert(fallback ?? fail("an attribute is missing"), type) };
    const takesDefault = entry.value.kind === "null" && fallback !== undefined && fallback.kind !== "null";
    return withValue(entry, convert(takesDefault ? fallback : entry.value, type));
  });
  return mapValue(entries);
}
