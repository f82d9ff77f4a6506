// What is shown between a change and the end of the checks that it starts.
import { faultKey, type Finding } from "../rules/finding";
import { compareFindings } from "../service/findings/merge";
import type { Documents } from "./documents";
import { findingsIn, INVALID_CONFIGURATION, type Outcome } from "./outcome";
import { SYNTAX_ERROR } from "./protocol";

export function isSyntaxError({ rule }: Finding): boolean {
  return rule === SYNTAX_ERROR;
}

/**
 * Holds back new syntax errors while the user types, and keeps those that are already shown, so that nothing flickers.
 */
export function withoutNewSyntaxErrors(fresh: Outcome, shown: readonly Finding[]): Outcome {
  const [errors, shownErrors] = [fresh.findings.filter(isSyntaxError), shown.filter(isSyntaxError)];
  const kept = [...new Set(errors.map(({ at }) => at.file.path))].flatMap((path) => {
    const [now, before] = [findingsIn(path, errors), findingsIn(path, shownErrors)];
    return before.length === 0 || before[0]?.at.file.text === now[0]?.at.file.text ? before : now;
  });
  return { ...fresh, findings: [...fresh.findings.filter((finding) => !isSyntaxError(finding)), ...kept] };
}

/** The fresh findings of the open roots, and those of the rest of the workspace as they were shown. */
export function withOtherRoots(fresh: Outcome, shown: readonly Finding[], documents: Documents): Finding[] {
  const { units, files } = fresh.covered;
  const texts = new Map(documents.paths().map((path) => [documents.realPathOf(path), documents.textOf(path)]));
  const isOutdated = ({ at: { file }, units: causes }: Finding): boolean =>
    (texts.get(file.path) ?? file.text) !== file.text ||
    (causes ? causes.every((unit) => units.has(unit)) : files.has(file.path));
  const others = shown.filter((finding) => !isOutdated(finding));

  // The earlier finding names all the roots that share it, so it is kept over the fresh one. Only an open file needs
  // fresh fixes.
  const prefersFresh = ({ rule, at }: Finding): boolean => texts.has(at.file.path) || rule === INVALID_CONFIGURATION;
  const freshPlaces = new Set(fresh.findings.filter(prefersFresh).map(faultKey));
  const kept = others.filter((finding) => !prefersFresh(finding) || !freshPlaces.has(faultKey(finding)));
  const keptPlaces = new Set(kept.filter(({ at }) => files.has(at.file.path)).map(faultKey));
  return [...kept, ...fresh.findings.filter((finding) => !keptPlaces.has(faultKey(finding)))].sort(compareFindings);
}
