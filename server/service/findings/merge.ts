import { relative } from "node:path/posix";
import { compareText, distinctBy, groupBy } from "../../common/collections";
import { listOf } from "../../common/wording";
import { lazy } from "../../evaluate/lazy";
import { directoryOfRoot } from "../../project/spec";
import { type Finding, type Fix, withSentence } from "../../rules/finding";
import { SEVERITIES } from "../../rules/rule";
import { compareSpans, spanKey } from "../../syntax/source";
import type { Unit } from "../units/unit";
import { withFaultKeys } from "./matching";

export const MOST_RELATED = 12;

/** The findings of one unit. */
export interface Batch {
  readonly unit: Unit;
  readonly directory: string;
  /** The boundary, from which a directory is named. */
  readonly repositoryDirectory: string;
  readonly findings: readonly Finding[];
}

interface Instance {
  readonly finding: Finding;
  readonly batch: Batch;
}

/** One finding for each rule and range, which names its instances. */
export function mergeFindings(batches: readonly Batch[]): Finding[] {
  const instances = batches
    .toSorted((a, b) => compareText(a.directory, b.directory))
    .flatMap((batch) => withFaultKeys(batch.findings).map((each) => ({ ...each, batch })));
  return [...groupBy(instances, ({ key }) => key).values()].map(merge).map(withFixesKept);
}

export function compareFindings(a: Finding, b: Finding): number {
  return compareSpans(a.at, b.at) || compareText(a.rule, b.rule) || compareText(a.message, b.message);
}

export function directoryName(repositoryDirectory: string, directory: string): string {
  return relative(repositoryDirectory, directory) || "the top directory";
}

function merge(instances: readonly [Instance, ...Instance[]]): Finding {
  const findings = instances.map(({ finding }) => finding);
  const mostSevere = findings.reduce((a, b) =>
    SEVERITIES.indexOf(b.severity) < SEVERITIES.indexOf(a.severity) ? b : a,
  );
  const units = [...new Set(instances.map(({ batch }) => batch.unit))];
  if (instances.length === 1) return { ...mostSevere, units };
  // The message is not proved of an instance that is only in doubt.
  const names = namesOf(instances.filter(({ finding }) => finding.severity === mostSevere.severity));
  const related = [mostSevere, ...findings].flatMap((finding) => finding.related);
  return {
    ...(names.length > 1 ? withSentence(mostSevere, `It affects ${listOf(names)}.`) : mostSevere),
    units,
    related: distinctBy(related, ({ at }) => spanKey(at)).slice(0, Math.max(MOST_RELATED, mostSevere.related.length)),
    fixes: (isWanted) => firstFixes(new Set([mostSevere, ...findings]), isWanted),
    about: mergeAbout(findings),
  };
}

function namesOf(instances: readonly Instance[]): string[] {
  const homeOf = ({ finding, batch }: Instance): string => directoryOfRoot(finding.rootId ?? batch.directory);
  const isOneRoot = new Set(instances.map(homeOf)).size === 1;
  const nameOf = (each: Instance): string =>
    each.finding.subject + (isOneRoot ? "" : ` in ${directoryName(each.batch.repositoryDirectory, homeOf(each))}`);
  return [...new Set(instances.map(nameOf))];
}

/** Those of the first instance that has any. Where a fix cures that instance alone, the next check offers the next. */
function firstFixes(instances: Iterable<Finding>, isWanted?: (fix: Fix) => boolean): readonly Fix[] {
  for (const instance of instances) {
    const fixes = instance.fixes(isWanted);
    if (fixes.length > 0) return fixes;
  }
  return [];
}

/** A report describes the files at one moment, so each of its findings need work out its fixes only once. */
function withFixesKept(finding: Finding): Finding {
  const all = lazy(() => finding.fixes());
  return { ...finding, fixes: (isWanted) => (isWanted ? finding.fixes(isWanted) : all()) };
}

export function mergeAbout(findings: readonly Finding[]): Finding["about"] {
  const entries = findings.flatMap(({ about = {} }) => Object.entries(about));
  if (entries.length === 0) return undefined;
  const groups = [...groupBy(entries, ([name]) => name)];
  return Object.fromEntries(groups.map(([name, each]) => [name, [...new Set(each.flatMap(([, texts]) => texts))]]));
}
