import { fail } from "../problem";
import type { Range } from "../source";
import type { BinaryOperator, Call, Expression, Literal } from "./nodes";
import { readFor, readObject, readTuple } from "./read-collection";
import { readTemplate } from "./read-template";
import { readTraversal } from "./read-traversal";
import type { Reader } from "./reader";
import { bareRange, compact, type TokenType } from "./tokens";

const CONSTANTS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

/** From the loosest to the tightest. All group to the left. */
const OPERATORS: readonly (readonly BinaryOperator[])[] = [
  ["||"],
  ["&&"],
  ["==", "!="],
  ["<", "<=", ">", ">="],
  ["+", "-"],
  ["*", "/", "%"],
];
const PRECEDENCE = new Map<TokenType, number>(
  OPERATORS.flatMap((operators, index) => operators.map((operator) => [operator, index + 1] as const)),
);

/** The lexer has bounded the depth to which this recurses. */
export function readExpression(reader: Reader): Expression {
  const condition = readOperation(reader, 0);
  const question = reader.accept("?");
  if (!question) return condition;
  const whenTrue = readExpression(reader);
  if (!reader.accept(":")) fail(question, "This `?` needs a `:` and a second value.");
  const whenFalse = readExpression(reader);
  return { kind: "conditional", start: condition.start, end: whenFalse.end, condition, whenTrue, whenFalse };
}

export function readName(reader: Reader, description = "a name"): Range {
  if (reader.sees("function-name")) fail(reader.peek(), "Only the name of a function may hold `::`.");
  return bareRange(reader.expect("name", description));
}

export function readNumber(reader: Reader): Literal {
  const number = reader.take();
  const value = Number(reader.textOf(number));
  if (Number.isNaN(value)) fail(number, "This is not a valid number.");
  return { kind: "literal", start: number.start, end: number.end, value };
}

/** Takes the operators that bind more tightly than the floor. */
function readOperation(reader: Reader, floor: number): Expression {
  for (let left = readTerm(reader); ;) {
    const precedence = PRECEDENCE.get(reader.peek().type) ?? 0;
    if (precedence <= floor) return left;
    const operator = reader.take().type as BinaryOperator;
    const right = readOperation(reader, precedence);
    left = { kind: "binary", start: left.start, end: right.end, operator, left, right };
  }
}

function readTerm(reader: Reader): Expression {
  const { type: operator, start } = reader.peek();
  if (operator !== "-" && operator !== "!") return readTraversal(reader, readOperand(reader));
  reader.take();
  const operand = readTerm(reader);
  return { kind: "unary", start, end: operand.end, operator, operand };
}

function readOperand(reader: Reader): Expression {
  switch (reader.peek().type) {
    case "template":
      return readTemplate(reader);
    case "name":
    case "function-name":
      return reader.peek(1).type === "(" ? readCall(reader) : readWord(reader);
    case "number":
      return readNumber(reader);
    case "[":
      return reader.seesKeyword("for", 1) ? readFor(reader) : readTuple(reader);
    case "{":
      return reader.seesKeyword("for", 1) ? readFor(reader) : readObject(reader);
    default: {
      const { start } = reader.expect("(", "a value");
      const inner = readExpression(reader);
      return { kind: "parentheses", start, end: reader.expect(")").end, inner };
    }
  }
}

function readWord(reader: Reader): Expression {
  const range = readName(reader);
  const { start, end } = range;
  const name = reader.textOf(range);
  const value = CONSTANTS.get(name);
  return value === undefined ? { kind: "variable", start, end, name } : { kind: "literal", start, end, value };
}

function readCall(reader: Reader): Call {
  const name = reader.take();
  reader.expect("(");
  const list: Expression[] = [];
  let expandsLast = false;
  while (!reader.sees(")")) {
    list.push(readExpression(reader));
    expandsLast = reader.accept("...") !== undefined;
    if (expandsLast || !reader.accept(",")) break;
  }
  return {
    kind: "call",
    start: name.start,
    end: reader.expect(")", expandsLast ? "`)`" : "a comma or `)`").end,
    name: reader.textOf(name).replace(/[ \t]/g, ""),
    arguments: compact(list),
    expandsLast,
  };
}
