import type { Field } from "../../evaluate/field";
import type { ModuleRelease } from "../../facts/modules";
import { SHAPES_OF_21 } from "../../facts/renames/behaviour";
import { membersOf } from "../../model/clusters/node-groups";
import type { PublishedCall } from "../../model/terraform/published";
import type { UnsupportedArgument } from "../../model/terraform/rejections";
import { assign, type Code, type Patch, renameKey, renameKeyAs, together } from "../write";

/** Renames an argument, with what it takes to keep its meaning under the new name. */
export function renameArgument(
  { declaration }: PublishedCall,
  { field, release, renamedTo }: UnsupportedArgument,
): Patch {
  if (renamedTo === undefined) return undefined;
  const prefix = declaration.body.get("use_name_prefix");
  const becomesPrefix =
    renamedTo === "name" && release.family === "iam" && release.defaultOf("use_name_prefix") === true;
  const meant = meantByEmpty(field, release, renamedTo);
  return together(
    meant === undefined
      ? renameKeyAs(field, renamedTo, release.typeOf(renamedTo))
      : together(renameKey(field, renamedTo), assign(field, meant)),
    becomesPrefix && prefix.isAbsent ? assign(prefix, false) : [],
  );
}

/** What stands for "none" differs: v21 of the eks module takes null, and earlier releases an empty collection. */
function meantByEmpty(field: Field, release: ModuleRelease, name: string): Code | undefined {
  if (release.family !== "eks" || !field.value) return undefined;
  const isEmpty = !field.isAbsent && membersOf(field).isEmpty === true;
  if (release.major >= 21)
    return isEmpty && SHAPES_OF_21.switches.some((each) => each === field.name) ? null : undefined;
  const fallback = release.defaultOf(name);
  const takesMap = typeof fallback === "object" && fallback !== null && !Array.isArray(fallback);
  return takesMap && (field.isAbsent || (isEmpty && field.value.kind === "list")) ? {} : undefined;
}
