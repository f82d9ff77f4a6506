import { memoised } from "../../common/memo";
import { replacement, type Edit } from "../change";
import type { Draft } from "../draft";
import { skipBack } from "../text";
import { unwrapInterpolations } from "./interpolations";
import { scanLines, type Line } from "./lines";
import { spaceTokens } from "./spaces";

/** Spaces, indents and aligns what a draft changed, by the rules of `terraform fmt`, as far as the original kept to them. */
export function formatHcl(draft: Draft): Draft {
  const unwrapped = draft.revise(unwrapInterpolations(draft));
  return alignLines(unwrapped.revise(spaceTokens(unwrapped)));
}

export function alignLines(draft: Draft): Draft {
  // Most passes change nothing.
  const linesOf = memoised(scanLines);
  const indented = draft.revise(indent(draft, linesOf));
  const aligned = indented.revise(align(indented, linesOf, "equals"));
  return aligned.revise(align(aligned, linesOf, "comment"));
}

/** A line that is new, or lies at a new depth, is indented like its siblings. */
function indent(draft: Draft, linesOf: typeof scanLines): Edit[] {
  const originalLines = linesOf(draft.original);
  const depths = new Map(originalLines.map(({ start, depth }) => [start, depth]));
  const isKept = (line: Line): boolean => depths.get(draft.originalOffset(line.start) ?? -1) === line.depth;
  const lines = linesOf(draft.text).filter(({ content }) => content !== undefined);
  const step = indentationOf(draft.original, originalLines.find(isFirstLevel)) || "  ";

  const own = new Map<Line | undefined, string>();
  const ofChildren = new Map<Line | undefined, string>();
  for (const line of lines.filter(isKept).reverse()) ofChildren.set(line.parent, indentationOf(draft.text, line));
  return lines.flatMap((line) => {
    const actual = indentationOf(draft.text, line);
    const ofParent = own.get(line.parent);
    const wanted = isKept(line)
      ? actual
      : ofParent === undefined
        ? ""
        : (ofChildren.get(line.parent) ?? ofParent + step);
    own.set(line, wanted);
    ofChildren.set(line.parent, wanted);
    return wanted === actual ? [] : [{ start: line.start, end: line.start + actual.length, text: wanted }];
  });
}

function isFirstLevel(line: Line): boolean {
  return line.depth === 1 && line.equals !== undefined;
}

function indentationOf(text: string, line: Line | undefined): string {
  return line ? text.slice(line.start, line.content) : "";
}

type Cell = "equals" | "comment";

/** The space before a cell, and the space that would align it with the rest of its run. */
interface Gap extends Edit {
  readonly isRight: boolean;
}

/** A run that holds a line which was not aligned before is left as it is. */
function align(draft: Draft, linesOf: typeof scanLines, cell: Cell): Edit[] {
  const originalGaps = gapsOf(draft.original, linesOf(draft.original), cell).flat();
  const untidy = new Set(originalGaps.filter(({ isRight }) => !isRight).map(({ end }) => end));
  return gapsOf(draft.text, linesOf(draft.text), cell)
    .filter((run) => !run.some(({ end }) => untidy.has(draft.originalOffset(end) ?? -1)))
    .flatMap((run) => run.filter(({ isRight }) => !isRight).map((gap) => replacement(gap, gap.text)));
}

function gapsOf(text: string, lines: readonly Line[], cell: Cell): Gap[][] {
  const runs: { start: number; end: number; column: number }[][] = [];
  let isRunOpen = false;
  for (const line of lines) {
    const end = line[cell];
    const chains = end !== undefined && (cell === "comment" || line.isAssignment);
    if (end !== undefined) {
      if (!isRunOpen || !chains) runs.push([]);
      const start = skipBack(" \t", text, end);
      runs.at(-1)?.push({ start, end, column: widthOf(text.slice(line.start, start)) });
    }
    isRunOpen = chains;
  }
  return runs.map((run) => {
    const widest = run.reduce((most, { column }) => Math.max(most, column), 0);
    return run.map(({ start, end, column }) => {
      const wanted = " ".repeat(widest - column + 1);
      return { start, end, text: wanted, isRight: text.slice(start, end) === wanted };
    });
  });
}

/** In grapheme clusters, which is how Terraform counts columns. */
function widthOf(text: string): number {
  return /^\p{ASCII}*$/u.test(text) ? text.length : [...new Intl.Segmenter().segment(text)].length;
}
