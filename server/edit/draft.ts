import type { Range, SourceFile } from "../syntax/source";
import type { Edit } from "./change";

/** The text after edits that do not overlap. Insertions at one point keep their order. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let position = 0;
  for (const edit of inOrder(edits)) {
    if (edit.start < position) throw new Error(`Two changes overlap at offset ${edit.start}.`);
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}

/** The text of a range, after edits that lie within it. */
export function textWith(
  { text }: Pick<SourceFile, "text">,
  { start, end }: Range,
  edits: readonly Edit[] = [],
): string {
  const shifted = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return applyEdits(text.slice(start, end), shifted);
}

function inOrder<T extends Edit>(edits: readonly T[]): T[] {
  return edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

/** An edit, and where its text lies in the result. */
export interface PlacedEdit extends Edit {
  readonly from: number;
  readonly to: number;
}

/** A text under revision. Each pass edits the result of the last, and all of them add up to edits of the original. */
export class Draft {
  readonly text: string;
  readonly edits: readonly PlacedEdit[];

  constructor(
    readonly original: string,
    edits: readonly Edit[],
  ) {
    this.text = applyEdits(original, edits);
    let shift = 0;
    this.edits = inOrder(edits).map(({ start, end, text }) => {
      const from = start + shift;
      shift += text.length - (end - start);
      return { start, end, text, from, to: from + text.length };
    });
  }

  /** Where the character at this offset was in the original, unless it is new. */
  originalOffset(offset: number): number | undefined {
    const edit = this.edits.findLast(({ from }) => from <= offset);
    if (!edit) return offset;
    return offset < edit.to ? undefined : offset - edit.to + edit.end;
  }

  /** Takes edits of the current text. Those that touch become one. */
  revise(revisions: readonly Edit[]): Draft {
    const revised = applyEdits(this.text, revisions);
    const stretches = [
      ...this.edits.map(({ start, end, from, to }) => ({ from, to, grown: to - from - (end - start), grows: 0 })),
      ...revisions.map(({ start, end, text }) => ({
        from: start,
        to: end,
        grown: 0,
        grows: text.length - (end - start),
      })),
    ].sort((a, b) => a.from - b.from);

    const edits: Edit[] = [];
    let [grown, grows, reach, start, revisedStart] = [0, 0, -1, 0, 0];
    for (const stretch of stretches) {
      if (stretch.from <= reach) edits.pop();
      else [start, revisedStart] = [stretch.from - grown, stretch.from + grows];
      [grown, grows, reach] = [grown + stretch.grown, grows + stretch.grows, Math.max(reach, stretch.to)];
      edits.push({ start, end: reach - grown, text: revised.slice(revisedStart, reach + grows) });
    }
    return new Draft(this.original, edits);
  }

  /** The edits of the original, less the words and spaces that they leave as they were. */
  minimalEdits(): Edit[] {
    return this.revise([])
      .edits.map((edit) => narrow(this.original, edit))
      .filter(({ start, end, text }) => start < end || text !== "");
  }
}

function narrow(original: string, { start, end, text }: Edit): Edit {
  const [before, after] = [tokens(original.slice(start, end)), tokens(text)];
  const limit = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < limit && before[head] === after[head]) head++;
  while (head + tail < limit && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return {
    start: start + before.slice(0, head).join("").length,
    end: end - before.slice(before.length - tail).join("").length,
    text: after.slice(head, after.length - tail).join(""),
  };
}

function tokens(text: string): string[] {
  return text.match(/\r\n|\s|\S+/g) ?? [];
}
