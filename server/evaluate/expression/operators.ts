import type { Binary, BinaryOperator, Unary } from "../../syntax/hcl/nodes";
import { boolValue, derived, numberValue, unknown } from "../build";
import type { Truth } from "../truth";
import type { Value } from "../value";
import { spendOnSurface, spendOnWhole } from "./budget";
import type { Context } from "./context";
import { toBool, toNumber } from "./convert";
import { equals } from "./equality";
import { compute } from "./evaluate";
import { Failure, ifDecided, orFailure, undecided } from "./failure";
import { arithmetic, exact } from "./numbers";

type NumericOperator = Exclude<BinaryOperator, "==" | "!=" | "&&" | "||">;

const NUMERIC: Record<NumericOperator, (a: number, b: number) => Value> = {
  "+": (a, b) => numberValue(arithmetic(a, b, (x, y) => x + y)),
  "-": (a, b) => numberValue(arithmetic(a, b, (x, y) => x - y)),
  "*": (a, b) => numberValue(arithmetic(a, b, (x, y) => x * y)),
  "/": (a, b) => numberValue(arithmetic(a, b, (x, y) => (x % y === 0 || Math.abs(x) < 2 ** 20 ? x / y : undecided()))),
  "%": (a, b) => numberValue(arithmetic(a, b, (x, y) => x % y)),
  "<": (a, b) => boolValue(a < b),
  "<=": (a, b) => boolValue(a <= b),
  ">": (a, b) => boolValue(a > b),
  ">=": (a, b) => boolValue(a >= b),
};

export function truthOf(value: Value): Truth {
  return value.kind === "unknown" ? undefined : ifDecided(() => toBool(value));
}

export function computeUnary({ operator, operand }: Unary, context: Context): Value {
  const value = compute(operand, context);
  const apply = (): Value => (operator === "!" ? boolValue(!toBool(value)) : numberValue(negate(toNumber(value))));
  return ifDecided(apply) ?? derived(operator, value);
}

function negate(value: number): number {
  return value === 0 ? exact(-value) : -value;
}

export function computeBinary(node: Binary, context: Context): Value {
  const { operator } = node;
  if (operator === "&&" || operator === "||") return computeLogical(node, context);
  const left = compute(node.left, context);
  const right = compute(node.right, context);
  if (operator !== "==" && operator !== "!=") {
    return ifDecided(() => NUMERIC[operator](toNumber(left), toNumber(right))) ?? derived(operator, left, right);
  }
  spendOnSurface(context, left.kind === "partial" ? left : right);
  if (left.kind === right.kind) for (const operand of [left, right]) spendOnWhole(context, operand);
  const same = equals(left, right);
  return same === undefined ? derived(operator, left, right) : boolValue(same === (operator === "=="));
}

/** Either operand can decide the result alone, and Terraform then drops an error in the other. */
function computeLogical({ operator, left, right }: Binary, context: Context): Value {
  const deciding = operator === "||";
  const operands: (Value | Failure)[] = [];
  for (const node of [left, right]) {
    const operand = orFailure(() => compute(node, context));
    // An operand of the wrong type is an error all the same, which matters only if something would catch it.
    if (!context.attempt && logicalTruth(operand) === deciding) return boolValue(deciding);
    operands.push(operand);
  }
  const truths = operands.map(logicalTruth);
  const values = operands.map((operand) => (operand instanceof Failure ? unknown() : operand));
  if (truths.includes(deciding)) return boolValue(deciding);
  if (!truths.includes(undefined)) return boolValue(!deciding);
  const failure = operands.find((operand) => operand instanceof Failure);
  if (failure && truths.includes(!deciding)) throw failure;
  return derived(operator, ...values);
}

/** Releases of Terraform differ on what a null operand does. */
function logicalTruth(operand: Value | Failure): Truth {
  return operand instanceof Failure || operand.kind === "null" ? undefined : truthOf(operand);
}
