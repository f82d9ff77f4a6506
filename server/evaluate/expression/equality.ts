import { sameText, textOfValue } from "../text";
import { and, every, perhaps, type Truth } from "../truth";
import type { ListValue, MapValue, Value } from "../value";
import { restOf } from "./iterate";
import { isSameType, isSure, isUnsure, typeOf } from "./type";

/** Terraform's `==`, which converts nothing: `1` is not `"1"`, and an empty list is not `[]`. */
export function equals(a: Value, b: Value): Truth {
  const same = sameContent(a, b);
  if (!same || a.kind === "null") return same;
  const [typeA, typeB] = [typeOf(a), typeOf(b)];
  return isSure(typeA) && isSure(typeB) ? isSameType(typeA, typeB) : undefined;
}

function sameContent(a: Value, b: Value | undefined): Truth {
  if (!b) return false;
  if (a.kind === "unknown" || b.kind === "unknown") return undefined;
  if (a.kind === "null" || b.kind === "null") return a.kind === b.kind;
  if (a.kind === "list") return b.kind === "list" && sameItems(a, b);
  if (a.kind === "map") return b.kind === "map" && sameEntries(a, b);
  if (b.kind === "list" || b.kind === "map") return false;
  if (a.kind === "partial" || b.kind === "partial") return sameText(a, b);
  return textOfValue(a) === textOfValue(b);
}

function sameItems(a: ListValue, b: ListValue): Truth {
  if (restOf(a).length > 0 || restOf(b).length > 0) return undefined;
  const same = a.items.length === b.items.length && every(a.items.entries(), ([i, it]) => sameContent(it, b.items[i]));
  // A list of unsure type may have become a set, in another order.
  return (isUnsure(a) || isUnsure(b)) && a.items.length > 0 && b.items.length > 0 ? undefined : same;
}

function sameEntries(a: MapValue, b: MapValue): Truth {
  const isClosed = restOf(a).length === 0 && restOf(b).length === 0;
  const shared = every(a.entries, ([name, entry]) => {
    const other = b.entries.get(name);
    return other || isClosed ? sameContent(entry.value, other?.value) : undefined;
  });
  return isClosed ? and(a.entries.size === b.entries.size, shared) : perhaps(shared);
}
