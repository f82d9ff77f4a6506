import type { Field } from "../../evaluate/field";
import { Several } from "../../evaluate/truth";
import type { Reference, Value } from "../../evaluate/value";

/** Operations whose result holds nothing but parts of their first input. */
const SELECTIONS = new Set(
  "instances index item element splat slice values one compact distinct flatten sort tolist toset".split(" "),
);

/** The objects whose ids a field holds, alone or in a list. An id from anywhere else makes the result incomplete. */
export function targetsOf({ value }: Field): Several<Reference> {
  return value ? targetsIn(value) : new Several([]);
}

function targetsIn(value: Value): Several<Reference> {
  if (value.kind === "list") return Several.concat([...value.items, ...value.rest].map(targetsIn));
  if (value.reference) return new Several([value.reference]);
  if (value.kind === "null" || (value.kind === "string" && value.value === "")) return new Several([]);
  const [input] =
    value.kind === "unknown" && SELECTIONS.has(value.derivation?.operation ?? "")
      ? (value.derivation?.inputs ?? [])
      : [];
  return input ? targetsIn(input) : Several.unknown();
}
