import { derived, numberValue, stringValue } from "../build";
import { findEntry } from "../inspect";
import type { ListValue, Reference, Unknown, Value } from "../value";
import { retrace } from "./context";
import { toNumber } from "./convert";
import { Failure, ifDecided, orFailure } from "./failure";
import { uncertainInstance } from "./iterate";

/** An attribute or an element, or `undefined` if there is no such thing. */
export function access(value: Value, step: string | number): Value | undefined {
  if (value.kind === "map") return findEntry(value, String(step))?.value;
  return accessBy(value, typeof step === "string" ? stringValue(step) : numberValue(step));
}

/** The same, by a key that may be unknown. */
export function accessBy(value: Value, key: Value): Value | undefined {
  if (key.kind === "null" || key.kind === "list" || key.kind === "map") return undefined;
  switch (value.kind) {
    case "map":
      return findEntry(value, key.kind === "number" || key.kind === "bool" ? String(key.value) : key)?.value;
    case "list":
      return value.type === "set" ? undefined : itemAt(value, key);
    case "unknown":
      return uncertainInstance(value) ?? partOfUnknown(value, key);
    default:
      return undefined;
  }
}

function itemAt(list: ListValue, key: Value): Value | undefined {
  const index = key.kind === "number" ? key.value : orFailure(() => ifDecided(() => toNumber(key)));
  if (index instanceof Failure) return undefined;
  return index === undefined || list.rest.length > 0 ? derived("index", list, key) : list.items[index];
}

function partOfUnknown(value: Unknown, key: Value): Value {
  if (!value.reference || (key.kind !== "string" && key.kind !== "number")) return derived("index", value, key);
  const reference: Reference = { target: value.reference.target, path: [...value.reference.path, key.value] };
  const read = reference.target.module.root.plannedValue?.(reference) ?? reference.target.read(reference.path);
  if (!read) return { kind: "unknown", reference };
  return read.reference ? read : retrace(read, read.origin, reference);
}
