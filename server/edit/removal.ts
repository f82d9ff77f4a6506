import type { Range } from "../syntax/source";
import { nextLine, skip, skipBack, startsLine, wholeLines } from "./text";

/** The offset past the comma that follows a member, if one does. */
export function pastComma(text: string, offset: number): number {
  return skip(/\s*,/y, text, offset) ?? offset;
}

/** What to delete with members of a bracketed container: their lines if they own them, or else one comma each. */
export function extentsOf(text: string, members: readonly Range[]): Range[] {
  const runs: Range[] = [];
  for (const member of members) {
    const last = runs.at(-1);
    const isAdjacent = last && /^\s*,[ \t]*$/.test(text.slice(last.end, member.start));
    if (isAdjacent) runs[runs.length - 1] = { start: last.start, end: member.end };
    else runs.push(member);
  }
  return runs.map((run) => {
    const extent = extentWithinLine(text, run);
    return wholeLines(text, extent) ?? extent;
  });
}

function extentWithinLine(text: string, { start, end }: Range): Range {
  const afterComma = pastComma(text, end);
  const before = skipBack(" \t", text, start);
  const endsLine = nextLine(text, afterComma) !== undefined;
  const isLast = endsLine || skip(/[ \t]*[\]})]/y, text, afterComma) !== undefined;
  if (isLast && text[before - 1] === ",") return { start: before - 1, end };
  if (endsLine) return { start: startsLine(text, start) ? start : before, end: afterComma };
  return { start, end: skip(/[ \t]*/y, text, afterComma) ?? afterComma };
}
