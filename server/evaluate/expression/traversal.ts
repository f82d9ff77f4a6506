import type { Expression, Splat } from "../../syntax/hcl/nodes";
import { derived, listValue, unknown } from "../build";
import type { Value } from "../value";
import { access, accessBy } from "./access";
import { spendOnItems } from "./budget";
import { type Context, doubt, originOf, retrace } from "./context";
import { collectionOf } from "./convert";
import { compute, tentatively } from "./evaluate";
import { fail } from "./failure";
import { restOf, uncertainInstance } from "./iterate";
import { familyOf, statedElement, typeOf, UNSURE } from "./type";

/** `whole` is the expression that a reference made here will point to. */
export function computeTraversal(node: Expression, context: Context, whole = node): Value {
  const value = follow(node, context);
  if (!value.reference || value.reference.at) return value;
  const at = originOf(whole, context);
  const { target, path } = value.reference;
  return retrace(value, value.kind === "unknown" ? at : value.origin, { target, path, at });
}

function follow(node: Expression, context: Context): Value {
  switch (node.kind) {
    case "variable":
      return resolve(node.name, context);
    case "splat-item":
      return context.splatItem ?? unknown();
    case "get": {
      const target = follow(node.target, context);
      const found = target.kind === "list" ? undefined : access(target, node.name);
      return found ?? fail(`there is no attribute named ${node.name}`);
    }
    case "index":
      return accessBy(follow(node.target, context), compute(node.key, context)) ?? fail("an index matches no element");
    default:
      return compute(node, context);
  }
}

function resolve(name: string, { bindings, isSealed, module }: Context): Value {
  for (let binding = bindings; binding; binding = binding.outer) if (binding.name === name) return binding.value;
  return isSealed ? fail(`there is no variable named ${name}`) : module.resolve(name);
}

export function computeSplat(node: Splat, context: Context): Value {
  const target = compute(node.target, context);
  const each = (splatItem: Value, outer = context): Value => {
    const value = computeTraversal(node.each, { ...outer, splatItem }, node);
    return value.origin ? value : retrace(value, originOf(node, context));
  };

  if (target.kind === "null") {
    const isSequence = familyOf(typeOf(target)) === "sequence";
    return isSequence ? fail("a splat is applied to a null list") : listValue([]);
  }
  if (target.kind === "list") {
    const lacksParts = familyOf(statedElement(target) ?? UNSURE) === "primitive";
    if (lacksParts && node.each.kind !== "splat-item") fail("a splat looks inside items that have no parts");
    // Terraform holds the steps to the type of the items even when there are none.
    if (target.items.length === 0 && target.type !== "tuple" && node.each.kind !== "splat-item") doubt(context);
    spendOnItems(context, target.items.length);
    const items = target.items.map((item) => each(item));
    const rest = restOf(target).map((more) => derived("splat", more, unknown()));
    return collectionOf(listValue(items, target.type === "tuple" ? "tuple" : "list", rest), UNSURE);
  }
  if (target.kind !== "unknown" || target.reference?.path.length === 0) return listValue([each(target)]);

  const instance = uncertainInstance(target);
  const item = tentatively(context, (inner) => each(instance ?? derived("item", target), inner));
  const all = derived("splat", target, item);
  return instance ? listValue([item], "tuple", [all]) : all;
}
