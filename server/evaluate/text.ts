import { derived } from "./build";
import type { Truth } from "./truth";
import type { Piece, Reference, Unknown, Value } from "./value";

/** A string as runs of known text and unknowns, with no two runs of text side by side. */
export type Segments = readonly (string | Unknown)[];

/** What Terraform makes of a value where it wants a string. */
export function textOfValue(value: Value): string | undefined {
  if (value.kind === "string") return value.value;
  return value.kind === "number" || value.kind === "bool" ? String(value.value) : undefined;
}

export function segmentsOf(value: Value): Segments {
  if (value.kind === "unknown") return [value];
  if (value.kind !== "partial") return [textOfValue(value) ?? derived("tostring", value)];
  const segments: (string | Unknown)[] = [];
  for (const segment of value.pieces.flatMap((piece) => ("text" in piece ? [piece.text] : segmentsOf(piece.value)))) {
    const last = segments.at(-1);
    if (typeof segment === "string" && typeof last === "string") segments[segments.length - 1] = last + segment;
    else if (segment !== "") segments.push(segment);
  }
  return segments;
}

/** A string when every piece is known, and a partial string otherwise. */
export function joinPieces(pieces: readonly Piece[]): Value {
  let text = "";
  for (const piece of pieces) {
    const known = "text" in piece ? piece.text : textOfValue(piece.value);
    if (known === undefined) return { kind: "partial", pieces };
    text += known;
  }
  return { kind: "string", value: text, pieces };
}

export function concatenate(...parts: readonly (string | Value)[]): Value {
  return joinPieces(parts.map((part) => (typeof part === "string" ? { text: part } : { value: part })));
}

/** The known text, with `gap` for each unknown. */
export function sketch(value: Value, gap = "…"): string {
  if (value.kind === "string") return value.value;
  return segmentsOf(value)
    .map((segment) => (typeof segment === "string" ? segment : gap))
    .join("");
}

/** Whether two values are the same string. Templates over the same unknowns are. */
export function sameText(left: Value | string, right: Value | string): Truth {
  const a = typeof left === "string" ? [left] : segmentsOf(left);
  const b = typeof right === "string" ? [right] : segmentsOf(right);
  if (a.length === b.length && a.every((segment, index) => sameSegment(segment, b[index]))) return true;
  return mayBeEqual(a, b) && !differOnlyInText(a, b) ? undefined : false;
}

function mayBeEqual(a: Segments, b: Segments): boolean {
  if (isKnown(a)) return fits(a.join(""), b);
  if (isKnown(b)) return fits(b.join(""), a);
  const [startA, startB, endA, endB] = [knownText(a[0]), knownText(b[0]), knownText(a.at(-1)), knownText(b.at(-1))];
  return (startA.startsWith(startB) || startB.startsWith(startA)) && (endA.endsWith(endB) || endB.endsWith(endA));
}

/** The same unknowns among texts of another total length can never be the same string. */
function differOnlyInText(a: Segments, b: Segments): boolean {
  const unknowns = (segments: Segments): Unknown[] => segments.filter((segment) => typeof segment !== "string");
  const [inA, inB] = [unknowns(a), unknowns(b)];
  return (
    inA.length === inB.length &&
    inA.every((unknown, index) => sameSegment(unknown, inB[index])) &&
    a.map(knownText).join("").length !== b.map(knownText).join("").length
  );
}

function isKnown(segments: Segments): segments is readonly string[] {
  return segments.every((segment) => typeof segment === "string");
}

function knownText(segment: string | Unknown | undefined): string {
  return typeof segment === "string" ? segment : "";
}

/** Whether some values of the unknowns would give this text. */
function fits(text: string, segments: Segments): boolean {
  if (isKnown(segments)) return text === segments.join("");
  if (!text.startsWith(knownText(segments[0])) || !text.endsWith(knownText(segments.at(-1)))) return false;
  let position = 0;
  for (const segment of segments.map(knownText)) {
    const found = text.indexOf(segment, position);
    if (found < 0) return false;
    position = found + segment.length;
  }
  return true;
}

function sameSegment(a: string | Unknown, b: string | Unknown | undefined): boolean {
  return typeof a === "object" && typeof b === "object" ? sameUnknown(a, b) : a === b;
}

function sameUnknown(a: Unknown, b: Unknown): boolean {
  if (a === b) return true;
  if (a.reference && b.reference) return sameReference(a.reference, b.reference);
  const [x, y] = [a.derivation, b.derivation];
  if (!x || !y || x.operation !== y.operation || x.inputs.length !== y.inputs.length) return false;
  return x.inputs.every((input, index) => {
    const other = y.inputs[index];
    return input === other || (other !== undefined && isScalar(input) && sameText(input, other) === true);
  });
}

function isScalar(value: Value): boolean {
  return value.kind !== "list" && value.kind !== "map" && value.kind !== "null";
}

function sameReference(a: Reference, b: Reference): boolean {
  return a.target === b.target && a.path.length === b.path.length && a.path.every((step, i) => step === b.path[i]);
}
