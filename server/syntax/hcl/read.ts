import { withTree } from "./grammar";
import type { Attribute, Block, Expression } from "./nodes";
import { readItem } from "./read-body";
import { readExpression } from "./read-expression";
import { Reader } from "./reader";
import { checkTokenOrder } from "./token-order";
import type { Token } from "./tokens";

export function itemFrom(text: string, tokens: readonly Token[]): Attribute | Block {
  return read(text, tokens, "", (reader) => {
    if (!reader.at("attribute") && !reader.at("block")) reader.fail("a block or an argument");
    return readItem(reader);
  });
}

export function expressionFrom(text: string, tokens: readonly Token[]): Expression {
  return read(text, tokens, "x=", (reader) => {
    reader.enter(2);
    return readExpression(reader);
  });
}

function read<T>(text: string, tokens: readonly Token[], prefix: string, readFirstItem: (reader: Reader) => T): T {
  checkTokenOrder(text, tokens);
  return withTree(text, tokens, prefix, (cursor) => {
    const reader = new Reader(text, tokens, cursor);
    reader.enter();
    reader.enter();
    const result = readFirstItem(reader);
    reader.expect("end", "a new line");
    return result;
  });
}
