import { distance } from "fastest-levenshtein";

/**
 * The one candidate that a mistaken name most likely stands for. In order of preference, it differs in letter case or
 * separators, by an edit or two, or by one word. A tie gives undefined, and so does a name that is itself a candidate.
 */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  return nearestBy([...SPELLING_SLIPS, addsOrDropsWord, changesWord], name, candidates);
}

/** The same by spelling alone, for sets in which a neighbour with one other word means something else. */
export function nearestSpelling(name: string, candidates: Iterable<string>): string | undefined {
  return nearestBy(SPELLING_SLIPS, name, candidates);
}

type Nearness = (a: Words, b: Words) => boolean;

const SPELLING_SLIPS: readonly Nearness[] = [withinEdits(0), withinEdits(1), withinEdits(2)];

function nearestBy(kinds: readonly Nearness[], name: string, candidates: Iterable<string>): string | undefined {
  const names = [...new Set(candidates)];
  if (names.includes(name)) return undefined;
  const mistaken = wordsOf(name);
  const spelt = names.map((candidate) => ({ candidate, words: wordsOf(candidate) }));
  for (const isNear of kinds) {
    const near = spelt.filter(({ words }) => isNear(mistaken, words));
    if (near.length > 0) return near.length === 1 ? near[0]?.candidate : undefined;
  }
  return undefined;
}

type Words = readonly string[];

function wordsOf(name: string): Words {
  const spaced = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/([A-Z])([A-Z][a-z]{2})/g, "$1 $2");
  return spaced
    .toLowerCase()
    .split(/[\s_.-]+/)
    .filter(Boolean);
}

/** Two edits turn any short name into another, so each edit needs a few letters that stay. */
const lettersPerEdit = 3;

function withinEdits(edits: number): Nearness {
  return (a, b) => {
    const [left, right] = [a.join(""), b.join("")];
    return Math.max(left.length, right.length) > edits * lettersPerEdit && editsBetween(left, right) <= edits;
  };
}

/** Swapping two neighbouring letters counts as one edit. */
function editsBetween(left: string, right: string): number {
  const edits = distance(left, right);
  if (edits !== 2) return edits;
  let at = 0;
  while (left[at] === right[at]) at++;
  return left.slice(0, at) + left.charAt(at + 1) + left.charAt(at) + left.slice(at + 2) === right ? 1 : 2;
}

function addsOrDropsWord(a: Words, b: Words): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  if (shorter.length === 0 || longer.length !== shorter.length + 1) return false;
  return longer.some((_, index) => longer.toSpliced(index, 1).join(" ") === shorter.join(" "));
}

function changesWord(a: Words, b: Words): boolean {
  return a.length > 1 && a.length === b.length && a.filter((word, index) => word !== b[index]).length === 1;
}
