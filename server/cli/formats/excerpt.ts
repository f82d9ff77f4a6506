import { once } from "../../common/memo";
import { MASK, maskedText } from "../../service/secrets/masking";
import { lineEndAt, rangeOf } from "../../syntax/lines";
import { type Span, textOf } from "../../syntax/source";
import { type Colors, printable } from "../terminal";

const MAX_LINES = 3;
/** Characters shown of each of a line's three parts: before the span, in it, and after it. */
const MAX_PART = 100;
const wideCharacters = once(
  () => /[\p{Script=Hangul}\p{Script=Han}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu,
);

export interface ExcerptStyle {
  readonly colors: Colors;
  readonly mark: (carets: string) => string;
}

/** The span's own lines with carets under it. Its neighbours stay out, since they may hold anything. */
export function excerpt(span: Span, secrets: readonly Span[], { colors, mark }: ExcerptStyle): string[] {
  const { file, start } = span;
  const end = start + textOf(span).replace(/[\r\n]+$/, "").length;
  const first = rangeOf(span).start;
  const shown = (from: number, to: number): string => maskedText({ file, start: from, end: to }, secrets);
  const lines = shown(start, end).split(/\r\n?|\n/);
  let head = shown(start - first.character, start);
  let tail = shown(end, lineEndAt(file, end));
  // One secret may run through all three parts.
  if (head.endsWith(MASK) && lines[0]?.startsWith(MASK)) head = head.slice(0, -MASK.length);
  if (tail.startsWith(MASK) && lines.at(-1)?.endsWith(MASK)) tail = tail.slice(MASK.length);
  const gutterWidth = String(first.line + Math.min(lines.length, MAX_LINES)).length + 2;
  const row = (label: string, text: string): string =>
    `${colors.dim(`${label.padStart(gutterWidth)} |`)} ${text}`.trimEnd();

  const rows = lines.slice(0, MAX_LINES).flatMap((line, index) => {
    const before = index === 0 ? display(keepEnd(head)) : "";
    const inside = display(keepStart(line));
    const after = index === lines.length - 1 ? display(keepStart(tail)) : "";
    const source = row(String(first.line + index + 1), before + inside + after);
    if (index > 0) return [source];
    return [source, row("", " ".repeat(widthOf(before)) + mark("^".repeat(Math.max(1, widthOf(inside)))))];
  });
  return lines.length > MAX_LINES ? [...rows, row("", colors.dim("..."))] : rows;
}

function keepStart(text: string): string {
  return text.length > MAX_PART ? `${text.slice(0, MAX_PART)}...` : text;
}

function keepEnd(text: string): string {
  return text.length > MAX_PART ? `...${text.slice(-MAX_PART)}` : text;
}

function display(text: string): string {
  return printable(text.replaceAll("\t", "  "));
}

/** Columns on a terminal, near enough for carets. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return text
    .replace(/[\p{Mark}\p{Cf}]/gu, "")
    .replace(wideCharacters(), "  ")
    .replace(/./gu, " ").length;
}
