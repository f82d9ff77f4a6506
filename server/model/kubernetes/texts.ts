import { allowInterruption } from "../../common/interruption";
import { decodeDocuments } from "../../evaluate/decode";
import type { Field } from "../../evaluate/field";
import { entriesOf } from "../../evaluate/inspect";
import { sketch } from "../../evaluate/text";
import type { Place, Value } from "../../evaluate/value";
import { textOf } from "../../syntax/source";

/** A string or a number somewhere within a value. */
export interface Text {
  readonly value: Value;
  /** With one character for each unknown, so that offsets can be traced back. */
  readonly text: string;
  /** The keys that lead to it. */
  readonly path: readonly string[];
}

const PROSE = /description|comment/i;
const GAP = "…";

/** All texts but prose. A text of YAML or JSON that `isWorthReading` is searched as the structure that it holds. */
export function textsIn(fields: readonly Field[], isWorthReading: (text: string) => boolean): Text[] {
  const found: Text[] = [];
  const seen = new Set<Value>();
  const visit = (value: Value, path: readonly string[]): void => {
    allowInterruption();
    if (PROSE.test(path.at(-1) ?? "") || seen.has(value)) return;
    if (value.kind === "list" || value.kind === "map") seen.add(value);
    if (value.kind === "list") for (const item of value.items) visit(item, path);
    else if (value.kind === "map") {
      for (const entry of entriesOf(value)) visit(entry.value, [...path, sketch(entry.key)]);
    } else if ("encodes" in value && value.encodes) visit(value.encodes, path);
    else if (value.kind !== "unknown" && value.kind !== "null") {
      const text = sketch(value, GAP);
      const documents = text.includes("\n") && isWorthReading(text) ? documentsIn(value) : undefined;
      for (const document of documents ?? []) visit(document, path);
      if (!documents) found.push({ value, text, path });
    }
  };
  for (const { value, name = "" } of fields) if (value) visit(value, [name]);
  return found;
}

/** Searching the parsed structure leaves out comments and descriptions. */
function documentsIn(value: Value): readonly Value[] | undefined {
  const { items, isComplete } = decodeDocuments(value);
  return isComplete && items.every(({ kind }) => kind === "map" || kind === "list") ? items : undefined;
}

/** Follows interpolations to where the text at this offset was written. */
export function placeOf(value: Value, offset: number, text: string): Place | undefined {
  let start = 0;
  for (const piece of ("pieces" in value && value.pieces) || []) {
    const { length } = "text" in piece ? piece.text : sketch(piece.value, GAP);
    const inner = offset - start;
    start += length;
    if (inner < 0 || inner + text.length > length) continue;
    if ("value" in piece) return placeOf(piece.value, inner, text) ?? value.origin;
    const { source } = piece;
    if (source && source.end - source.start === length)
      return { file: source.file, start: source.start + inner, end: source.start + inner + text.length };
  }
  const { origin } = value;
  const index = origin ? textOf(origin).indexOf(text) : -1;
  return origin && index >= 0
    ? { file: origin.file, start: origin.start + index, end: origin.start + index + text.length }
    : origin;
}
