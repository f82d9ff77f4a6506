import { CallCode, ObjectCode, RawCode, TemplateCode, type Code, type CodeList, type Fields } from "./code";

export type Pair = readonly [key: Code, value: Code];

export function isList(code: Code): code is CodeList {
  return Array.isArray(code);
}

export function isScalar(code: Code): code is string | number | boolean | null {
  return code === null || typeof code !== "object";
}

export function isMap(code: Code): code is Fields | ObjectCode {
  const isExpression = code instanceof RawCode || code instanceof TemplateCode || code instanceof CallCode;
  return !isScalar(code) && !isList(code) && !isExpression;
}

export function pairsOf(map: Fields | ObjectCode): readonly Pair[] {
  if (map instanceof ObjectCode) return map.entries;
  return Object.entries(map).flatMap(([key, value]) => (value === undefined ? [] : [[key, value] as const]));
}

/** Whether it is plain data, which means the same wherever it is written. */
export function isConstant(code: Code): boolean {
  if (isScalar(code)) return true;
  if (isList(code)) return code.every(isConstant);
  if (code instanceof TemplateCode) return code.parts.every(isScalar);
  return isMap(code) && pairsOf(code).every(isConstant);
}
