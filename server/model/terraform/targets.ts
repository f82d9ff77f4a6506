import type { Field } from "../../evaluate/field";
import { PartialList } from "../../evaluate/truth";
import type { Reference, Value } from "../../evaluate/value";

/** Operations whose result holds nothing but parts of their first input. */
const SELECTIONS = new Set(
  "instances index item element splat slice values one compact distinct flatten sort tolist toset".split(" "),
);

/** The objects whose ids a field holds, alone or in a list. An id from anywhere else makes the result incomplete. */
export function targetsOf({ value }: Field): PartialList<Reference> {
  return value ? targetsIn(value) : new PartialList([]);
}

function targetsIn(value: Value): PartialList<Reference> {
  if (value.kind === "list") return PartialList.concat([...value.items, ...value.rest].map(targetsIn));
  if (value.reference) return new PartialList([value.reference]);
  if (value.kind === "null" || (value.kind === "string" && value.value === "")) return new PartialList([]);
  const [input] =
    value.kind === "unknown" && SELECTIONS.has(value.derivation?.operation ?? "")
      ? (value.derivation?.inputs ?? [])
      : [];
  return input ? targetsIn(input) : PartialList.unknown();
}
