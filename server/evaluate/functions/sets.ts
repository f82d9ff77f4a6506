import { derived, listValue } from "../build";
import { spendOnItems } from "../expression/budget";
import { collectionOf, convert, requireList } from "../expression/convert";
import { fail, undecided } from "../expression/failure";
import { asSet, fingerprint, isKnown } from "../expression/order";
import { ANY, isSure, isUnsure, type Type, typeOf, unify, UNSURE } from "../expression/type";
import type { ListValue, Value } from "../value";
import { type Builtins, type Invocation, takes } from "./invocation";

export const SETS: Builtins = {
  setunion: takes([1, Infinity], union),
  setintersection: takes([1, Infinity], (call) => select(call, true)),
  setsubtract: takes(2, (call) => select(call, false)),
  setproduct: takes([2, Infinity], product),
  matchkeys: takes(3, matchkeys),
};

/** Collections of the kind asked for, all with one type of element. */
function alike(values: readonly Value[], kind: "list" | "set"): { lists: ListValue[]; element: Type } {
  const own = values.map((value) => requireList(convert(value, { kind, element: ANY })));
  const types = own.map(typeOf).map((type) => ("element" in type ? type.element : UNSURE));
  const element = unify(types);
  return { lists: own.map((list) => requireList(convert(list, { kind, element }))), element };
}

function union(call: Invocation): Value {
  const unknowns = call.values.filter((value) => value.kind === "unknown");
  const known = call.wholeValues().filter((value) => value.kind !== "unknown");
  const { lists, element } = alike(known, "set");
  const items = asSet(lists.flatMap((list) => list.items));
  const rest = [...unknowns, ...lists.flatMap((list) => list.rest)].map((more) => derived("setunion", more));
  return collectionOf(listValue(items, "set", rest), element);
}

function comparable(lists: readonly ListValue[], element: Type): void {
  if (!lists.every(isKnown) || !isSure(element)) undecided();
}

/** The members of the first set that all the others have, or lack. */
function select(call: Invocation, isShared: boolean): Value {
  const { lists, element } = alike(call.wholeValues(), "set");
  comparable(lists, element);
  const others = lists.slice(1).map(({ items }) => new Set(items.map(fingerprint)));
  const items = lists[0]?.items.filter((item) => others.every((set) => set.has(fingerprint(item)) === isShared));
  return collectionOf(listValue(items ?? [], "set"), element);
}

function product(call: Invocation): Value {
  const sources = call.wholeValues().map(requireList);
  if (sources.some(isUnsure)) undecided();
  const isSet = sources.some(({ type }) => type === "set");
  const factors = sources.map((source) => requireList(convert(source, { kind: "list", element: ANY })));
  if (factors.some(({ rest }) => rest.length > 0)) undecided();
  let rows: Value[][] = [[]];
  for (const [index, { items }] of factors.entries()) {
    spendOnItems(call.context, rows.length * items.length * (index + 1));
    rows = rows.flatMap((row) => items.map((item) => [...row, item]));
  }
  const tuples = rows.map((row) => ({ ...listValue(row), origin: call.origin }));
  return collectionOf(isSet ? listValue(asSet(tuples), "set") : listValue(tuples, "list"), UNSURE);
}

function matchkeys(call: Invocation): Value {
  const values = requireList(convert(call.whole(0), { kind: "list", element: ANY }));
  const { lists, element } = alike([call.whole(1), call.whole(2)], "list");
  comparable(lists, element);
  if (values.rest.length > 0) undecided();
  const [keys = [], sought = []] = lists.map(({ items }) => items.map(fingerprint));
  if (keys.length !== values.items.length) fail("matchkeys() needs as many keys as values");
  const wanted = new Set(sought);
  const items = values.items.filter((_, index) => wanted.has(keys[index] ?? ""));
  return collectionOf(listValue(items, "list"), UNSURE);
}
