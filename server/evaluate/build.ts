import type { Json } from "../common/json";
import type {
  BoolValue,
  Entry,
  ListValue,
  MapValue,
  NullValue,
  NumberValue,
  StringValue,
  Unknown,
  Value,
} from "./value";

const NONE: readonly never[] = [];

export const NULL: NullValue = { kind: "null" };

export function boolValue(value: boolean): BoolValue {
  return { kind: "bool", value };
}

export function numberValue(value: number): NumberValue {
  return { kind: "number", value };
}

export function stringValue(value: string): StringValue {
  return { kind: "string", value };
}

export function listValue(
  items: readonly Value[],
  type: ListValue["type"] = "tuple",
  rest: readonly Unknown[] = NONE,
): ListValue {
  return { kind: "list", type, items, rest };
}

/** Of entries with the same key, the last one wins. */
export function mapValue(
  all: Iterable<Entry>,
  type: MapValue["type"] = "object",
  rest: readonly Unknown[] = NONE,
): MapValue {
  const entries = new Map<string, Entry>();
  const loose: Entry[] = [];
  for (const entry of all) {
    if (entry.key.kind === "string") entries.set(entry.key.value, entry);
    else loose.push(entry);
  }
  return { kind: "map", type, entries, loose: loose.length > 0 ? loose : NONE, rest };
}

export function entry(key: string, value: Value): Entry {
  return { key: stringValue(key), value };
}

/** An unknown that is equal to no other. */
export function unknown(): Unknown {
  return { kind: "unknown" };
}

export function derived(operation: string, ...inputs: readonly Value[]): Unknown {
  return { kind: "unknown", derivation: { operation, inputs } };
}

export function fromJson(json: Json): Value {
  if (json === null) return NULL;
  if (typeof json === "string") return stringValue(json);
  if (typeof json === "number") return numberValue(json);
  if (typeof json === "boolean") return boolValue(json);
  if (Array.isArray(json)) return listValue(json.map(fromJson));
  return mapValue(Object.entries(json).map(([key, value]) => entry(key, fromJson(value))));
}
