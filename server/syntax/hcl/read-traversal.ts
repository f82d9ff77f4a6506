import { fail } from "../problem";
import type { Range } from "../source";
import type { Expression } from "./nodes";
import { readExpression, readName } from "./read-expression";
import type { Reader } from "./reader";

type Step = Range &
  (
    | { readonly kind: "get"; readonly name: string; readonly nameRange: Range }
    | { readonly kind: "index"; readonly key: Expression; readonly isDotted: boolean }
    | { readonly kind: "splat"; readonly isDotted: boolean }
  );

/** Applies the attributes, indexes and splats that follow an operand. */
export function readTraversal(reader: Reader, operand: Expression): Expression {
  return reader.node ? applySteps(operand, readSteps(reader)) : operand;
}

/** The grammar lets both kinds of splat own every later step, so the steps are flattened and grouped anew. */
function readSteps(reader: Reader): Step[] {
  const steps: Step[] = [];
  for (;;) {
    if (reader.at("get_attr")) steps.push(readGet(reader));
    else if (reader.at("index")) steps.push(reader.sees(".") ? readDottedIndex(reader) : readIndex(reader));
    else if (reader.at("splat")) steps.push(...readSplat(reader));
    else return steps;
  }
}

function readGet(reader: Reader): Step {
  const { start } = reader.leaf(".");
  const nameRange = readName(reader);
  return { kind: "get", start, end: nameRange.end, name: reader.textOf(nameRange), nameRange };
}

function readDottedIndex(reader: Reader): Step {
  const { start } = reader.leaf(".");
  const number = reader.expect("number", "a name");
  const digits = reader.textOf(number);
  if (digits.includes(".")) fail(number, "Two indexes cannot be chained with dots. Write `[0][1]`.");
  const key: Expression = { kind: "literal", start: number.start, end: number.end, value: Number(digits) };
  return { kind: "index", start, end: number.end, key, isDotted: true };
}

function readIndex(reader: Reader): Step {
  const { start } = reader.expect("[");
  reader.enter();
  reader.enter(1);
  const key = readExpression(reader);
  reader.leave();
  reader.leave();
  return { kind: "index", start, end: reader.expect("]").end, key, isDotted: false };
}

function readSplat(reader: Reader): Step[] {
  const isDotted = reader.sees(".");
  const { start } = reader.expect(isDotted ? "." : "[");
  const star = reader.expect("*");
  const { end } = isDotted ? star : reader.expect("]");
  reader.enter();
  reader.enter();
  reader.next();
  const steps = readSteps(reader);
  reader.leave();
  reader.leave();
  return [{ kind: "splat", start, end, isDotted }, ...steps];
}

/** Uses up the steps. */
function applySteps(operand: Expression, steps: Step[]): Expression {
  const { start } = operand;
  let target = operand;
  for (let step = steps.shift(); step; step = steps.shift()) {
    const { end } = step;
    if (step.kind === "get") target = { kind: "get", start, end, target, name: step.name, nameRange: step.nameRange };
    else if (step.kind === "index") target = { kind: "index", start, end, target, key: step.key };
    else {
      const item: Expression = { kind: "splat-item", start: step.start, end };
      const each = applySteps(item, step.isDotted ? takeDottedSteps(steps) : steps);
      target = { kind: "splat", start, end: each.end, target, each };
    }
  }
  return target;
}

/** `[*]` applies all later steps to each item, but `.*` only those written with a dot. */
function takeDottedSteps(steps: Step[]): Step[] {
  const bracket = steps.findIndex((step) => step.kind !== "get" && !step.isDotted);
  const dotted = steps.splice(0, bracket < 0 ? steps.length : bracket);
  const nested = dotted.find((step) => step.kind === "splat");
  return nested ? fail(nested, "One `.*` cannot follow another. Write `[*]`.") : dotted;
}
