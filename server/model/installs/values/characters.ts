import { joinPieces, textOfValue } from "../../../evaluate/text";
import type { Piece, Value } from "../../../evaluate/value";
import type { Span } from "../../../syntax/source";

/** One character of a string, or an unknown part of it, and where that is written. */
export type Character = Piece;

export function charactersOf(value: Value): Character[] {
  if ((value.kind === "string" || value.kind === "partial") && value.pieces) return value.pieces.flatMap(inPiece);
  const text = textOfValue(value);
  return text === undefined ? [{ value }] : inPiece({ text, source: spanWithin(value, text) });
}

export function isOneOf(character: Character | undefined, set: string): boolean {
  return character !== undefined && "text" in character && set.includes(character.text);
}

export function valueOfCharacters(characters: readonly Character[]): Value {
  const pieces: Piece[] = [];
  for (const character of characters) {
    const last = pieces.at(-1);
    const joined = last && join(last, character);
    if (joined) pieces[pieces.length - 1] = joined;
    else pieces.push(character);
  }
  const [only] = pieces;
  return pieces.length === 1 && only && "value" in only ? only.value : joinPieces(pieces);
}

/** The span of characters that are written one after the other. */
export function spanOfCharacters(characters: readonly Character[]): Span | undefined {
  const [first, last] = [characters[0]?.source, characters.at(-1)?.source];
  const isRun = characters.every(({ source }, index) => index === 0 || follows(characters[index - 1]?.source, source));
  return first && last && isRun ? { file: first.file, start: first.start, end: last.end } : undefined;
}

function inPiece(piece: Piece): Character[] {
  if ("value" in piece)
    return textOfValue(piece.value) === undefined && piece.value.kind !== "partial"
      ? [piece]
      : charactersOf(piece.value);
  const { text, source } = piece;
  if (text.length === 1) return [piece];
  const isVerbatim = source !== undefined && source.end - source.start === text.length;
  return text.split("").map((character, index) => ({
    text: character,
    source: isVerbatim ? { file: source.file, start: source.start + index, end: source.start + index + 1 } : undefined,
  }));
}

/** A bare key, or a scalar of YAML, has no pieces, yet stands in the file as it is. */
function spanWithin({ origin }: Value, text: string): Span | undefined {
  const written = origin?.file.text.slice(origin.start, origin.end);
  const quote = written === text ? 0 : written === `"${text}"` ? 1 : undefined;
  return origin && quote !== undefined
    ? { file: origin.file, start: origin.start + quote, end: origin.end - quote }
    : undefined;
}

function join(a: Piece, b: Piece): Piece | undefined {
  if (!("text" in a && "text" in b)) return undefined;
  if (!a.source && !b.source) return { text: a.text + b.text };
  if (!a.source || !b.source || !follows(a.source, b.source)) return undefined;
  const source = { ...a.source, end: b.source.end };
  return source.end - source.start === a.text.length + b.text.length ? { text: a.text + b.text, source } : undefined;
}

function follows(a: Span | undefined, b: Span | undefined): boolean {
  return a !== undefined && a.file === b?.file && a.end === b.start;
}
