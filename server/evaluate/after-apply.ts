import { derived, unknown } from "./build";
import type { Reference, Unknown, Value } from "./value";

/**
 * Why Terraform cannot know a value while it plans. This is proved or absent: a value that is unknown only because the
 * files do not show it, such as an unset variable, has no `AfterApply`.
 */
export interface AfterApply {
  /** The attribute that only an apply gives. */
  readonly cause: Reference;
  /**
   * What Terraform 1.6 and later know of the value all the same, and so can compare: nothing, that it is not null,
   * or bounds such as the start of a string.
   */
  readonly knows: "nothing" | "not null" | "bounds";
}

/** Their result is unknown as soon as any part of an argument is, however deep it lies. */
const NEED_ALL_PARTS = new Set([
  ...["try", "can", "lookup", "compact", "distinct", "join", "setsubtract", "transpose"],
  ...["format", "jsonencode", "yamlencode"],
]);
/** Their result can be known though a later argument is not. */
const ARGUMENTS_THAT_DECIDE: Readonly<Record<string, number>> = { coalesce: 1, coalescelist: 1, lookup: 2 };
const GIVE_BOUNDS = new Set(["format", "jsonencode", "setunion", "setproduct"]);
const GIVE_ANYTHING = new Set(["try", "lookup", "element", "one", "jsondecode", "yamldecode"]);
const READ_BOUNDS = new Set(["length", "startswith"]);

/** Marks a derivation that `postponedCall` made. No function has such a name. */
const POSTPONED = "postponed ";

export function isKnownAfterApply(reference: Reference): boolean {
  return reference.target.module.root.isKnownAfterApply?.(reference) ?? false;
}

/** Whether the value itself is unknown in the first plan. A list of unknown items is not. */
export function afterApplyOf(value: Value): AfterApply | undefined {
  switch (value.kind) {
    case "unknown":
      if (value.reference)
        return isKnownAfterApply(value.reference) ? { cause: value.reference, knows: "nothing" } : undefined;
      return value.derivation && ofDerivation(value.derivation);
    case "partial":
      return knowing(
        "bounds",
        first(value.pieces, (piece) => ("value" in piece ? afterApplyOf(piece.value) : undefined)),
      );
    case "list":
      return first(value.rest, ofLoop);
    case "map":
      return (
        first(value.rest, ofLoop) ??
        knowing(
          "nothing",
          first(value.loose, ({ key }) => afterApplyOf(key)),
        )
      );
    default:
      return undefined;
  }
}

/** Whether the value, or any part of it, is unknown in the first plan. */
export function afterApplyWithin(value: Value): AfterApply | undefined {
  const own = afterApplyOf(value);
  if (own || (value.kind !== "list" && value.kind !== "map") || (value.kind === "map" && value.isNamespace)) return own;
  return first(
    value.kind === "list" ? value.items : Array.from(value.entries.values(), (entry) => entry.value),
    afterApplyWithin,
  );
}

/** Whether the number of a collection's elements, or one of the keys that `for_each` takes from it, is unknown. */
export function afterApplyOfKeys(value: Value): AfterApply | undefined {
  return (
    afterApplyOf(value) ??
    (value.kind === "list" && value.type === "set" ? first(value.items, afterApplyOf) : undefined)
  );
}

/** The unknown that Terraform gives for a call while it plans, or nothing if the function can run. */
export function postponedCall(name: string, values: readonly Value[]): Unknown | undefined {
  const deciding = values.slice(0, ARGUMENTS_THAT_DECIDE[name]);
  const blocking = deciding.find((value) => (NEED_ALL_PARTS.has(name) ? afterApplyWithin(value) : afterApplyOf(value)));
  return blocking && derived(POSTPONED + name, blocking);
}

function ofDerivation({ operation, inputs }: NonNullable<Unknown["derivation"]>): AfterApply | undefined {
  const [subject = unknown(), other = unknown()] = inputs;
  if (operation.startsWith(POSTPONED)) return ofCall(operation.slice(POSTPONED.length), subject);
  switch (operation) {
    case "copy":
      return afterApplyOf(subject);
    case "conditional":
      return knowing("bounds", afterApplyOf(subject));
    case "for":
    case "splat":
      return unlessBounded(afterApplyOf(subject));
    case "index":
      return knowing("nothing", unlessBounded(afterApplyOf(subject)) ?? afterApplyOf(other));
    case "==":
    case "!=":
      return knowing("not null", ofComparison(subject, other) ?? ofComparison(other, subject));
    case "&&":
    case "||":
      // An operand that the files do not show may decide the result alone.
      return inputs.every((each) => each.kind !== "unknown" || afterApplyOf(each))
        ? first(inputs, afterApplyOf)
        : undefined;
    case "!":
      return knowing("not null", afterApplyOf(subject));
    case "<":
    case "<=":
    case ">":
    case ">=":
      return knowing("not null", unlessBounded(first(inputs, afterApplyOf)));
    case "+":
    case "-":
      return first(inputs, afterApplyOf);
    default:
      return undefined;
  }
}

function ofCall(name: string, argument: Value): AfterApply | undefined {
  const input = afterApplyWithin(argument);
  const isBounded = afterApplyOf(argument)?.knows === "bounds";
  if (name === "try" || name === "can") return knowing(name === "try" ? "nothing" : "not null", input);
  if (isBounded && READ_BOUNDS.has(name)) return undefined;
  return knowing(
    isBounded || GIVE_BOUNDS.has(name) ? "bounds" : GIVE_ANYTHING.has(name) ? "nothing" : "not null",
    input,
  );
}

function ofComparison(value: Value, other: Value): AfterApply | undefined {
  const found = afterApplyOf(value);
  // An operand that the files do not show may be null.
  const mayBeNull = other.kind === "null" || (other.kind === "unknown" && !afterApplyOf(other));
  return found?.knows === "nothing" || (found?.knows === "not null" && !mayBeNull) ? found : undefined;
}

/** A `for` whose condition is unknown gives an unknown, where an ordinary evaluation keeps the other elements. */
function ofLoop({ derivation }: Unknown): AfterApply | undefined {
  const [condition] = derivation?.operation === "for" ? derivation.inputs : [];
  // After flatten(), an attribute stands here for one item or for several, and only Terraform knows its type.
  return condition && !condition.reference ? knowing("nothing", afterApplyOf(condition)) : undefined;
}

function unlessBounded(found: AfterApply | undefined): AfterApply | undefined {
  return found?.knows === "bounds" ? undefined : found;
}

function knowing(knows: AfterApply["knows"], found: AfterApply | undefined): AfterApply | undefined {
  return found && { cause: found.cause, knows };
}

function first<T>(items: Iterable<T>, test: (item: T) => AfterApply | undefined): AfterApply | undefined {
  for (const item of items) {
    const found = test(item);
    if (found) return found;
  }
  return undefined;
}
