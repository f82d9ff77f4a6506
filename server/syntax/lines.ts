import { memoisedWeakly } from "../common/memo";
import type { SourceFile, Span } from "./source";

/** As in LSP: from zero, in UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface PositionRange {
  readonly start: Position;
  readonly end: Position;
}

const lineStarts = memoisedWeakly((file: SourceFile): readonly number[] => {
  const starts = [0];
  const lineBreak = /\r\n?|\n/g;
  while (lineBreak.test(file.text)) starts.push(lineBreak.lastIndex);
  return starts;
});

export function positionAt(file: SourceFile, offset: number): Position {
  const starts = lineStarts(file);
  const within = Math.max(0, Math.min(offset, file.text.length));
  let line = 0;
  let last = starts.length - 1;
  while (line < last) {
    const middle = Math.ceil((line + last) / 2);
    if ((starts[middle] ?? 0) <= within) line = middle;
    else last = middle - 1;
  }
  return { line, character: within - (starts[line] ?? 0) };
}

/** A position past the end of its line, or of the file, means that end. */
export function offsetAt(file: SourceFile, { line, character }: Position): number {
  const start = lineStarts(file)[Math.max(0, line)];
  if (start === undefined) return file.text.length;
  return Math.min(start + Math.max(0, character), lineEndAt(file, start));
}

export function rangeOf({ file, start, end }: Span): PositionRange {
  return { start: positionAt(file, start), end: positionAt(file, end) };
}

export function lineStartAt(file: SourceFile, offset: number): number {
  return lineStarts(file)[positionAt(file, offset).line] ?? 0;
}

/** The offset after the line break, or the end of the file. */
export function nextLineStartAt(file: SourceFile, offset: number): number {
  return lineStarts(file)[positionAt(file, offset).line + 1] ?? file.text.length;
}

/** The offset before the line break, or the end of the file. */
export function lineEndAt(file: SourceFile, offset: number): number {
  const next = lineStarts(file)[positionAt(file, offset).line + 1];
  if (next === undefined) return file.text.length;
  return next - (file.text.endsWith("\r\n", next) ? 2 : 1);
}

/** The ending of the file's first line. */
export function lineEndingOf(file: SourceFile): "\n" | "\r\n" {
  return file.text.startsWith("\r\n", lineEndAt(file, 0)) ? "\r\n" : "\n";
}
