import { derived, listValue, NULL, numberValue, unknown } from "../build";
import { spendOnItems } from "../expression/budget";
import { doubt } from "../expression/context";
import { collectionOf, convert, requireList, toBool, toText } from "../expression/convert";
import { equals } from "../expression/equality";
import { fail, Failure, ifDecided, orFailure, undecided } from "../expression/failure";
import { restOf } from "../expression/iterate";
import { compareText, isKnown, withoutRepeats } from "../expression/order";
import { ANY, BOOL, isUnsure, statedElement, STRING, type Type, typeOf, unify, UNSURE } from "../expression/type";
import { sameText } from "../text";
import { every, PartialList, some, type Truth } from "../truth";
import type { ListValue, Unknown, Value } from "../value";
import { graphemesOf } from "./graphemes";
import { type Builtins, type Invocation, takes } from "./invocation";
import { asSureAs } from "./maps";

export const LISTS: Builtins = {
  length: takes(1, length),
  element: takes(2, element),
  slice: takes(3, slice),
  concat: takes([1, Infinity], concat),
  flatten: takes(1, flatten),
  compact: takes(1, compact),
  distinct: takes(1, distinct),
  chunklist: takes(2, chunklist),
  coalescelist: takes([1, Infinity], coalescelist),
  reverse: takes(1, (call) => like(call.list(0), call.items(0).toReversed())),
  sort: takes(1, sort),
  one: takes(1, one),
  index: takes(2, index),
  contains: takes(2, contains),
  alltrue: takes(1, (call) => decideAll(call, every, false)),
  anytrue: takes(1, (call) => decideAll(call, some, true)),
};

function listOf(call: Invocation, element: Type): ListValue {
  return requireList(convert(call.whole(0), { kind: "list", element }));
}

/** A list or a tuple, as the source is. */
function like(source: ListValue, items: readonly Value[], rest?: readonly Unknown[]): Value {
  const list = listValue(items, source.type === "tuple" ? "tuple" : "list", rest);
  return asSureAs([source], collectionOf(list, elementTypeOf(source)));
}

function elementTypeOf(list: ListValue): Type {
  const [first] = list.items;
  if (!first) return statedElement(list) ?? UNSURE;
  return first.kind === "list" || first.kind === "map" ? UNSURE : typeOf(first);
}

function orderedItems(call: Invocation): readonly Value[] {
  return call.list(0).type === "set" ? fail("a set has no positions") : call.items(0);
}

function length(call: Invocation): number {
  const value = call.value(0);
  if (value.kind === "map") return restOf(value).length === 0 ? value.entries.size : undecided();
  const mayBeText = value.kind === "string" || value.kind === "partial" || (value.kind !== "list" && isUnsure(value));
  return mayBeText ? graphemesOf(call.string(0)).length : call.items(0).length;
}

function element(call: Invocation): Value {
  const items = orderedItems(call);
  return items.at(call.integer(1) % items.length) ?? fail("element() is applied to an empty list");
}

function slice(call: Invocation): Value {
  if (call.value(0).kind === "unknown") return sliceOfUnknown(call);
  const [items, start, end] = [orderedItems(call), call.integer(1), call.integer(2)];
  if (start < 0 || start > end || end > items.length) fail("slice() reaches outside its list");
  return like(call.list(0), items.slice(start, end));
}

/** If the call succeeds at all, its bounds give the length: `slice(data.aws_availability_zones.all.names, 0, 3)`. */
function sliceOfUnknown(call: Invocation): Value {
  const [start, end] = [call.integer(1), call.integer(2)];
  if (start < 0 || start > end) fail("slice() reaches outside its list");
  doubt(call.context);
  spendOnItems(call.context, end - start);
  const items = Array.from({ length: end - start }, (_, index) =>
    derived("index", call.value(0), numberValue(start + index)),
  );
  return collectionOf(listValue(items, "list"), UNSURE);
}

function concat(call: Invocation): Value {
  const sources = call.values.map((value) => (value.kind === "unknown" ? value : requireList(value)));
  const lists = sources.filter((source) => source.kind === "list");
  if (lists.some(({ type }) => type === "set")) fail("concat() takes no set");
  const items = lists.flatMap((list) => list.items);
  const tuple = listValue(items, "tuple", sources.flatMap(restOf));
  if (lists.some((list) => list.type === "tuple" && !isUnsure(list))) return tuple;
  // Lists with a type in common give a list of that type.
  const list = orFailure(() => convert(tuple, unify(call.wholeValues().map(typeOf))));
  return list instanceof Failure ? tuple : list;
}

function flatten(call: Invocation): Value {
  const items: Value[] = [];
  const rest: Unknown[] = [];
  const add = (value: Value): void => {
    if (value.kind === "list") {
      spendOnItems(call.context, value.items.length + 1);
      value.items.forEach(add);
      for (const more of restOf(value)) rest.push(derived("flatten", more));
    } else if (value.kind === "unknown" && value.reference?.path.length !== 0) {
      rest.push(value);
    } else {
      items.push(value);
    }
  };
  add(call.list(0));
  return listValue(items, "tuple", rest);
}

function compact(call: Invocation): Value {
  const list = listOf(call, STRING);
  const items: Value[] = [];
  const rest = list.rest.map((more) => derived("compact", more));
  for (const item of list.items) {
    const isEmpty = item.kind === "null" || sameText(item, "");
    if (isEmpty === undefined) rest.push(derived("compact", item));
    else if (!isEmpty) items.push(item);
  }
  return collectionOf(listValue(items, "list", rest), STRING);
}

function distinct(call: Invocation): Value {
  const list = listOf(call, ANY);
  const items = withoutRepeats(list.items);
  const isSettled = list.rest.length === 0 && (items.length < 2 || items.every(isKnown));
  return like(list, items, isSettled ? [] : [derived("distinct", list)]);
}

function chunklist(call: Invocation): Value {
  const list = listOf(call, ANY);
  const { items } = list;
  if (list.rest.length > 0) undecided();
  if (call.integer(1) < 0) fail("chunklist() needs a size that is not negative");
  const size = call.integer(1) || Math.max(items.length, 1);
  const chunks = Array.from({ length: Math.ceil(items.length / size) }, (_, index) => ({
    ...listValue(items.slice(index * size, (index + 1) * size), "list"),
    origin: call.origin,
  }));
  return collectionOf(listValue(chunks, "list"), UNSURE);
}

function coalescelist(call: Invocation): Value {
  if (call.values.some((value) => value.kind === "null")) undecided();
  const lists = call.values.map((value) => (value.kind === "unknown" ? value : requireList(value)));
  if (lists.some((list) => list.kind === "list" && list.type === "set")) fail("coalescelist() takes no set");
  const candidates = lists.filter((list) => list.kind === "unknown" || list.items.length + list.rest.length > 0);
  const [first = fail("every argument of coalescelist() is empty")] = candidates;
  return candidates.length === 1 || restOf(first).length === 0 ? first : undecided();
}

function sort(call: Invocation): Value {
  const list = listOf(call, STRING);
  if (!isKnown(list)) return listValue(list.items, "list", [derived("sort", list)]);
  const sorted = list.items.map((item) => ({ item, text: toText(item) })).sort((a, b) => compareText(a.text, b.text));
  const items = sorted.map(({ item }) => item);
  return collectionOf(listValue(items, "list"), STRING);
}

function one(call: Invocation): Value {
  const [item, ...others] = call.items(0);
  if (others.length > 0) fail("one() is applied to several items");
  return item ?? (call.list(0).type === "tuple" ? NULL : convert(NULL, statedElement(call.list(0)) ?? UNSURE));
}

function index(call: Invocation): number {
  const [, sought = unknown()] = call.wholeValues();
  if (sought.kind === "null") fail("index() cannot look for null");
  const position = orderedItems(call).findIndex((item) => equals(item, sought) ?? undecided());
  return position >= 0 ? position : fail("index() finds no such item");
}

function contains(call: Invocation): boolean {
  const [, sought = unknown()] = call.wholeValues();
  if (sought.kind === "null") undecided();
  const { items, rest } = call.list(0);
  return new PartialList(items, rest.length === 0).some((item) => equals(item, sought)) ?? undecided();
}

function decideAll(call: Invocation, quantifier: typeof some, deciding: boolean): boolean {
  const { items, rest } = listOf(call, BOOL);
  const truth = quantifier(items, (item): Truth => item.kind !== "null" && ifDecided(() => toBool(item)));
  return truth === deciding || (truth !== undefined && rest.length === 0) ? truth : undecided();
}
