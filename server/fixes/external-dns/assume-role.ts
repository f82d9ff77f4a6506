import { expressionOf, type RejectedArns } from "../../model/identity/lablabs/assume-role";
import { assign, call as callCode, type Patch, raw, remove, wrap } from "../write";

/** Says "no role" in the way that the release accepts. An expression stays, since it may hold a role another time. */
export function acceptArns({ field, problem }: RejectedArns): Patch {
  if (problem === "several") return undefined;
  const expression = expressionOf(field);
  if (expression === undefined) return problem === "null" ? assign(field, []) : remove(field);
  if (problem === "null") return wrap(field, (current) => callCode("coalesce", current, []));
  return assign(field, raw(`length(${expression}) > 0 ? ${expression} : null`));
}
