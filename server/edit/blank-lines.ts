import { replacement, type Edit } from "./change";
import type { Draft } from "./draft";
import { endsInHeredoc } from "./hcl/print";
import { lineStart, skip, skipBack } from "./text";

const OPENS = /^[^#]*[{[(:][ \t]*(?:(?:#|\/\/).*)?$/;
const CLOSES = /[ \t]*(?:[\]})]|$)/y;

/** Where lines were removed or set apart, leaves at most one empty line, and none at either end of a block or the file. */
export function closeGaps(draft: Draft): Edit[] {
  const { original, text } = draft;
  const isBoundary = (offset: number): boolean => offset === lineStart(original, offset) || offset === original.length;
  const seams = draft.edits
    .filter(({ start, end }) => start === lineStart(original, start) && isBoundary(end))
    .flatMap(({ start, end, from, to, text: added }) =>
      start < end ? [from, to] : /^\r?\n/.test(added) ? [from] : [],
    );
  const gaps = new Map(seams.map((seam) => closeGap(text, seam)).map((edit) => [edit.end, edit]));
  return [...gaps.values()].filter(({ start, end }) => start < end);
}

function closeGap(text: string, seam: number): Edit {
  const lastWritten = skipBack(" \t\r\n", text, seam);
  const start = lastWritten === 0 ? 0 : (skip(/[ \t]*\r?\n/y, text, lastWritten) ?? lastWritten);
  const end = skip(/(?:[ \t]*\r?\n)*/y, text, start) ?? start;
  const lineAbove = text.slice(lineStart(text, lastWritten), lastWritten);
  const isAtEdge = start === 0 || OPENS.test(lineAbove) || skip(CLOSES, text, end) !== undefined;
  return replacement({ start: isAtEdge ? start : Math.min(end, text.indexOf("\n", start) + 1 || end), end }, "");
}

/** A file that had no final newline gets none, unless a heredoc comes to need it. */
export function keepUnterminated({ original, text }: Draft): Edit[] {
  if (original === "" || original.endsWith("\n") || !text.endsWith("\n") || endsInHeredoc(text)) return [];
  return [replacement({ start: text.length - (text.endsWith("\r\n") ? 2 : 1), end: text.length }, "")];
}
