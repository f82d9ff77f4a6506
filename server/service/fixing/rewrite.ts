import type { Change } from "../../edit/change";
import { applyChanges, layOut } from "../../edit/layout";
import type { SourceFile } from "../../syntax/source";

/** A file's whole new text. A file that does not exist yet has the empty text before. */
export interface Rewrite {
  readonly before: SourceFile;
  readonly after: string;
}

/** What the changes, as a rule wrote them, make of each file that they touch. */
export function rewritesOf(changes: readonly Change[]): Rewrite[] {
  return rewritesBy(layOut(changes));
}

/** The same, for changes that are laid out. */
export function rewritesBy(edits: readonly Change[]): Rewrite[] {
  const files = new Map(edits.map(({ file }) => [file.path, file]));
  return [...files.values()]
    .map((before) => ({
      before,
      after: applyChanges(
        before.text,
        edits.filter(({ file }) => file.path === before.path),
      ),
    }))
    .filter(({ before, after }) => after !== before.text);
}
