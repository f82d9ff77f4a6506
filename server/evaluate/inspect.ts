import { derived, stringValue } from "./build";
import { sameText } from "./text";
import type { Entry, MapValue, Reference, Value } from "./value";

/** A map's entries, whether or not their keys are known. */
export function entriesOf({ entries, loose }: MapValue): Entry[] {
  return [...entries.values(), ...loose];
}

/** The entry under a key, an entry with an unknown value if the map may have one, or `undefined` if it has none. */
export function findEntry(map: MapValue, key: Value | string): Entry | undefined {
  const name = typeof key === "string" ? key : key.kind === "string" ? key.value : undefined;
  const exact = name === undefined ? undefined : map.entries.get(name);
  if (exact || (name !== undefined && map.loose.length === 0 && map.rest.length === 0)) return exact;
  return findPossibleEntry(map, key);
}

function findPossibleEntry(map: MapValue, key: Value | string): Entry | undefined {
  const keyValue = typeof key === "string" ? stringValue(key) : key;
  const candidates = keyValue.kind === "string" ? map.loose : [...map.entries.values(), ...map.loose];
  let mayHave = map.rest.length > 0;
  for (const candidate of candidates.toReversed()) {
    const same = sameText(candidate.key, keyValue);
    if (same) return candidate;
    mayHave ||= same === undefined;
  }
  return mayHave ? { key: keyValue, value: derived("index", map, keyValue) } : undefined;
}

/** The values that this one holds, or was computed from. */
export function partsOf(value: Value): readonly Value[] {
  switch (value.kind) {
    case "list":
      return [...value.items, ...value.rest];
    case "map":
      if (value.isNamespace) return [];
      return [
        ...[...value.entries.values(), ...value.loose].flatMap((entry) => [entry.key, entry.value]),
        ...value.rest,
      ];
    case "string":
    case "partial": {
      const interpolated = value.pieces?.flatMap((piece) => ("value" in piece ? [piece.value] : [])) ?? [];
      return value.kind === "string" && value.encodes ? [value.encodes] : interpolated;
    }
    case "unknown":
      return value.encodes ? [value.encodes] : (value.derivation?.inputs ?? []);
    default:
      return [];
  }
}

/** The value and everything that went into it, each once. */
export function valuesWithin(value: Value): ReadonlySet<Value> {
  const found = new Set([value]);
  for (const next of found) for (const part of partsOf(next)) found.add(part);
  return found;
}

/** The objects that a value was made from, however indirectly. */
export function referencesWithin(value: Value): Reference[] {
  return Array.from(valuesWithin(value), (part) => part.reference).filter((reference) => reference !== undefined);
}
