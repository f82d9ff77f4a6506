import { mapValue } from "../../../evaluate/build";
import { entriesOf } from "../../../evaluate/inspect";
import { joinPieces, sketch } from "../../../evaluate/text";
import type { Entry, Piece, Value } from "../../../evaluate/value";
import { charactersOf, spanOfCharacters, valueOfCharacters } from "../../installs/values/characters";

/** Replaces each match of a global pattern in every string and key. The text around it keeps its place in the file. */
export function substitute(value: Value, pattern: RegExp, replace: (match: RegExpExecArray) => Value): Value {
  const visit = (inner: Value): Value => substitute(inner, pattern, replace);
  if (value.kind === "list") return { ...value, items: value.items.map(visit) };
  if (value.kind === "map") {
    const convert = ({ key, value, written }: Entry): Entry => ({ key: visit(key), value: visit(value), written });
    const { entries, loose } = mapValue(entriesOf(value).map(convert));
    return { ...value, entries, loose };
  }
  if ((value.kind !== "string" && value.kind !== "partial") || sketch(value).search(pattern) < 0) return value;
  const characters = charactersOf(value);
  const text = characters.map((character) => ("text" in character ? character.text : "…")).join("");
  const pieces: Piece[] = [];
  let position = 0;
  const keepUpTo = (end: number): void => {
    if (end > position) pieces.push(...piecesOf(valueOfCharacters(characters.slice(position, end))));
  };
  for (const match of text.matchAll(pattern)) {
    if (match[0] === text) return withOrigin(replace(match), value);
    keepUpTo(match.index);
    position = match.index + match[0].length;
    pieces.push({ value: replace(match), source: spanOfCharacters(characters.slice(match.index, position)) });
  }
  keepUpTo(text.length);
  return { ...joinPieces(pieces), origin: value.origin };
}

function piecesOf(value: Value): readonly Piece[] {
  return ("pieces" in value && value.pieces) || [{ value }];
}

/** An unknown stays the same object, because unknowns are compared by identity. */
function withOrigin(value: Value, { origin }: Value): Value {
  return value.origin || value.kind === "unknown" ? value : { ...value, origin };
}
