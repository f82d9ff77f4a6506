import { fail } from "../problem";
import type { Range, SyntaxProblem } from "../source";
import type { Attribute, Block } from "./nodes";
import { readExpression, readName } from "./read-expression";
import { readTemplate } from "./read-template";
import type { Reader } from "./reader";
import { bareRange, compact, type TokenType } from "./tokens";

export const NESTED_IN_ONE_LINE =
  "A one-line block cannot hold another block. Put the inner block on a line of its own.";

const LABEL_TOKENS: readonly TokenType[] = ["name", "template", "text", "template-end"];

export function readItem(reader: Reader): Attribute | Block {
  const name = readName(reader, "a block or an argument");
  return reader.sees("=") ? readAttribute(reader, name) : readBlock(reader, name);
}

export function duplicateProblem({ name, nameRange }: Attribute): SyntaxProblem {
  return { start: nameRange.start, end: nameRange.end, message: `The argument \`${name}\` is set twice.` };
}

function readAttribute(reader: Reader, nameRange: Range): Attribute {
  reader.expect("=");
  const value = readExpression(reader);
  return {
    kind: "attribute",
    start: nameRange.start,
    end: value.end,
    name: reader.textOf(nameRange),
    nameRange,
    value,
  };
}

function readBlock(reader: Reader, typeRange: Range): Block {
  const labels: string[] = [];
  const labelRanges: Range[] = [];
  while (!reader.sees("{")) {
    const [label, range] = readLabel(reader, labels.length === 0 ? "`=` or `{`" : "`{`");
    labels.push(label);
    labelRanges.push(range);
  }
  const opener = reader.expect("{");
  const items = reader.accept("newline") ? readLines(reader) : readSingleLine(reader);
  const { end } = reader.expect("}", "`}` to close this one-line block");
  return {
    kind: "block",
    start: typeRange.start,
    end,
    type: reader.textOf(typeRange),
    labels: compact(labels),
    labelRanges: compact(labelRanges),
    header: { start: typeRange.start, end: (labelRanges.at(-1) ?? typeRange).end },
    braces: { start: opener.start, end },
    attributes: compact(items.filter((item) => item.kind === "attribute")),
    blocks: compact(items.filter((item) => item.kind === "block")),
  };
}

function readLabel(reader: Reader, expected: string): [string, Range] {
  if (reader.sees("template")) {
    const label = readTemplate(reader);
    if (label.form !== "quoted") fail(label, "A label is a name or a quoted string.");
    const texts = label.parts.map((part) => (part.kind === "text" ? part.value : fail(part, "A label is plain text.")));
    return [texts.join(""), bareRange(label)];
  }
  const range = readName(reader, expected);
  return [reader.textOf(range), range];
}

function readLines(reader: Reader): (Attribute | Block)[] {
  const items: (Attribute | Block)[] = [];
  const names = new Set<string>();
  while (!reader.sees("}")) {
    const item = readItem(reader);
    reader.expect("newline", "a new line");
    if (item.kind === "attribute") {
      if (names.has(item.name)) fail(item.nameRange, duplicateProblem(item).message);
      names.add(item.name);
    }
    items.push(item);
  }
  return items;
}

function readSingleLine(reader: Reader): Attribute[] {
  if (reader.sees("}")) return [];
  const name = readName(reader, "an argument or a new line");
  let ahead = 0;
  while (LABEL_TOKENS.includes(reader.peek(ahead).type)) ahead++;
  if (reader.peek(ahead).type === "{") fail(name, NESTED_IN_ONE_LINE);
  return [readAttribute(reader, name)];
}
