import type { Expression } from "../../syntax/hcl/nodes";
import { parseHcl } from "../../syntax/hcl/parse";
import { descendantsOf } from "../../syntax/hcl/walk";
import { replacement, type Edit } from "../change";
import type { Draft } from "../draft";
import { isMultiline } from "../text";

/** `terraform fmt` unwraps an argument that is one interpolation, which text copied out of an object or a list may be. */
export function unwrapInterpolations({ text, edits }: Draft): Edit[] {
  const suspects = edits.filter((edit) => edit.text.includes('"${'));
  if (suspects.length === 0) return [];
  return descendantsOf(parseHcl(text)).flatMap((node) => {
    if (node.kind !== "attribute") return [];
    const { value } = node;
    const inner = unwrapped(value);
    if (inner === value || !suspects.some(({ from, to }) => from <= value.start && value.end <= to)) return [];
    const code = text.slice(inner.start, inner.end);
    return [replacement(value, isMultiline(code) && inner.kind !== "parentheses" ? `(${code})` : code)];
  });
}

function unwrapped(value: Expression): Expression {
  const [only, ...others] = value.kind === "template" && value.form === "quoted" ? value.parts : [];
  return only?.kind === "interpolation" && others.length === 0 ? unwrapped(only.expression) : value;
}
