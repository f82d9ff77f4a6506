import { fail } from "../problem";
import type { Range } from "../source";
import type { Expression, Splat } from "./nodes";
import { readExpression, readName, readNumber } from "./read-expression";
import type { Reader } from "./reader";

/** `[*]` applies all later steps to each item, but `.*` only those written with a dot. */
type Steps = "all" | "dotted";

/** Applies the attributes, indexes and splats that follow an operand. */
export function readTraversal(reader: Reader, operand: Expression, steps: Steps = "all"): Expression {
  for (let target = operand; ;) {
    if (reader.sees(".")) target = readDottedStep(reader, target, steps);
    else if (steps === "all" && reader.sees("[")) target = readBracketStep(reader, target);
    else return target;
  }
}

function readDottedStep(reader: Reader, target: Expression, steps: Steps): Expression {
  const dot = reader.take();
  if (reader.sees("*")) {
    const mark = { start: dot.start, end: reader.take().end };
    if (steps === "dotted") fail(mark, "One `.*` cannot follow another. Write `[*]`.");
    return readSplat(reader, target, mark, "dotted");
  }
  if (reader.sees("number")) {
    const number = reader.peek();
    if (reader.textOf(number).includes(".")) fail(number, "Two indexes cannot be chained with dots. Write `[0][1]`.");
    return { kind: "index", start: target.start, end: number.end, target, key: readNumber(reader) };
  }
  const nameRange = readName(reader);
  return { kind: "get", start: target.start, end: nameRange.end, target, name: reader.textOf(nameRange), nameRange };
}

function readBracketStep(reader: Reader, target: Expression): Expression {
  const { start } = reader.take();
  if (reader.accept("*")) return readSplat(reader, target, { start, end: reader.expect("]").end }, "all");
  const key = readExpression(reader);
  return { kind: "index", start: target.start, end: reader.expect("]").end, target, key };
}

function readSplat(reader: Reader, target: Expression, { start, end }: Range, steps: Steps): Splat {
  const each = readTraversal(reader, { kind: "splat-item", start, end }, steps);
  return { kind: "splat", start: target.start, end: each.end, target, each };
}
