import type { Range } from "../source";
import type { BinaryOperator } from "./nodes";

export type Punctuation = BinaryOperator | "!" | "?" | ":" | "=" | "=>" | "," | "." | "...";
export type Bracket = "(" | ")" | "[" | "]" | "{" | "}";

export type TokenType =
  | Punctuation
  | Bracket
  | "name"
  /** A name with `::`. */
  | "function-name"
  | "number"
  /** A line break that ends an argument, a block or an object's entry. Those that mean nothing give no token. */
  | "newline"
  | "template"
  | "text"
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

const OPERAND_ENDS = new Set<TokenType>(["name", "number", ")", "]", "}", "template-end"]);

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
