import { fail } from "../problem";
import type { Range } from "../source";
import type { BinaryOperator } from "./nodes";

export type Keyword = "for" | "in" | "if" | "else" | "endif" | "endfor";
export type Punctuation = BinaryOperator | "!" | "?" | ":" | "=" | "=>" | "," | "." | "...";
export type Bracket = "(" | ")" | "[" | "]" | "{" | "}";

export type TokenType =
  | Keyword
  | Punctuation
  | Bracket
  | "name"
  | "number"
  /** A line break that ends an argument or a block. Those that mean nothing give no token. */
  | "newline"
  /** A line break that stands for a comma in an object. */
  | "separator"
  /** A template opens with `string` if it is all text, and with `template` if not. */
  | "string"
  | "template"
  | "text"
  | "string-end"
  | "template-end"
  | "${"
  | "%{"
  | "sequence-end"
  | "end";

export interface Token {
  type: TokenType;
  start: number;
  end: number;
  /** What an escape stands for. */
  value: string | undefined;
}

/** An identifier, as the source of a pattern with the `u` flag. */
export const WORD = String.raw`[\p{ID_Start}_][\p{ID_Continue}-]*`;

const OPERAND_ENDS = new Set<TokenType>(["name", "number", ")", "]", "}", "string-end", "template-end"]);

export function endsOperand(type: TokenType): boolean {
  return OPERAND_ENDS.has(type);
}

/** A copy without the spare room of an array that grew. That room would be a third of a cached tree. */
export function compact<T>(items: readonly T[]): T[] {
  return items.slice();
}

export function bareRange({ start, end }: Range): Range {
  return { start, end };
}

/** Where a sticky pattern's match at an offset ends; the offset itself if there is none. */
export function matchEnd(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

/** A line break cannot be underlined, so the token before it is. */
export function failAtToken(text: string, tokens: readonly Token[], index: number, expected?: string): never {
  const token = tokens[Math.min(index, tokens.length - 1)] ?? { type: "end", start: 0, end: 0 };
  const quote = ({ start, end }: Range): string => `\`${text.slice(start, Math.min(end, start + 40)).trim()}\``;
  if (token.type === "newline" || token.type === "separator" || token.type === "end") {
    const before = tokens.findLast(({ start, end }) => start < end && end <= token.start && text[start] !== "\n");
    return fail(before ?? token, `Expected ${expected ?? "more"} after ${quote(before ?? token)}.`);
  }
  return fail(token, expected ? `Expected ${expected}, but found ${quote(token)}.` : `Unexpected ${quote(token)}.`);
}
