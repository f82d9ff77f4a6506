import { textOfValue } from "../text";
import type { Entry, MapValue, Value } from "../value";

/** Go compares UTF-8 bytes, which puts characters beyond U+FFFF last, unlike UTF-16. */
export function compareText(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** The entries whose key is known, in Terraform's order. */
export function sortedEntries(map: MapValue): Entry[] {
  return [...map.entries].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
}

export function isKnown(value: Value): boolean {
  if (value.kind === "list") return value.rest.length === 0 && value.items.every(isKnown);
  if (value.kind !== "map") return value.kind !== "unknown" && value.kind !== "partial";
  return value.rest.length + value.loose.length === 0 && [...value.entries.values()].every((it) => isKnown(it.value));
}

/** The items without those that are known to repeat an earlier one. They must all have one type. */
export function withoutRepeats(items: readonly Value[]): Value[] {
  const seen = new Map<string | Value, Value>();
  for (const item of items) {
    const key = isKnown(item) ? fingerprint(item) : item;
    if (!seen.has(key)) seen.set(key, item);
  }
  return [...seen.values()];
}

/** The known items in the order of a Terraform set, then the others. */
export function asSet(items: readonly Value[]): Value[] {
  const distinct = withoutRepeats(items);
  const known = distinct.filter(isKnown).map((item) => ({ item, text: textOfValue(item) ?? fingerprint(item) }));
  known.sort((a, b) => {
    if (a.item.kind === "null" || b.item.kind === "null") return a.item.kind === "null" ? 1 : -1;
    if (a.item.kind === "number" && b.item.kind === "number") return a.item.value - b.item.value;
    return compareText(a.text, b.text);
  });
  return [...known.map(({ item }) => item), ...distinct.filter((item) => !isKnown(item))];
}

/** The text by which Terraform sorts a set of collections. */
export function fingerprint(value: Value): string {
  switch (value.kind) {
    case "string":
      return JSON.stringify(value.value);
    case "number":
      return String(value.value);
    case "bool":
      return value.value ? "T" : "F";
    case "list": {
      const items = value.items.map((item) => `${fingerprint(item)};`).join("");
      return value.type === "tuple" ? `<${items}>` : `[${items}]`;
    }
    case "map": {
      const entries = sortedEntries(value).map((entry) => `${fingerprint(entry.key)}:${fingerprint(entry.value)};`);
      return value.type === "object" ? `<${entries.join("")}>` : `{${entries.join("")}}`;
    }
    default:
      return "~";
  }
}
