import { BlockCode, CallCode, RawCode, TemplateCode, type Code, type CodeList } from "../code";
import { isList, isMap, isScalar, pairsOf, type Pair } from "../shape";
import { isMultiline } from "../text";

/** A list that is longer than this gets a line for each item. */
const INLINE_WIDTH = 80;

const KEYWORDS = new Set(["for", "null", "true", "false"]);
const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

/** Lines come out unindented and unaligned: that depends on where they land, and is left to `layOut`. */
export function printHcl(code: Code): string {
  if (isScalar(code)) return typeof code === "string" ? printTemplate([code]) : String(code);
  if (code instanceof RawCode) return code.text;
  if (code instanceof CallCode) return `${code.name}(${code.args.map(printOperand).join(", ")})`;
  if (code instanceof TemplateCode) return printTemplate(code.parts);
  if (isList(code)) return printList(code);
  return enclosed("{", pairsOf(code).map(printPair), "}");
}

export function printBlock({ type, labels, sections }: BlockCode): string {
  const texts = sections.map((section) =>
    section instanceof BlockCode ? printBlock(section) : pairsOf(section).map(printArgument).join("\n"),
  );
  const body = texts.filter((text) => text !== "").join("\n\n");
  return `${[type, ...labels.map(printHcl)].join(" ")} ${body ? `{\n${body}\n}` : "{}"}`;
}

export function printPair([key, value]: Pair): string {
  return `${printKey(key)} = ${printHcl(value)}`;
}

/** An argument of a block, whose name is never quoted. */
export function printArgument([name, value]: Pair): string {
  return `${typeof name === "string" ? name : printKey(name)} = ${printHcl(value)}`;
}

export function printKey(key: Code): string {
  if (typeof key === "string" && isIdentifier(key) && !KEYWORDS.has(key)) return key;
  const text = printHcl(isScalar(key) ? String(key) : key);
  return /^"(?:[^"\\]|\\.)*"$/.test(text) ? text : `(${ended(text)})`;
}

/** An expression that more can follow on the same line. */
export function printOperand(code: Code): string {
  return ended(printHcl(code));
}

export function isIdentifier(text: string): boolean {
  return /^[A-Za-z_][\w-]*$/.test(text);
}

/** A heredoc's closing marker must have its line to itself. */
export function endsInHeredoc(text: string): boolean {
  const marker = /\n[ \t]*([^\s"\]})]+)\s*$/.exec(text)?.[1];
  return marker !== undefined && text.split("\n").some((line) => /<<-?(\S+)\r?$/.exec(line)?.[1] === marker);
}

/** Keeps `${` and `%{` from starting an interpolation or a directive. */
export function escapeTemplate(text: string): string {
  return text.replace(/[$%]\{/g, (opener) => opener.charAt(0) + opener);
}

export function escapeQuoted(text: string): string {
  return escapeTemplate(text.replace(/["\\\p{Cc}\p{Zl}\p{Zp}]/gu, (found) => ESCAPES[found] ?? unicodeEscape(found)));
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** The inside of a template, with its text escaped by the given function. */
export function interpolate(parts: readonly Code[], escape: (text: string) => string): string {
  let [result, text] = ["", ""];
  for (const part of parts.flatMap(flatten)) {
    if (isScalar(part)) {
      text += String(part);
      continue;
    }
    // A dollar sign just before `${` would escape it.
    result += escape(text).replace(/\$+$/, (dollars) => `\${"${dollars}"}`) + `\${${printOperand(part)}}`;
    text = "";
  }
  return result + escape(text);
}

function flatten(code: Code): readonly Code[] {
  return code instanceof TemplateCode ? code.parts.flatMap(flatten) : [code];
}

function printTemplate(parts: readonly Code[]): string {
  const [first, ...others] = parts.flatMap(flatten).filter((part) => part !== "");
  // `terraform fmt` unwraps a template that is one interpolation.
  if (first !== undefined && !isScalar(first) && others.length === 0) return printHcl(first);
  return `"${interpolate(parts, escapeQuoted)}"`;
}

function printList(list: CodeList): string {
  const items = list.map(printOperand);
  const inline = items.join(", ");
  const fits = items.length < 2 ? !isMultiline(inline) || list.every(isMap) : fitsOnLine(inline);
  const lines = items.map((item) => `${item},`);
  return fits ? `[${inline}]` : enclosed("[", lines, "]");
}

export function fitsOnLine(text: string): boolean {
  return text.length <= INLINE_WIDTH && !isMultiline(text);
}

function enclosed(open: string, lines: readonly string[], close: string): string {
  return [open, ...lines, close].join(lines.length > 0 ? "\n" : "");
}

function ended(text: string): string {
  return endsInHeredoc(text) ? `${text}\n` : text;
}
