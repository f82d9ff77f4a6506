import { derived, numberValue } from "../build";
import { PartialList } from "../truth";
import type { Entry, ListValue, MapValue, Unknown, Value } from "../value";
import { isKnown, sortedEntries } from "./order";
import { isUnsure } from "./type";

export interface Element {
  readonly key: Value;
  readonly value: Value;
  readonly entry?: Entry;
}

/** A collection's elements in Terraform's order. Of anything else, nothing is known. */
export function iterate(collection: Value): PartialList<Element> {
  if (collection.kind === "list") return new PartialList(listElements(collection), collection.rest.length === 0);
  if (collection.kind === "map") {
    const entries = [...sortedEntries(collection), ...collection.loose];
    return new PartialList(entries.map(entryElement), collection.rest.length === 0);
  }
  const instance = uncertainInstance(collection);
  return new PartialList(instance ? [{ key: derived("key", collection), value: instance }] : [], false);
}

function listElements(list: ListValue): Element[] {
  if (list.type === "set") return list.items.map((value) => ({ key: value, value }));
  return list.items.map((value, index) => ({
    key: list.rest.length === 0 ? numberValue(index) : derived("key", list, numberValue(index)),
    value,
  }));
}

function entryElement(entry: Entry): Element {
  return {
    key: entry.key,
    entry,
    get value() {
      return entry.value;
    },
  };
}

/** The one instance that stands for all, where `count` or `for_each` is unknown. */
export function uncertainInstance(value: Value): Value | undefined {
  const derivation = value.kind === "unknown" ? value.derivation : undefined;
  return derivation?.operation === "instances" ? derivation.inputs[0] : undefined;
}

/**
 * The `rest` of a list that is made from this collection's elements. It is empty only if their number and order
 * are known, which unknown keys and unknown members of a set prevent.
 */
export function restOf(collection: ListValue | MapValue | Unknown): readonly Unknown[] {
  if (collection.kind === "unknown") return [collection];
  if (collection.rest.length > 0) return collection.rest;
  return hasKnownOrder(collection) ? [] : [derived("order", collection)];
}

function hasKnownOrder(collection: ListValue | MapValue): boolean {
  if (collection.kind === "map") return collection.loose.length === 0;
  const { type, items } = collection;
  if (type !== "set" || items.length < 2) return true;
  return items.every((item) => isKnown(item) && !(item.kind === "number" && isUnsure(item)));
}
