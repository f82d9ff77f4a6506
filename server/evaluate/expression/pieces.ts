import type { Scope } from "../scope";
import { joinPieces } from "../text";
import type { Piece, Value } from "../value";
import { spend, spendOnText, textSize } from "./budget";
import { fail } from "./failure";

/** Joins pieces within the limit on length. */
export function assemble(pieces: readonly Piece[], scope: Scope): Value {
  let size = 0;
  for (const piece of pieces) size += "text" in piece ? piece.text.length : textSize(piece.value);
  spendOnText(scope, size);
  spend(scope, pieces.length);
  return normalized(joinPieces(pieces));
}

/** Terraform keeps every string in Unicode's composed form. */
export function normalized(value: Value): Value {
  if (value.kind !== "string" || !/[\u0300-\uffff]/.test(value.value)) return value;
  return { ...value, value: value.value.normalize() };
}

export function interpolated(value: Value): Value {
  const isText = value.kind !== "null" && value.kind !== "list" && value.kind !== "map";
  return isText ? value : fail("a null or a collection cannot be part of a string");
}
