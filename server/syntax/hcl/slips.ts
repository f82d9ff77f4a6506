import type { Range } from "../source";
import { endsOperand, failAtToken, type Token, type TokenType } from "./tokens";

const WORDS = new Set<TokenType>(["name", "number", "string", "template"]);
const OPERAND_STARTS = new Set<TokenType>([...WORDS, "(", "[", "{", "-", "!"]);
const BEFORE_OPERAND = new Set<TokenType>([
  ...(["=", "=>", "?", ":", "!", "in", "if", "${"] as const),
  ...(["+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "&&", "||"] as const),
]);

/**
 * Says what is wrong with an expression that the grammar refused, given as a range of tokens. The commonest slips
 * show in neighbouring tokens, which places them more exactly than the grammar's recovery does.
 */
export function failAtSlip(text: string, tokens: readonly Token[], { start, end }: Range, grammarIndex: number): never {
  const typeAt = (index: number): TokenType => (index < start ? "=" : (tokens[index]?.type ?? "end"));
  for (let index = start; index <= end; index++) {
    const expected = expectation(typeAt(index - 2), typeAt(index - 1), typeAt(index));
    if (expected) failAtToken(text, tokens, index, expected);
  }
  return failAtToken(text, tokens, Math.max(start, grammarIndex));
}

function expectation(earlier: TokenType, previous: TokenType, type: TokenType): string | undefined {
  const isSplat = previous === "*" && !endsOperand(earlier);
  if (BEFORE_OPERAND.has(previous) && !isSplat) return OPERAND_STARTS.has(type) ? undefined : "a value";
  if (previous === ".") return type === "name" || type === "number" || type === "*" ? undefined : "a name";
  if (WORDS.has(type) && endsOperand(previous)) return "a comma, a new line or an operator";
  const isLoneKey = previous === "name" && (earlier === "{" || earlier === "separator");
  return isLoneKey && (type === "separator" || type === "}") ? "`=`" : undefined;
}
