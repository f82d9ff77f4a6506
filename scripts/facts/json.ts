import type { Json } from "../../server/common/json";

export type JsonObject = Readonly<Record<string, Json>>;

export function isList(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !isList(value);
}

/** The values at a path, looking through every list on the way. The step "*" takes every key. */
export function select(value: Json | undefined, ...path: string[]): Json[] {
  if (value === undefined) return [];
  if (isList(value)) return value.flatMap((item) => select(item, ...path));
  const [step, ...rest] = path;
  if (step === undefined) return [value];
  return isObject(value) ? select(step === "*" ? Object.values(value) : value[step], ...rest) : [];
}

export function objectsAt(value: Json | undefined, ...path: string[]): JsonObject[] {
  return select(value, ...path).filter(isObject);
}

export function stringsAt(value: Json | undefined, ...path: string[]): string[] {
  return select(value, ...path).filter((item) => typeof item === "string");
}

export function entriesAt(value: Json | undefined, ...path: string[]): [string, Json][] {
  return objectsAt(value, ...path).flatMap((object) => Object.entries(object));
}

/** Every string, at any depth. */
export function stringsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
