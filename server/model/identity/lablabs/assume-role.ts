import type { Field } from "../../../evaluate/field";
import { textOf } from "../../../syntax/source";
import type { PublishedCall } from "../../terraform/published";
import { behaviourOf } from "./role";

/** A value of `irsa_assume_role_arns` on which the release fails to plan. */
export interface RejectedArns {
  readonly field: Field;
  readonly problem: "null" | "empty" | "several";
}

export function rejectedArnsOf(call: PublishedCall): RejectedArns | undefined {
  const behaviour = behaviourOf(call);
  if (!behaviour || behaviour.isBitnami) return undefined;
  const field = call.argument("irsa_assume_role_arns");
  const { items, isEmpty } = field.items();
  if (items.length > 1) return { field, problem: "several" };
  const shape = field.isAbsent ? "null" : isEmpty && "empty";
  return behaviour.rejects && shape === behaviour.rejects ? { field, problem: behaviour.rejects } : undefined;
}

/** The text of an argument that is more than a plain `null` or `[]`. */
export function expressionOf({ entry }: Field): string | undefined {
  const written = entry?.written;
  if (written?.syntax !== "hcl" || written.node.kind !== "attribute") return undefined;
  const { kind, start, end } = written.node.value;
  const text = textOf({ file: written.file, start, end });
  if (kind === "literal" || kind === "tuple") return undefined;
  return kind === "conditional" ? `(${text})` : text;
}
