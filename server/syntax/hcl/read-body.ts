import { fail } from "../problem";
import type { Range } from "../source";
import type { Attribute, Block } from "./nodes";
import { readExpression, readName } from "./read-expression";
import { readString } from "./read-template";
import type { Reader } from "./reader";
import { rangeOfToken } from "./tokens";

export function readItem(reader: Reader): Attribute | Block {
  return reader.at("attribute") ? readAttribute(reader) : readBlock(reader);
}

export function duplicateMessage(name: string): string {
  return `The argument \`${name}\` is already set here.`;
}

function readAttribute(reader: Reader): Attribute {
  const nameRange = readName(reader);
  reader.expect("=");
  reader.enter(2);
  const value = readExpression(reader);
  reader.leave();
  return {
    kind: "attribute",
    start: nameRange.start,
    end: value.end,
    name: reader.textOf(nameRange),
    nameRange,
    value,
  };
}

function readBlock(reader: Reader): Block {
  const typeRange = readName(reader);
  const labels: string[] = [];
  const labelRanges: Range[] = [];
  while (!reader.sees("{")) {
    const [label, range] = readLabel(reader);
    labels.push(label);
    labelRanges.push(range);
  }
  const opener = reader.expect("{");
  reader.enter(labels.length + 2);
  const items = reader.accept("newline") ? readLines(reader) : readSingleLine(reader);
  reader.leave();
  const { end } = reader.expect("}", "`}` on the same line");
  return {
    kind: "block",
    start: typeRange.start,
    end,
    type: reader.textOf(typeRange),
    labels,
    labelRanges,
    header: { start: typeRange.start, end: (labelRanges.at(-1) ?? typeRange).end },
    braces: { start: opener.start, end },
    attributes: withoutDuplicates(items.filter((item) => item.kind === "attribute")),
    blocks: items.filter((item) => item.kind === "block"),
  };
}

function readLabel(reader: Reader): [string, Range] {
  if (reader.sees("string")) {
    const label = readString(reader);
    if (label.form !== "quoted") fail(label, "A label is a name or a quoted string.");
    return [label.parts.map((part) => (part.kind === "text" ? part.value : "")).join(""), rangeOfToken(label)];
  }
  const range = readName(reader, "a label, `{` or `=`");
  return [reader.textOf(range), range];
}

function readLines(reader: Reader): (Attribute | Block)[] {
  const items: (Attribute | Block)[] = [];
  if (!reader.at("body")) return items;
  reader.enter();
  while (reader.node) {
    items.push(readItem(reader));
    reader.expect("newline", "a new line");
  }
  reader.leave();
  return items;
}

function readSingleLine(reader: Reader): Attribute[] {
  if (!reader.at("body")) return [];
  reader.enter();
  if (!reader.at("attribute")) reader.fail("a new line before a nested block");
  const attribute = readAttribute(reader);
  reader.leave();
  return [attribute];
}

function withoutDuplicates(attributes: Attribute[]): Attribute[] {
  const names = new Set<string>();
  for (const { name, nameRange } of attributes) {
    if (names.has(name)) fail(nameRange, duplicateMessage(name));
    names.add(name);
  }
  return attributes;
}
