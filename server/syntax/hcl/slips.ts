import { fail } from "../problem";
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
  checkPairs(tokens.slice(start, end));
  return failAtToken(text, tokens, Math.max(start, grammarIndex));
}

/** Finds a `?` with no `:`, or a directive with no end. */
function checkPairs(tokens: readonly Token[]): void {
  const questions: Token[] = [];
  const directives: { opener: Token; closer: string }[] = [];
  tokens.forEach((token, index) => {
    const next = tokens[index + 1]?.type;
    if (token.type === "?") questions.push(token);
    else if (token.type === ":") questions.pop();
    else if (token.type !== "%{") return;
    else if (next === "if" || next === "for") directives.push({ opener: token, closer: `end${next}` });
    else if (next === directives.at(-1)?.closer) directives.pop();
  });
  const [question] = questions;
  if (question) fail(question, "This `?` needs a `:` and a second value.");
  const directive = directives.at(-1);
  if (directive) fail(directive.opener, `This directive is not closed with \`%{ ${directive.closer} }\`.`);
}

function expectation(earlier: TokenType, previous: TokenType, type: TokenType): string | undefined {
  const isSplat = previous === "*" && !endsOperand(earlier);
  if (BEFORE_OPERAND.has(previous) && !isSplat) return OPERAND_STARTS.has(type) ? undefined : "a value";
  if (previous === ".") return type === "name" || type === "number" || type === "*" ? undefined : "a name";
  if (WORDS.has(type) && endsOperand(previous)) return "a comma, a new line or an operator";
  const isLoneKey = previous === "name" && (earlier === "{" || earlier === "separator");
  return isLoneKey && (type === "separator" || type === "}") ? "`=`" : undefined;
}
