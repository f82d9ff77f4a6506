import { fail } from "../problem";
import type { Range } from "../source";
import type { BinaryOperator, Call, Conditional, Expression } from "./nodes";
import { readCollection, readFor } from "./read-collection";
import { readString, readTemplate } from "./read-template";
import { readTraversal } from "./read-traversal";
import type { Reader } from "./reader";
import { bareRange, compact } from "./tokens";

const CONSTANTS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

/** Reads an outermost expression. */
export function readValue(reader: Reader): Expression {
  reader.startExpression();
  return readExpression(reader);
}

export function readExpression(reader: Reader): Expression {
  if (!reader.at("expression")) reader.fail("a value");
  reader.enter();
  const expression = reader.at("conditional") ? readConditional(reader) : readTerm(reader);
  reader.leave();
  return expression;
}

export function readName(reader: Reader, description = "a name"): Range {
  const token = reader.expect("name", description);
  if (reader.text.slice(token.start, token.end).includes(":"))
    fail(token, "Only the name of a function may hold `::`.");
  return bareRange(token);
}

function readConditional(reader: Reader): Conditional {
  reader.enter();
  const condition = readExpression(reader);
  reader.leaf("?");
  const whenTrue = readExpression(reader);
  reader.leaf(":");
  const whenFalse = readExpression(reader);
  reader.leave();
  return groupToTheRight(condition, whenTrue, whenFalse);
}

/** The grammar reads `a ? b : c ? d : e` as `(a ? b : c) ? d : e`. */
function groupToTheRight(condition: Expression, whenTrue: Expression, whenFalse: Expression): Conditional {
  if (condition.kind === "conditional") {
    return { ...condition, end: whenFalse.end, whenFalse: groupToTheRight(condition.whenFalse, whenTrue, whenFalse) };
  }
  return { kind: "conditional", start: condition.start, end: whenFalse.end, condition, whenTrue, whenFalse };
}

/** A term has no node of its own: it is an operand, followed by its steps as siblings. */
function readTerm(reader: Reader): Expression {
  return readTraversal(reader, readOperand(reader));
}

function readOperand(reader: Reader): Expression {
  switch (reader.node) {
    case "variable_expr":
      reader.next();
      return readAtom(reader);
    case "(": {
      const { start } = reader.leaf("(");
      const inner = readExpression(reader);
      return { kind: "parentheses", start, end: reader.leaf(")").end, inner };
    }
    case "function_call":
      return readCall(reader);
    case "template_expr":
      return readWrapped(reader, readTemplate);
    case "collection_value":
      return readWrapped(reader, readCollection);
    case "for_expr":
      return readWrapped(reader, readFor);
    case "operation":
      return readWrapped(reader, readOperation);
    default:
      return reader.fail("a value");
  }
}

function readWrapped(reader: Reader, read: (reader: Reader) => Expression): Expression {
  reader.enter();
  const expression = read(reader);
  reader.leave();
  return expression;
}

function readAtom(reader: Reader): Expression {
  if (reader.sees("string")) return readString(reader);
  const number = reader.accept("number");
  if (number) {
    const value = Number(reader.textOf(number));
    if (Number.isNaN(value)) fail(number, "This is not a valid number.");
    return { kind: "literal", start: number.start, end: number.end, value };
  }
  const { start, end } = readName(reader, "a value");
  const name = reader.textOf({ start, end });
  const value = CONSTANTS.get(name);
  return value === undefined ? { kind: "variable", start, end, name } : { kind: "literal", start, end, value };
}

function readCall(reader: Reader): Call {
  const name = reader.expect("name", "the name of a function");
  reader.expect("(");
  reader.enter(2);
  const list: Expression[] = [];
  if (reader.at("function_arguments")) {
    reader.enter();
    while (reader.at("expression")) {
      list.push(readExpression(reader));
      if (reader.at(",")) reader.leaf(",");
    }
    reader.leave();
  }
  reader.leave();
  const expandsLast = reader.accept("...") !== undefined;
  return {
    kind: "call",
    start: name.start,
    end: reader.expect(")").end,
    name: reader.textOf(name).replace(/[ \t]/g, ""),
    arguments: compact(list),
    expandsLast,
  };
}

function readOperation(reader: Reader): Expression {
  if (reader.at("binary_operation")) return readBinary(reader);
  reader.enter();
  const operator = reader.at("-") ? "-" : "!";
  const { start } = reader.leaf(operator);
  const operand = readTerm(reader);
  reader.leave();
  return { kind: "unary", start, end: operand.end, operator, operand };
}

function readBinary(reader: Reader): Expression {
  reader.enter();
  const left = readTerm(reader);
  const operator = reader.node as BinaryOperator;
  reader.leaf(operator);
  const right = readTerm(reader);
  reader.leave();
  return { kind: "binary", start: left.start, end: right.end, operator, left, right };
}
