import type { Revision } from "./document";
import type { Item } from "./items";
import { Shift } from "./relocate";

/** An earlier parse, and the lengths of the start and the end that a new text has in common with it. */
export interface Base {
  readonly revision: Revision;
  readonly prefix: number;
  readonly suffix: number;
  /** Moves what follows the edit. */
  readonly shift: Shift;
}

/** The first of the revisions that the text shares most of itself with. */
export function closestRevision(text: string, revisions: readonly Revision[]): Base | undefined {
  for (const revision of revisions) {
    const { prefix, suffix } = sharedEndsOf(revision.text, text);
    if (prefix + suffix > text.length / 2)
      return { revision, prefix, suffix, shift: new Shift(text.length - revision.text.length) };
  }
  return undefined;
}

/** The lengths of the start and the end that two texts have in common. They do not overlap. */
export function sharedEndsOf(old: string, text: string): Pick<Base, "prefix" | "suffix"> {
  const shortest = Math.min(text.length, old.length);
  const prefix = sharedLength(shortest, (from, to) => text.slice(from, to) === old.slice(from, to));
  const tail = (whole: string, from: number, to: number): string => whole.slice(whole.length - to, whole.length - from);
  const suffix = sharedLength(shortest - prefix, (from, to) => tail(text, from, to) === tail(old, from, to));
  return { prefix, suffix };
}

/** Compares in halving slices, which is many times faster than by the character. */
function sharedLength(limit: number, isSame: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = limit; step > 0 && length < limit;) {
    const next = Math.min(limit, length + step);
    if (isSame(length, next)) length = next;
    else step >>= 1;
  }
  return length;
}

/** The earlier parse of the item at an offset, if the edit left its text and its line break alone. */
export function reuseItem(text: string, start: number, { revision, prefix, suffix, shift }: Base): Item | undefined {
  if (start < text.length - suffix) {
    const item = revision.items.get(start);
    return item && item.end < prefix ? item : undefined;
  }
  const item = revision.items.get(start - shift.distance);
  if (!item || shift.distance === 0) return item;
  const node = item.node.kind === "block" ? shift.lazily(item.node) : shift.attribute(item.node);
  return {
    start,
    end: item.end + shift.distance,
    node,
    comments: item.comments.map(shift.range),
    tokenCount: item.tokenCount,
  };
}
