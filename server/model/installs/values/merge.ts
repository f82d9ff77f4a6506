import { derived, listValue, mapValue, NULL, unknown } from "../../../evaluate/build";
import { entriesOf, findEntry } from "../../../evaluate/inspect";
import { sameText } from "../../../evaluate/text";
import type { Entry, ListValue, MapValue, Unknown, Value } from "../../../evaluate/value";

/** A key of a map with the place where it is written, or a position in a list. */
export type PathStep = Omit<Entry, "value"> | number;

/** Helm refuses greater positions. */
const LAST_POSITION = 65536;

/** Lays values over others as Helm does: maps merge, and all else replaces. */
export function overlay(base: Value | undefined, over: Value): Value {
  if (base === undefined) return over;
  if (over.kind === "unknown") return base.kind === "map" ? opened(base, over) : over;
  if (over.kind !== "map" || (base.kind !== "map" && base.kind !== "unknown")) return over;
  const under = asMap(base);
  const own = new Set(entriesOf(over));
  const kept = entriesOf(under).flatMap((entry) => {
    const rival = findEntry(over, entry.key);
    if (!rival) return [entry];
    return own.has(rival) ? [] : [withValue(entry, opened(entry.value, over.rest[0] ?? unknown()))];
  });
  const laid = entriesOf(over).map((entry) =>
    withValue(entry, overlay(findEntry(under, entry.key)?.value, entry.value)),
  );
  return {
    ...mapValue([...kept, ...laid], "object", [...under.rest, ...over.rest]),
    origin: over.origin ?? base.origin,
  };
}

/** Puts a value at a path, as `--set` does. An unknown key may stand for several, so it opens the map that holds it. */
export function assign(base: Value | undefined, [step, ...rest]: readonly PathStep[], value: Value): Value {
  if (step === undefined) return value;
  if (typeof step === "number") return assignItem(base, step, (item) => assign(item, rest, value));
  const map = asMap(base);
  if (step.key.kind === "unknown") return opened(map, step.key);
  const others = entriesOf(map).flatMap((entry) => {
    const isSame = sameText(entry.key, step.key);
    return isSame ? [] : [isSame === false ? entry : withValue(entry, opened(entry.value, unknown()))];
  });
  const entry = { ...step, value: assign(findEntry(map, step.key)?.value, rest, value) };
  return { ...mapValue([...others, entry], "object", map.rest), origin: map.origin };
}

function assignItem(base: Value | undefined, position: number, update: (item: Value | undefined) => Value): Value {
  const list: ListValue = base?.kind === "list" ? base : listValue([], "tuple", base?.kind === "unknown" ? [base] : []);
  if (!(position <= LAST_POSITION)) return listValue([update(unknown())], "tuple", [unknown()]);
  if (list.rest.length > 0 && position >= list.items.length)
    return { ...list, items: [...list.items, update(unknown())] };
  const items = Array.from(
    { length: Math.max(list.items.length, position + 1) },
    (_, index) => list.items[index] ?? NULL,
  );
  return { ...list, items: items.with(position, update(items[position])) };
}

/** What is left of a value that an unknown one may override: the keys of its maps. */
function opened(value: Value, by: Unknown): Value {
  if (value.kind !== "map") return { ...derived("override", value, by), origin: value.origin };
  const entries = entriesOf(value).map((entry) => withValue(entry, opened(entry.value, by)));
  return { ...mapValue(entries, "object", [...value.rest, by]), origin: value.origin };
}

function asMap(value: Value | undefined): MapValue {
  return value?.kind === "map" ? value : mapValue([], "object", value?.kind === "unknown" ? [value] : []);
}

function withValue({ key, written }: Entry, value: Value): Entry {
  return { key, value, written };
}
