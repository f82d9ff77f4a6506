import { mapValue, stringValue, unknown } from "../../../evaluate/build";
import type { Field } from "../../../evaluate/field";
import { entriesOf } from "../../../evaluate/inspect";
import type { Entry, MapValue, Value } from "../../../evaluate/value";

/** A value, and the entry in which it was written. */
export type Slot = Pick<Entry, "value" | "written">;

/** Gives what a slot is to hold, or nothing to leave it alone. */
export type Update = (old: Slot | undefined, holder: MapValue) => Slot | undefined;

export function slotOf({ value = unknown(), entry }: Field): Slot {
  return { value, written: entry?.written };
}

export function withEntry(map: MapValue, key: string, { value, written }: Slot): MapValue {
  const old = map.entries.get(key);
  const entry = { key: old?.key ?? stringValue(key), value, written: written ?? old?.written };
  return { ...map, entries: new Map(map.entries).set(key, entry) };
}

export function withoutEntry(map: MapValue, key: string): MapValue {
  return { ...map, entries: new Map([...map.entries].filter(([name]) => name !== key)) };
}

/** Changes what lies at a path, in each item of the lists on the way. What is unknown stays so. */
export function updateAt(value: Value, path: readonly string[], create: boolean, update: Update): Value {
  if (value.kind === "list")
    return { ...value, items: value.items.map((item) => updateAt(item, path, create, update)) };
  const [step, ...rest] = path;
  if (value.kind !== "map" || step === undefined) return value;
  const key = step.replace(/\[\]$/, "");
  const entry = value.entries.get(key);
  const old = entry?.value.kind === "null" ? undefined : entry;
  if (!old && (!create || key !== step)) return value;
  const slot =
    rest.length === 0 ? update(old, value) : { value: updateAt(old?.value ?? emptyIn(value), rest, create, update) };
  return slot && slot.value !== old?.value ? withEntry(value, key, slot) : value;
}

/** A new map within one that may have more keys than are known. */
export function emptyIn(holder: MapValue): MapValue {
  return mapValue([], "object", holder.rest);
}

/** The keys of a path with `/` between them, in which `\/` is part of a key. */
export function keysOf(path: string): string[] {
  return path
    .split(/(?<!\\)\//)
    .filter(Boolean)
    .map((key) => key.replaceAll("\\/", "/"));
}

/** A text that was made from a value, and is reported where that was written. */
export function tracedTo({ origin }: Value, made: Value): Value {
  return { ...made, origin };
}

/** The same structure with each value that is no collection converted. */
export function mapScalars(value: Value, convert: (scalar: Value, entry?: Entry) => Value, entry?: Entry): Value {
  if (value.kind === "list") {
    const items = value.items.map((item) => mapScalars(item, convert));
    return items.every((item, index) => item === value.items[index]) ? value : { ...value, items };
  }
  if (value.kind !== "map") return convert(value, entry);
  const before = entriesOf(value);
  const after = before.map((each) => {
    const key = each.key.kind === "string" ? each.key : convert(each.key);
    const inner = mapScalars(each.value, convert, each);
    return key === each.key && inner === each.value ? each : { key, value: inner, written: each.written };
  });
  if (after.every((each, index) => each === before[index])) return value;
  return { ...mapValue(after, value.type, value.rest), origin: value.origin };
}
