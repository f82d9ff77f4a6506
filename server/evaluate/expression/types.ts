import type { Call, Expression, ObjectExpression } from "../../syntax/hcl/nodes";
import { NULL } from "../build";
import type { Scope } from "../scope";
import type { Value } from "../value";
import { spendOnWhole } from "./budget";
import { convert, toText } from "./convert";
import { compute, guarded } from "./evaluate";
import { fail, ifDecided } from "./failure";
import { ANY, BOOL, NUMBER, STRING, type Type } from "./type";

const KEYWORDS = new Map<string, Type>([
  ["string", STRING],
  ["number", NUMBER],
  ["bool", BOOL],
  ["any", ANY],
  ["list", { kind: "list", element: ANY }],
  ["map", { kind: "map", element: ANY }],
]);

/** A variable's value under its type constraint. What Terraform would reject is unknown, and is noted. */
export function conform(value: Value, typeExpression: Expression, scope: Scope): Value {
  if (value.kind === "unknown" && !scope.module.root.plannedValue) return value;
  return guarded(typeExpression, scope, () => {
    const type = readType(typeExpression, scope);
    if (type !== ANY) spendOnWhole(scope, value);
    return convert(value, type);
  });
}

export function readType(node: Expression, scope: Scope): Type {
  switch (node.kind) {
    case "variable":
      return KEYWORDS.get(node.name) ?? invalid();
    case "template":
      // Terraform 0.11 quoted its keywords.
      return KEYWORDS.get(readName(node, scope)) ?? invalid();
    case "parentheses":
      return readType(node.inner, scope);
    case "call":
      return readConstructor(node, scope);
    default:
      return invalid();
  }
}

function readConstructor({ name, arguments: [argument] }: Call, scope: Scope): Type {
  if (argument && (name === "list" || name === "set" || name === "map")) {
    return { kind: name, element: readType(argument, scope) };
  }
  if (name === "tuple" && argument?.kind === "tuple") {
    return { kind: name, items: argument.items.map((item) => readType(item, scope)) };
  }
  return name === "object" && argument?.kind === "object" ? readObject(argument, scope) : invalid();
}

function readObject({ items }: ObjectExpression, scope: Scope): Type {
  const attributes = new Map<string, Type>();
  const defaults = new Map<string, Value>();
  for (const { key, value } of items) {
    const name = readName(key, scope);
    const isOptional = value.kind === "call" && value.name === "optional";
    const [type, fallback] = isOptional ? value.arguments : [value];
    attributes.set(name, readType(type ?? invalid(), scope));
    if (isOptional) defaults.set(name, fallback ? compute(fallback, scope) : NULL);
  }
  return { kind: "object", attributes, defaults };
}

function readName(node: Expression, scope: Scope): string {
  return ifDecided(() => toText(compute(node, scope))) ?? invalid();
}

function invalid(): never {
  return fail("it is not a type constraint");
}
