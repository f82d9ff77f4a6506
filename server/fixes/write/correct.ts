import type { Patch } from "../../edit/change";
import type { Code } from "../../edit/code";
import type { Field } from "../../evaluate/field";
import { assign } from "./assign";
import { isShared, rewrite } from "./rewrite";

/** Changes a value where it was written if nothing else reads it there, and otherwise where it is used. */
export function correct(field: Field, code: Code): Patch {
  return (field.isAbsent || isShared(field) ? undefined : rewrite(field, code)) ?? assign(field, code);
}
