import type { Edit } from "../change";
import type { Draft } from "../draft";
import { skipBack } from "../text";
import { tokensOf } from "./lines";

/** Spaces the tokens in and next to new text as `terraform fmt` does. Indentation and alignment come later. */
export function spaceTokens({ text, edits }: Draft): Edit[] {
  const spaced: Edit[] = [];
  let [previous, next] = ["\n", 0];
  for (const [token, end, isOfTemplate] of tokensOf(text)) {
    const start = skipBack(" \t", text, end);
    while ((edits[next]?.to ?? Infinity) < start) next++;
    const isNew = (edits[next]?.from ?? Infinity) <= end;
    const wanted = isNew && !isOfTemplate ? spaceBetween(previous, token) : undefined;
    if (wanted !== undefined && wanted !== text.slice(start, end)) spaced.push({ start, end, text: wanted });
    previous = !isOfTemplate ? token : token === "{" ? "${" : '"';
  }
  return spaced;
}

/** Undefined where the space is left as it is. */
function spaceBetween(previous: string, next: string): string | undefined {
  if (/^\r?\n/.test(next)) return "";
  if (/^\r?\n|^\$\{/.test(previous) || /^(?:#|\/\/)/.test(next)) return undefined;
  // To `terraform fmt`, the `in` or `if` before a parenthesis is the name of a function.
  if (next === "," || (next === "(" && /^[A-Za-z_]/.test(previous))) return "";
  if (previous === ",") return " ";
  if (previous === "{" || next === "}") return previous + next === "{}" ? "" : " ";
  return previous === "(" || previous === "[" || next === ")" || next === "]" ? "" : undefined;
}
