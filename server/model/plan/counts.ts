import { afterApplyOf, afterApplyOfKeys, afterApplyWithin } from "../../evaluate/after-apply";
import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import type { Reference } from "../../evaluate/value";
import { type Repetition, repetitionsIn } from "../../facts/plan-time";
import type { Deployment } from "../deployment";
import type { PublishedCall } from "../terraform/published";
import { asPublished, type Deferral, deferralByDependsOn, firstPlanOf, meets } from "./first-plan";

/** A `count` or `for_each` that the first plan cannot work out. Its declarations belong to `firstPlanOf`. */
export interface UnknownCount {
  readonly declaration: Declaration;
  /** The `count` or `for_each`. For one inside a published module, the input or `depends_on` that leads to it. */
  readonly field: Field;
  /** The attribute that it rests on, or why the published module's data source is not read in time. */
  readonly cause: Reference | Deferral;
  readonly inside?: { readonly call: PublishedCall; readonly repetition: Repetition };
}

export function unknownCountsOf(deployment: Deployment): UnknownCount[] {
  const modules = firstPlanOf(deployment).modules.filter(({ call }) => call?.isCertain ?? true);
  return modules.flatMap((module) =>
    module.definitions.blocks
      .filter(({ kind }) => kind === "resource" || kind === "data" || kind === "module")
      .flatMap((definition) => {
        const instances = module.instancesOf(definition);
        const own = instances[0] && ownCount(instances[0]);
        return own ?? instances.flatMap((instance) => (instance.kind === "module" && countInside(instance)) || []);
      }),
  );
}

function ownCount(declaration: Declaration): UnknownCount | undefined {
  const { key, isCertain, body } = declaration;
  if (key === undefined && isCertain) return undefined;
  const field = body.get("count").or(body.get("for_each"));
  const found = field.value && afterApplyOfKeys(field.value);
  return found && { declaration, field, cause: found.cause };
}

function countInside(declaration: Declaration): UnknownCount | undefined {
  const call = declaration.isCertain ? asPublished(declaration) : undefined;
  if (!call?.release || call.isEnabled !== true) return undefined;
  for (const repetition of repetitionsIn(call.release)) {
    const found = obstacleTo(call, repetition);
    if (found && meets(call, repetition.when)) return { declaration, ...found, inside: { call, repetition } };
  }
  return undefined;
}

const TESTS: Readonly<Record<"value" | "keys" | "whether null", typeof afterApplyOf>> = {
  value: afterApplyOf,
  keys: afterApplyOfKeys,
  "whether null": (value) => [afterApplyOf(value)].find((found) => found?.knows === "nothing"),
};

function obstacleTo(call: PublishedCall, { restsOn }: Repetition): Pick<UnknownCount, "field" | "cause"> | undefined {
  const unknownIn = (input: string, test: typeof afterApplyOf): Pick<UnknownCount, "field" | "cause">[] => {
    const field = call.argument(input);
    const found = field.value && test(field.value);
    return found ? [{ field, cause: found.cause }] : [];
  };
  if ("input" in restsOn) return unknownIn(restsOn.input, TESTS[restsOn.part])[0];
  const deferral = deferralByDependsOn(call.declaration);
  if (deferral?.by === "depends_on") return { field: deferral.holder.body.get("depends_on"), cause: deferral };
  return restsOn.reads?.flatMap((input) => unknownIn(input, afterApplyWithin))[0];
}
