import type { Expression, For, Iteration, ObjectExpression, ObjectItem, Template, Tuple } from "./nodes";
import { readExpression, readName } from "./read-expression";
import type { Reader } from "./reader";
import { compact } from "./tokens";

export function readCollection(reader: Reader): Expression {
  return reader.at("tuple") ? readTuple(reader) : readObject(reader);
}

function readTuple(reader: Reader): Tuple {
  const { start } = reader.expect("[", "a value");
  const items: Expression[] = [];
  reader.enter(1);
  while (reader.at("expression")) {
    items.push(readExpression(reader));
    if (reader.at(",")) reader.leaf(",");
  }
  reader.leave();
  return { kind: "tuple", start, end: reader.expect("]").end, items: compact(items) };
}

function readObject(reader: Reader): ObjectExpression {
  const { start } = reader.expect("{", "a value");
  const items: ObjectItem[] = [];
  reader.enter(1);
  while (reader.at("object_elem")) {
    items.push(readObjectItem(reader));
    if (reader.sees("}")) break;
    reader.leaf(reader.sees(",") ? "," : "separator", "a comma or a new line");
  }
  reader.leave();
  return { kind: "object", start, end: reader.expect("}").end, items: compact(items) };
}

function readObjectItem(reader: Reader): ObjectItem {
  reader.enter();
  const key = readExpression(reader);
  reader.leaf(reader.at(":") ? ":" : "=");
  const value = readExpression(reader);
  reader.leave();
  const isWord = key.kind === "variable" || (key.kind === "literal" && typeof key.value !== "number");
  return { kind: "item", start: key.start, end: value.end, key: isWord ? bareKey(reader, key) : key, value };
}

function bareKey(reader: Reader, { start, end }: Expression): Template {
  const value = reader.textOf({ start, end });
  return { kind: "template", start, end, form: "bare", parts: [{ kind: "text", start, end, value }] };
}

export function readFor(reader: Reader): For {
  const isObject = reader.at("for_object_expr");
  const { start } = reader.expect(isObject ? "{" : "[", "a value");
  reader.enter(1);
  reader.enter();
  const iteration = readIteration(reader);
  reader.expect(":");
  reader.leave();
  const key = isObject ? readExpression(reader) : undefined;
  if (key) reader.leaf("=>");
  const value = readExpression(reader);
  const groups = reader.at("ellipsis");
  if (groups) reader.leaf("...");
  const condition = reader.at("for_cond") ? readCondition(reader) : undefined;
  reader.leave();
  const { end } = reader.expect(isObject ? "}" : "]");
  return { kind: "for", start, end, ...iteration, key, value, condition, groups };
}

/** Reads `for key, value in collection`, in an expression or in a template. */
export function readIteration(reader: Reader): Iteration {
  reader.expect("for");
  const first = reader.textOf(readName(reader));
  const second = reader.accept(",") && reader.textOf(readName(reader));
  reader.expect("in");
  while (reader.node && !reader.at("expression")) reader.next();
  const collection = readExpression(reader);
  return second ? { keyName: first, valueName: second, collection } : { valueName: first, collection };
}

function readCondition(reader: Reader): Expression {
  reader.expect("if");
  reader.enter(1);
  const condition = readExpression(reader);
  reader.leave();
  return condition;
}
