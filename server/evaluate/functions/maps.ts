import { derived, listValue, mapValue } from "../build";
import { accessBy } from "../expression/access";
import { collectionOf, convert, requireMap, toStringValue, toText } from "../expression/convert";
import { fail, undecided } from "../expression/failure";
import { iterate, restOf, uncertainInstance } from "../expression/iterate";
import { MapBuilder } from "../expression/merge";
import { compareText } from "../expression/order";
import {
  familyOf,
  isSameType,
  isSure,
  isUnsure,
  statedElement,
  STRING,
  type Type,
  typeOf,
  UNSURE,
  withType,
} from "../expression/type";
import type { MapValue, Value } from "../value";
import { type Builtins, type Invocation, takes } from "./invocation";

export const MAPS: Builtins = {
  merge: takes([0, Infinity], merge),
  lookup: takes([2, 3], lookup),
  keys: takes(1, (call) => column(call, "key")),
  values: takes(1, (call) => column(call, "value")),
  zipmap: takes(2, zipmap),
  transpose: takes(1, transpose),
};

/** What is made of a collection of unsure type, which may be a tuple or a list, is unsure too. */
export function asSureAs(sources: readonly Value[], result: Value): Value {
  return sources.some(isUnsure) ? withType(result, UNSURE) : result;
}

function merge(call: Invocation): Value {
  const given = call.values.filter((value) => value.kind !== "null");
  if (call.values.some((value) => value.kind === "null" && familyOf(typeOf(value)) === "primitive")) undecided();
  const merged = new MapBuilder(call.context);
  for (const value of given) merged.addAll(value.kind === "unknown" ? value : requireMap(value));
  if (given.length < call.values.length) return withType(merged.build("object"), UNSURE);
  if (given.length === 0 || given.some((value) => value.kind === "map" && value.type === "object")) {
    return asSureAs(given, merged.build("object"));
  }
  // Only maps of one type give a map.
  const [type = UNSURE, ...others] = call.wholeValues().map(typeOf);
  if (type.kind !== "map" || ![type, ...others].every(isSure)) return withType(merged.build("map"), UNSURE);
  return collectionOf(merged.build(others.every((other) => isSameType(type, other)) ? "map" : "object"), type.element);
}

function lookup(call: Invocation): Value {
  const map = call.map(0);
  const key = call.text(1);
  const fallback = call.values.length > 2 ? fallbackFor(map, call) : undefined;
  const found = accessBy(map, key);
  if (!found) return fallback ?? fail("lookup() finds no such key");
  const isCertain = found.kind !== "unknown" || (key.kind === "string" && map.entries.has(key.value));
  return isCertain || found.origin ? found : undecided();
}

/** The default takes the type of a map's elements. */
function fallbackFor(map: MapValue, call: Invocation): Value {
  if (isUnsure(map)) return convert(call.whole(2), UNSURE);
  if (map.type === "object") return call.value(2);
  const type = typeOf(call.whole(0));
  return convert(call.whole(2), type.kind === "map" ? type.element : UNSURE);
}

function column(call: Invocation, part: "key" | "value"): Value {
  const source = call.value(0);
  const map = source.kind === "unknown" && uncertainInstance(source) ? source : call.map(0);
  const items = iterate(map).items.map((element) => element[part]);
  const rest = restOf(map).map((more) => derived(`${part}s`, more));
  if (map.kind === "unknown" || map.type === "object") return asSureAs([map], listValue(items, "tuple", rest));
  return asSureAs(
    [map],
    collectionOf(listValue(items, "list", rest), part === "key" ? STRING : (statedElement(map) ?? UNSURE)),
  );
}

function zipmap(call: Invocation): Value {
  const [keys, values, source] = [call.items(0), call.items(1), call.list(1)];
  if (source.type === "set" || keys.length !== values.length) fail("zipmap() needs two lists of one length");
  const map = new MapBuilder(call.context);
  for (const [index, value] of values.entries()) {
    const key = keys[index];
    map.add({ key: key && key.kind !== "null" ? toStringValue(key) : undecided(), value });
  }
  const zipped = map.build(source.type === "list" ? "map" : "object");
  return asSureAs([source], collectionOf(zipped, statedElement(source) ?? UNSURE));
}

function transpose(call: Invocation): Value {
  const element: Type = { kind: "list", element: STRING };
  const map = requireMap(convert(call.whole(0), { kind: "map", element }));
  if (restOf(map).length > 0) undecided();
  const owners = new Map<string, string[]>();
  for (const [name, { value }] of [...map.entries].sort(([a], [b]) => compareText(a, b))) {
    if (value.kind !== "list" || value.rest.length > 0) undecided();
    for (const item of value.items.map(toText)) {
      if (!owners.get(item)?.push(name)) owners.set(item, [name]);
    }
  }
  const entries = [...owners].map(([item, names]) => ({ key: call.make(item), value: call.makeList(names) }));
  return collectionOf(mapValue(entries, "map"), element);
}
