import { cached } from "../../model/stack";
import { lineEndAt } from "../../syntax/lines";
import type { Range, SourceFile } from "../../syntax/source";
import { coverageOf } from "./coverage";

/** `# eks-preflight: ignore a, b -- reason` */
export interface Suppression extends Range {
  readonly file: SourceFile;
  /** The word after the colon, as it is written. */
  readonly verb: string;
  readonly rules: readonly NamedRule[];
  /** Missing when the verb is unknown, or nothing follows the comment. */
  readonly covers: Range | undefined;
}

export interface NamedRule extends Range {
  readonly id: string;
}

export const MARKER = "eks-preflight:";
export const VERBS = ["ignore", "ignore-file"] as const;

const OPENING = /(?:#|\/\/|\/\*)[ \t]*eks-preflight:[ \t]*([\w-]*)/g;
const END_OF_RULES = /(?<![\w-])--|\s(?:#|\/\/)|\*\/|$/;

export const suppressionsIn = cached((file: SourceFile): readonly Suppression[] => {
  if (!file.text.includes(MARKER)) return [];
  return [...file.text.matchAll(OPENING)].flatMap(({ 0: opening, 1: verb = "", index: start }) => {
    const range = { start, end: endOfComment(file, start) };
    const coverage = coverageOf(file, range);
    if (coverage === "not a comment") return [];
    const wholeFile = verb === "ignore-file" ? { start: 0, end: Infinity } : undefined;
    const rules = rulesIn(file.text, { start: start + opening.length, end: range.end });
    return [{ ...range, file, verb, rules, covers: verb === "ignore" ? coverage : wholeFile }];
  });
});

/** Names one rule of one comment. */
export function suppressionKey({ file }: Suppression, rule: NamedRule): string {
  return `${file.path}:${rule.start}`;
}

function endOfComment(file: SourceFile, start: number): number {
  const close = file.text.startsWith("/*", start) ? file.text.indexOf("*/", start) : -1;
  return close < 0 ? lineEndAt(file, start) : close + 2;
}

function rulesIn(text: string, { start, end }: Range): NamedRule[] {
  const rest = text.slice(start, end);
  const names = rest.slice(0, rest.search(END_OF_RULES)).matchAll(/[^\s,]+/g);
  return [...names].map(({ 0: id, index }) => ({ id, start: start + index, end: start + index + id.length }));
}
