import { once } from "../../common/memo";
import { checkTokenCount, fail } from "../problem";
import type { Range } from "../source";
import type { Text } from "./nodes";

export interface Token extends Range {
  readonly kind: ReturnType<typeof tokenPatterns>[number][0];
  readonly text: string;
}

/** From `{{` to `}}`. A comment has no tokens. */
export interface Action extends Range {
  readonly kind: "action";
  readonly tokens: readonly Token[];
}

const tokenPatterns = once(
  () =>
    [
      ["string", /"(?:[^"\\\n]|\\.){0,100000}"|`[^`]*`/y],
      ["character", /'(?:[^'\\\n]|\\.[^'\n]*)'/uy],
      ["number", /[-+]?\.?\d(?:[eE][-+]|[\w.]){0,400}/y],
      ["field", /\.[\p{L}_][\p{L}\p{Nd}_]*/uy],
      ["variable", /\$[\p{L}\p{Nd}_]*/uy],
      ["word", /[\p{L}_][\p{L}\p{Nd}_]*/uy],
      ["symbol", /:=|[.()|=,]/y],
    ] as const,
);

const SPACE = /[ \t\r\n]*/y;
const TRIMS_BEFORE = /\{\{-[ \t\r\n]/y;
const CLOSER = /(?<=[ \t\r\n])-\}\}|\}\}/y;

/** Cuts a template into text and actions. */
export function lex(text: string): (Text | Action)[] {
  const parts: (Text | Action)[] = [];
  let [position, count] = [0, 0];
  for (let open = text.indexOf("{{"); open >= 0; open = text.indexOf("{{", position)) {
    const trims = matchAt(TRIMS_BEFORE, text, open) !== undefined;
    let end = open;
    while (trims && end > position && " \t\r\n".includes(text.charAt(end - 1))) end--;
    if (position < end) parts.push({ kind: "text", start: position, end });
    const { action, trimsAfter } = readAction(text, open, open + (trims ? 4 : 2));
    checkTokenCount((count += action.tokens.length + 1), "file", action);
    parts.push(action);
    position = trimsAfter ? afterSpace(text, action.end) : action.end;
  }
  if (position < text.length) parts.push({ kind: "text", start: position, end: text.length });
  return parts;
}

function readAction(text: string, start: number, inside: number): { action: Action; trimsAfter: boolean } {
  const opener = { start, end: start + 2 };
  const tokens: Token[] = [];
  const isComment = text.startsWith("/*", inside);
  let position = isComment ? afterComment(text, inside) : inside;
  for (;;) {
    position = afterSpace(text, position);
    const closer = matchAt(CLOSER, text, position);
    if (closer !== undefined) {
      if (tokens.length === 0 && !isComment) fail(opener, "This action is empty.");
      return { action: { kind: "action", start, end: position + closer.length, tokens }, trimsAfter: closer !== "}}" };
    }
    if (isComment || position === text.length) fail(opener, "This `{{` has no `}}`.");
    const token = tokenAt(text, position);
    checkTokenCount(tokens.push(token), "block", opener);
    position = token.end;
  }
}

function tokenAt(text: string, start: number): Token {
  for (const [kind, pattern] of tokenPatterns()) {
    const match = matchAt(pattern, text, start);
    if (match !== undefined) return { kind, text: match, start, end: start + match.length };
  }
  return fail({ start, end: start + 1 }, "This character cannot stand in an action.");
}

function afterComment(text: string, start: number): number {
  const end = text.indexOf("*/", start + 2);
  return end < 0 ? fail({ start, end: start + 2 }, "This comment has no end.") : end + 2;
}

function afterSpace(text: string, position: number): number {
  return position + (matchAt(SPACE, text, position)?.length ?? 0);
}

function matchAt(pattern: RegExp, text: string, position: number): string | undefined {
  pattern.lastIndex = position;
  return pattern.exec(text)?.[0];
}
