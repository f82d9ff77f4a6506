import { fail } from "../problem";
import type { Interpolation, Template, TemplateFor, TemplateIf, TemplatePart } from "./nodes";
import { readIteration } from "./read-collection";
import { readExpression } from "./read-expression";
import type { Keyword, Reader } from "./reader";
import { compact, type Token } from "./tokens";

const ENDINGS: readonly Keyword[] = ["else", "endif", "endfor"];

export function readTemplate(reader: Reader): Template {
  const { start, end } = reader.take();
  const form = start === end ? "file" : reader.text[start] === '"' ? "quoted" : "heredoc";
  const parts = readParts(reader);
  if (reader.sees("%{")) fail(reader.peek(1), "No open directive ends here.");
  return { kind: "template", start, end: reader.expect("template-end").end, form, parts };
}

/** Stops at the template's end, or at a directive that opens nothing. */
function readParts(reader: Reader): TemplatePart[] {
  const parts: TemplatePart[] = [];
  for (;;) {
    if (reader.sees("text")) readText(reader, parts);
    else if (reader.sees("${")) parts.push(readInterpolation(reader));
    else if (seesDirective(reader, "if")) parts.push(readIf(reader));
    else if (seesDirective(reader, "for")) parts.push(readLoop(reader));
    else if (reader.sees("template-end") || ENDINGS.some((word) => seesDirective(reader, word))) return compact(parts);
    else fail(reader.peek(), "A directive starts with `if` or `for`. Write `%%{` for the text `%{`.");
  }
}

/** Lines that still touch after trimming become one part. */
function readText(reader: Reader, parts: TemplatePart[]): void {
  const { start, end: lineEnd, value } = reader.take();
  if (start === lineEnd) return;
  const continuesAt = (offset: number, next: Token): boolean =>
    next.type === "text" && next.start === offset && next.value === undefined;
  let end = lineEnd;
  while (value === undefined && continuesAt(end, reader.peek())) end = reader.take().end;
  parts.push({ kind: "text", start, end, value: value ?? reader.textOf({ start, end }) });
}

function readInterpolation(reader: Reader): Interpolation {
  const { start } = reader.take();
  const expression = readExpression(reader);
  return { kind: "interpolation", start, end: endSequence(reader), expression };
}

function readIf(reader: Reader): TemplateIf {
  const opener = reader.take();
  reader.take();
  const condition = readExpression(reader);
  endSequence(reader);
  const whenTrue = readParts(reader);
  const whenFalse = acceptDirective(reader, "else") === undefined ? [] : readParts(reader);
  const end = acceptDirective(reader, "endif") ?? failUnclosed(opener, "endif");
  return { kind: "template-if", start: opener.start, end, condition, whenTrue, whenFalse };
}

function readLoop(reader: Reader): TemplateFor {
  const opener = reader.take();
  const iteration = readIteration(reader);
  endSequence(reader);
  const body = readParts(reader);
  const end = acceptDirective(reader, "endfor") ?? failUnclosed(opener, "endfor");
  return { kind: "template-for", start: opener.start, end, ...iteration, body };
}

function seesDirective(reader: Reader, keyword: Keyword): boolean {
  return reader.sees("%{") && reader.seesKeyword(keyword, 1);
}

/** Takes a directive that is one word, and says where it ends. */
function acceptDirective(reader: Reader, keyword: Keyword): number | undefined {
  if (!seesDirective(reader, keyword)) return undefined;
  reader.take();
  reader.take();
  return endSequence(reader);
}

function endSequence(reader: Reader): number {
  return reader.expect("sequence-end", "`}`").end;
}

function failUnclosed(opener: Token, closer: Keyword): never {
  return fail(opener, `This directive is not closed with \`%{ ${closer} }\`.`);
}
