import type { Interpolation, Template, TemplateFor, TemplateIf, TemplatePart } from "./nodes";
import { readIteration } from "./read-collection";
import { readExpression } from "./read-expression";
import type { Reader } from "./reader";
import { compact, type Keyword, type Token } from "./tokens";

/** A template that is all text, which the grammar sees as one word. */
export function readString(reader: Reader): Template {
  const opener = reader.expect("string");
  const parts: TemplatePart[] = [];
  readText(reader, parts);
  return templateOf(reader, opener, parts, reader.expect("string-end"));
}

export function readTemplate(reader: Reader): Template {
  const opener = reader.expect("template", "a value");
  reader.enter(1);
  const parts = readParts(reader);
  reader.leave();
  return templateOf(reader, opener, parts, reader.expect("template-end"));
}

function templateOf({ text }: Reader, { start, end }: Token, parts: TemplatePart[], closer: Token): Template {
  const form = start === end ? "file" : text[start] === '"' ? "quoted" : "heredoc";
  return { kind: "template", start, end: closer.end, form, parts: compact(parts) };
}

function readParts(reader: Reader): TemplatePart[] {
  const parts: TemplatePart[] = [];
  for (;;) {
    readText(reader, parts);
    if (reader.at("template_interpolation")) parts.push(readInterpolation(reader));
    else if (reader.at("template_directive")) parts.push(readDirective(reader));
    else return parts;
  }
}

/** Lines that still touch after trimming become one part. */
function readText(reader: Reader, parts: TemplatePart[]): void {
  const runs: Token[] = [];
  for (let token = reader.accept("text"); token; token = reader.accept("text")) {
    const last = runs.at(-1);
    if (last?.end === token.start && last.value === undefined && token.value === undefined) last.end = token.end;
    else if (token.start < token.end) runs.push(token);
  }
  for (const run of runs)
    parts.push({ kind: "text", start: run.start, end: run.end, value: run.value ?? reader.textOf(run) });
}

function readInterpolation(reader: Reader): Interpolation {
  const { start } = reader.expect("${");
  reader.enter(1);
  const expression = readExpression(reader);
  reader.leave();
  return { kind: "interpolation", start, end: reader.expect("sequence-end", "`}`").end, expression };
}

function readDirective(reader: Reader): TemplatePart {
  reader.enter();
  const directive = reader.at("template_if") ? readIf(reader) : readLoop(reader);
  reader.leave();
  return directive;
}

function readIf(reader: Reader): TemplateIf {
  const { start } = reader.expect("%{");
  reader.expect("if");
  reader.enter();
  reader.enter(2);
  const condition = readExpression(reader);
  reader.leave();
  reader.expect("sequence-end", "`}`");
  const whenTrue = readParts(reader);
  const hasElse = reader.at("template_else_intro");
  if (hasElse) readMark(reader, "else");
  const whenFalse = hasElse ? readParts(reader) : [];
  const { end } = readMark(reader, "endif");
  reader.leave();
  return { kind: "template-if", start, end, condition, whenTrue, whenFalse };
}

function readLoop(reader: Reader): TemplateFor {
  const { start } = reader.expect("%{");
  reader.enter();
  reader.enter();
  const iteration = readIteration(reader);
  reader.leave();
  reader.expect("sequence-end", "`}`");
  const body = readParts(reader);
  const { end } = readMark(reader, "endfor");
  reader.leave();
  return { kind: "template-for", start, end, ...iteration, body };
}

function readMark(reader: Reader, keyword: Keyword): Token {
  reader.leaf("%{");
  reader.expect(keyword);
  return reader.expect("sequence-end", "`}`");
}
