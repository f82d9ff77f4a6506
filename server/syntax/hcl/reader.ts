import { detached } from "../cache";
import { fail, quoted } from "../problem";
import type { Range } from "../source";
import type { Token, TokenType } from "./tokens";

/** HCL reserves no word: these are names everywhere but in their own places. */
export type Keyword = "for" | "in" | "if" | "else" | "endif" | "endfor";

/** A place in a list of tokens, whose last one is `end`. */
export class Reader {
  private index = 0;

  constructor(
    readonly text: string,
    private readonly tokens: readonly Token[],
  ) {}

  peek(ahead = 0): Token {
    return this.tokens[this.index + ahead] ?? { type: "end", start: 0, end: 0, value: undefined };
  }

  take(): Token {
    const token = this.peek();
    this.index++;
    return token;
  }

  sees(type: TokenType): boolean {
    return this.peek().type === type;
  }

  accept(type: TokenType): Token | undefined {
    return this.sees(type) ? this.take() : undefined;
  }

  expect(type: TokenType, description?: string): Token {
    return this.accept(type) ?? this.fail(description ?? `\`${type}\``);
  }

  seesKeyword(keyword: Keyword, ahead = 0): boolean {
    const { type, start, end } = this.peek(ahead);
    return type === "name" && end - start === keyword.length && this.text.startsWith(keyword, start);
  }

  acceptKeyword(keyword: Keyword): Token | undefined {
    return this.seesKeyword(keyword) ? this.take() : undefined;
  }

  /** A node outlives the revision of the file that it was read from, so it must not keep that alive. */
  textOf({ start, end }: Range): string {
    return detached(this.text.slice(start, end));
  }

  /** A line break cannot be underlined, so the token before it is. */
  fail(expected: string): never {
    const { text, tokens } = this;
    const token = this.peek();
    const quote = ({ start, end }: Range): string => quoted(text.slice(start, end));
    if (token.type !== "newline" && token.type !== "end")
      fail(token, `Expected ${expected}, but found ${quote(token)}.`);
    const before = tokens.findLast(({ start, end }) => start < end && end <= token.start && text[start] !== "\n");
    return fail(before ?? token, `Expected ${expected} after ${quote(before ?? token)}.`);
  }
}
