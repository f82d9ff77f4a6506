import type { Expression, For, Iteration, ObjectExpression, ObjectItem, Template, Tuple } from "./nodes";
import { readExpression, readName } from "./read-expression";
import type { Reader } from "./reader";
import { compact } from "./tokens";

export function readTuple(reader: Reader): Tuple {
  const { start } = reader.take();
  const items: Expression[] = [];
  while (!reader.sees("]")) {
    items.push(readExpression(reader));
    if (!reader.accept(",")) break;
  }
  return { kind: "tuple", start, end: reader.expect("]", "a comma or `]`").end, items: compact(items) };
}

export function readObject(reader: Reader): ObjectExpression {
  const { start } = reader.take();
  const items: ObjectItem[] = [];
  while (!reader.sees("}")) {
    items.push(readObjectItem(reader));
    if (!reader.accept("newline") && !reader.accept(",")) break;
  }
  return { kind: "object", start, end: reader.expect("}", "a comma or a new line").end, items: compact(items) };
}

function readObjectItem(reader: Reader): ObjectItem {
  const key = readExpression(reader);
  if (!reader.accept(":")) reader.expect("=");
  const value = readExpression(reader);
  const isWord = key.kind === "variable" || (key.kind === "literal" && typeof key.value !== "number");
  return { kind: "item", start: key.start, end: value.end, key: isWord ? bareKey(reader, key) : key, value };
}

function bareKey(reader: Reader, word: Expression): Template {
  const { start, end } = word;
  const value = word.kind === "variable" ? word.name : reader.textOf(word);
  return { kind: "template", start, end, form: "bare", parts: [{ kind: "text", start, end, value }] };
}

export function readFor(reader: Reader): For {
  const { type, start } = reader.take();
  const isObject = type === "{";
  const iteration = readIteration(reader);
  reader.expect(":");
  const key = isObject ? readExpression(reader) : undefined;
  if (key) reader.expect("=>");
  const value = readExpression(reader);
  const groups = isObject && reader.accept("...") !== undefined;
  const condition = reader.acceptKeyword("if") && readExpression(reader);
  const { end } = reader.expect(isObject ? "}" : "]");
  return { kind: "for", start, end, ...iteration, key, value, condition, groups };
}

/** Reads `for key, value in collection`, in an expression or in a template. */
export function readIteration(reader: Reader): Iteration {
  reader.take();
  const first = reader.textOf(readName(reader));
  const second = reader.accept(",") && reader.textOf(readName(reader));
  if (!reader.acceptKeyword("in")) reader.fail("`in`");
  const collection = readExpression(reader);
  return second ? { keyName: first, valueName: second, collection } : { valueName: first, collection };
}
