import { fail } from "../problem";
import type { YamlNode, YamlScalar } from "../yaml/nodes";
import type { Expression, Template, TemplatePart, TemplateText } from "./nodes";
import { parseExpression, parseTemplate } from "./parse";
import { Relocation } from "./relocate";

/** How the strings in a JSON value are read. */
export type StringMode = "text" | "template" | "expression";

export function expressionOfJson(text: string, node: YamlNode, mode: StringMode): Expression {
  const { start, end } = node;
  if (node.kind === "sequence") {
    return { kind: "tuple", start, end, items: node.items.map((item) => expressionOfJson(text, item, mode)) };
  }
  if (node.kind === "map") {
    const items = node.pairs
      .filter(({ key }) => mode === "text" || key.source !== "//")
      .map((pair) => ({
        kind: "item" as const,
        start: pair.start,
        end: pair.end,
        key: expressionOfJson(text, pair.key, mode === "expression" && !pair.key.source.includes(".") ? "text" : mode),
        value: expressionOfJson(text, pair.value, mode),
      }));
    return { kind: "object", start, end, items };
  }
  return typeof node.value === "string"
    ? readString(text, node, mode)
    : { kind: "literal", start, end, value: node.value };
}

function readString(text: string, string: YamlScalar, mode: StringMode): Expression {
  const { start, end, source } = string;
  const relocation = new IntoString(text, string);
  const expression = mode === "expression" ? parseExpression(source) : undefined;
  if (expression) return relocation.expression(expression);
  const parts = mode !== "text" && /[$%]\{/.test(source) ? parseTemplate(source)?.parts : plainParts(source);
  if (!parts) fail(string, "This string is not a valid template.");
  return { kind: "template", start, end, form: "quoted", parts: relocation.parts(parts) };
}

function plainParts(value: string): Template["parts"] {
  return value === "" ? [] : [{ kind: "text", start: 0, end: value.length, value }];
}

/** Moves nodes that were parsed from a JSON string's value to where that value is written. */
class IntoString extends Relocation {
  /** Where each character of the value is written, and where the last one ends. */
  private readonly offsets: number[] = [];

  constructor(text: string, { start, end }: YamlScalar) {
    super();
    for (let at = start + 1; at < end; at += text[at] !== "\\" ? 1 : text[at + 1] === "u" ? 6 : 2)
      this.offsets.push(at);
  }

  protected offset(from: number): number {
    return this.offsets[from] ?? 0;
  }

  /** Gives each JSON escape a part of its own. */
  protected override text(part: TemplateText, into: TemplatePart[]): void {
    if (part.value.length !== part.end - part.start) {
      super.text(part, into);
      return;
    }
    const isEscape = (at: number): boolean => this.offset(at + 1) - this.offset(at) > 1;
    for (let start = part.start, end = start + 1; end <= part.end; end++) {
      if (end < part.end && !isEscape(end - 1) && !isEscape(end)) continue;
      super.text({ kind: "text", start, end, value: part.value.slice(start - part.start, end - part.start) }, into);
      start = end;
    }
  }
}
