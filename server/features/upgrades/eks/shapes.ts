import { printHcl } from "../../../edit/hcl/print";
import { replaceExpression } from "../../../edit/hcl/verbs";
import type { Field } from "../../../evaluate/field";
import { traversalOf } from "../../../evaluate/uses";
import { SHAPES_OF_21 } from "../../../facts/renames/behaviour";
import { type Patch, raw, wrap } from "../../../fixes/write";
import { siteOf } from "../../../fixes/write/site";
import { membersOf } from "../../../model/clusters/node-groups";
import type { Move } from "../writing/move";
import { isEmpty, rename } from "./keys";

/** Keeps the meaning of those settings of a call, a node group or a Fargate profile that v21 reads otherwise. */
export function reshape(move: Move, holders: readonly Field[]): void {
  for (const field of holders.flatMap((holder) => SHAPES_OF_21.switches.map((name) => holder.get(name)))) {
    if (field.isAbsent || !field.entry) continue;
    move.edit(emptyAsNull(field), field.keyPlace, `make a null of "${field.name}"`);
    if (isEmpty(field)) move.complete(field);
  }
  for (const list of holders.flatMap((holder) => [
    holder.get("iam_role_policy_statements"),
    holder.get("iam_policy_statements"),
  ])) {
    for (const statement of membersOf(list).items) rename(move, statement.get("conditions"), "condition");
  }
}

function emptyAsNull(field: Field): Patch {
  const site = siteOf(field);
  const node = site?.syntax === "hcl" ? site.node : undefined;
  if (site && (node?.kind === "object" || node?.kind === "tuple"))
    return node.items.length > 0 ? [] : wrap(field, (same) => same) && replaceExpression(site, null);
  const isFixed = node && traversalOf(node)?.[0] === "local" && !field.isUnknown;
  if (!isEmpty(field) && (!node || isFixed)) return [];
  const guarded = wrap(field, (code) => {
    const text = node?.kind === "conditional" ? `(${printHcl(code)})` : printHcl(code);
    return raw(`try(length(${printHcl(code)}), 0) > 0 ? ${text} : null`);
  });
  return guarded ?? (isEmpty(field) ? undefined : []);
}
