import { literalText } from "../../server/evaluate/directory";
import type { InputType } from "../../server/facts/modules/input-type";
import type { Expression } from "../../server/syntax/hcl/nodes";
import { parseExpression } from "../../server/syntax/hcl/parse";

/** A variable's type constraint, from its source. */
export function readType(source: string): InputType {
  const expression = parseExpression(source);
  if (!expression) throw new Error(`The type constraint ${source} does not parse.`);
  return typeOf(expression);
}

function typeOf(node: Expression): InputType {
  if (node.kind === "variable")
    return node.name === "string" || node.name === "number" || node.name === "bool" ? node.name : "any";
  const argument = node.kind === "call" ? node.arguments[0] : undefined;
  if (node.kind !== "call" || !argument) return "any";
  if (node.name === "optional") return typeOf(argument);
  if (node.name === "list" || node.name === "set") return { list: typeOf(argument) };
  if (node.name === "map") return { map: typeOf(argument) };
  if (argument.kind !== "object") return "any";
  const attributes = argument.items.map(({ key, value }) => ({ name: literalText(key) ?? "", value }));
  const required = attributes.filter(({ value }) => value.kind !== "call" || value.name !== "optional");
  return {
    object: Object.fromEntries(attributes.map(({ name, value }) => [name, typeOf(value)])),
    ...(required.length > 0 && { required: required.map(({ name }) => name) }),
  };
}
