import type { Conditional, Expression } from "../../syntax/hcl/nodes";
import { derived } from "../build";
import { sameText } from "../text";
import type { Value } from "../value";
import { spendOnWhole } from "./budget";
import { type Context, doubt } from "./context";
import { convert } from "./convert";
import { equals } from "./equality";
import { compute, tentatively } from "./evaluate";
import { Failure, orFailure } from "./failure";
import { truthOf } from "./operators";
import { ANY, isSure, type Type, typeOf, unify, UNSURE } from "./type";

export function computeConditional(node: Conditional, context: Context): Value {
  const condition = compute(node.condition, context);
  const truth = truthOf(condition);
  if (truth === undefined) return eitherBranch(condition, node, context);

  const taken = compute(truth ? node.whenTrue : node.whenFalse, context);
  if (taken.kind === "unknown") return taken;
  // The other branch cannot change a string or a null, unless by an error for `try` to catch.
  if (!context.attempt && (taken.kind === "string" || taken.kind === "partial" || taken.kind === "null")) {
    return convert(taken, UNSURE);
  }
  const other = discardedType(truth ? node.whenFalse : node.whenTrue, context);
  if (other === ANY) return taken;
  spendOnWhole(context, taken);
  const own = typeOf(taken);
  if (own === ANY) return convert(taken, other);
  if (!isSure(own) || !isSure(other)) doubt(context);
  return convert(taken, unify([own, other]));
}

function discardedType(node: Expression, context: Context): Type {
  const attempt = { isDoubtful: false };
  const value = orFailure(() => compute(node, { ...context, attempt, isDiscarded: true }));
  // A failed lookup or call has no type, whereas a template or a tuple keeps one in spite of an error inside.
  if (value instanceof Failure) return ["get", "index", "call"].includes(node.kind) ? ANY : UNSURE;
  spendOnWhole(context, value);
  return typeOf(value);
}

function eitherBranch(condition: Value, node: Conditional, context: Context): Value {
  const whenTrue = tentatively(context, (inner) => compute(node.whenTrue, inner));
  const whenFalse = tentatively(context, (inner) => compute(node.whenFalse, inner));
  return agree(whenTrue, whenFalse, context) ? whenTrue : derived("conditional", condition, whenTrue, whenFalse);
}

function agree(a: Value, b: Value, context: Context): boolean {
  if (a.kind !== b.kind) return false;
  if (a.kind === "unknown") return sameText(a, b) === true;
  for (const branch of [a, b]) spendOnWhole(context, branch);
  return equals(a, b) === true;
}
