import type { Span } from "../syntax/source";

/** Replaces a range of a file. A file that does not exist yet has the empty text. */
export interface Change extends Span {
  readonly text: string;
}

/** The changes that make up a fix, or `undefined` where it cannot be written correctly. */
export type Patch = readonly Change[] | undefined;

/** All of the patches or none: half a fix is worse than no fix. */
export function together(...patches: readonly Patch[]): Patch {
  return patches.every((patch) => patch !== undefined) ? patches.flat() : undefined;
}
