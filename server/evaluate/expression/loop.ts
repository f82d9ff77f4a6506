import type { Expression, For, Iteration } from "../../syntax/hcl/nodes";
import { derived, listValue, mapValue, unknown } from "../build";
import { bind } from "../scope";
import type { Entry, ListValue, MapValue, Unknown, Value } from "../value";
import { spendOnItems } from "./budget";
import { type Context, originOf } from "./context";
import { compute, computeKey, tentatively } from "./evaluate";
import { fail } from "./failure";
import { type Element, iterate, restOf, uncertainInstance } from "./iterate";
import { truthOf } from "./operators";

type Iterable = ListValue | MapValue | Unknown;

export function computeCollection({ collection }: Iteration, context: Context): Iterable {
  const value = compute(collection, context);
  const isIterable = value.kind === "list" || value.kind === "map" || value.kind === "unknown";
  return isIterable ? value : fail("a for expression needs a collection");
}

export function elementsOf(collection: Value, context: Context): readonly Element[] {
  const { items } = iterate(collection);
  spendOnItems(context, items.length);
  return items;
}

export function enter({ keyName, valueName }: Iteration, element: Element, context: Context): Context {
  return bind(keyName === undefined ? context : bind(context, keyName, element.key), valueName, element.value);
}

/** What a loop makes of elements that are not known. It equals no other value, and keeps the objects involved. */
export function unknownPart(
  loop: Iteration,
  collection: Value,
  context: Context,
  body: (context: Context) => Value,
): Unknown {
  const element = { key: unknown(), value: derived("item", collection, unknown()) };
  return derived("for", collection, tentatively(enter(loop, element, context), body), unknown());
}

export function computeFor(node: For, context: Context): Value {
  const collection = computeCollection(node, context);
  const body = (inner: Context): Value => compute(node.value, inner);
  if (collection.kind === "unknown" && !uncertainInstance(collection)) {
    return unknownPart(node, collection, context, body);
  }
  // Only a list has positions for an unknown order to spoil.
  const unknowns = node.key && !node.groups && collection.kind !== "unknown" ? collection.rest : restOf(collection);
  const rest = unknowns.map((more) => unknownPart(node, more, context, body));

  // Terraform checks the condition even when there is no element to apply it to.
  if (node.condition && context.attempt) {
    const element = { key: unknown(), value: unknown() };
    truthOf(compute(node.condition, enter(node, element, { ...context, attempt: { isDoubtful: false } })));
  }

  const admitted: Admitted[] = [];
  for (const element of elementsOf(collection, context)) {
    const inner = enter(node, element, context);
    const condition = node.condition && compute(node.condition, inner);
    const passes = condition ? truthOf(condition) : true;
    if (passes) admitted.push({ element, inner });
    else if (condition && passes === undefined) rest.push(derived("filter", condition, tentatively(inner, body)));
  }
  if (node.key) return objectOf(node, node.key, admitted, rest);
  return listValue(
    admitted.map(({ inner }) => body(inner)),
    "tuple",
    rest,
  );
}

interface Admitted {
  readonly element: Element;
  readonly inner: Context;
}

function objectOf(node: For, keyNode: Expression, admitted: readonly Admitted[], rest: Unknown[]): Value {
  const groups = new Map<string | Value, { first: Entry; values: Value[]; inner: Context }>();
  for (const { element, inner } of admitted) {
    const entry = entryFrom(element, computeKey(keyNode, inner), compute(node.value, inner));
    const name = entry.key.kind === "string" ? entry.key.value : entry.key;
    const group = groups.get(name);
    if (!group) groups.set(name, { first: entry, values: [entry.value], inner });
    else if (node.groups) group.values.push(entry.value);
    else fail("a for expression gives the same key twice");
  }

  const hasUnknownKey = [...groups.keys()].some((name) => typeof name !== "string");
  const more = hasUnknownKey ? [...rest, unknown()] : rest;
  const entries = [...groups.values()].map(({ first, values, inner }) =>
    node.groups
      ? { key: first.key, value: { ...listValue(values, "tuple", more), origin: originOf(node, inner) } }
      : first,
  );
  return mapValue(entries, "object", rest);
}

/** An entry that passes through whole is still the one that the user wrote. */
function entryFrom({ entry }: Element, key: Value, value: Value): Entry {
  const keepsKey = key.kind === "string" && entry?.key.kind === "string" && key.value === entry.key.value;
  return entry && (keepsKey || key === entry.key) && value === entry.value ? entry : { key, value };
}
