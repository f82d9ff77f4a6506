import { endsOperand, failAtToken, type Token, type TokenType } from "./tokens";

const OPERAND_STARTS = new Set<TokenType>(["name", "number", "string", "template", "(", "[", "{", "-", "!"]);
const BEFORE_OPERAND = new Set<TokenType>([
  ...(["=", "=>", "?", ":", "!", "in", "if", "${"] as const),
  ...(["+", "-", "/", "%", "==", "!=", "<", "<=", ">", ">=", "&&", "||"] as const),
]);

/** Finds the commonest slips from neighbouring tokens alone. The grammar's recovery would place them less exactly. */
export function checkTokenOrder(text: string, tokens: readonly Token[]): void {
  let previous: TokenType = "newline";
  let isInHeader = true;
  tokens.forEach(({ type }, index) => {
    const expected = isInHeader ? expectedInHeader(previous, type) : expectedInValue(previous, type);
    if (expected) failAtToken(text, tokens, index, expected);
    if (type === "newline") isInHeader = true;
    else if (type !== "name" && type !== "string" && type !== "text" && type !== "string-end") isInHeader = false;
    previous = type;
  });
}

function expectedInHeader(previous: TokenType, type: TokenType): string | undefined {
  return type === "newline" && previous !== "newline" ? "`=` or `{`" : undefined;
}

function expectedInValue(previous: TokenType, type: TokenType): string | undefined {
  if (BEFORE_OPERAND.has(previous)) return OPERAND_STARTS.has(type) ? undefined : "a value";
  if (previous === ".") return type === "name" || type === "number" || type === "*" ? undefined : "a name";
  const isWord = type === "name" || type === "number" || type === "string" || type === "template";
  return isWord && endsOperand(previous) ? "a separator or an operator" : undefined;
}
