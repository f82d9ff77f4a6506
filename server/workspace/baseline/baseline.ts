import { createHash } from "node:crypto";
import { dirname, relative } from "node:path/posix";
import { compareText } from "../../common/collections";
import type { Finding } from "../../rules/finding";
import type { Report } from "../api";
import { maskedText } from "../masking";

/** Findings that a team has accepted for now. */
export interface Baseline {
  /** The baseline's own file, from whose directory the entries' paths start. */
  readonly path: string;
  readonly entries: readonly Entry[];
}

/** Holds no position and no message, so that it outlives moved lines and new wording. */
export interface Entry {
  readonly path: string;
  readonly rule: string;
  readonly subject: string;
  /** A digest of the marked text, which tells two faults of one subject apart. */
  readonly digest: string;
  readonly count: number;
}

export function baselineOf(report: Report, path: string): Baseline {
  const entries = tally(report.findings.map((finding) => entryOf(finding, report, path)));
  return { path, entries: [...entries].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry) };
}

/** The findings that the baseline does not list. Of equal ones, those past its count are new. */
export function newFindings(report: Report, baseline: Baseline): readonly Finding[] {
  const allowed = tally(baseline.entries);
  const seen = new Map<string, number>();
  return report.findings.filter((finding) => {
    const key = keyOf(entryOf(finding, report, baseline.path));
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return count > (allowed.get(key)?.count ?? 0);
  });
}

function entryOf({ at, rule, subject }: Finding, { secrets }: Report, baselinePath: string): Entry {
  // The first line alone, and no spacing: editing a marked block's body or reformatting it makes no new finding.
  const marked = maskedText(at, secrets).replace(/\n[^]*|\s/g, "");
  const digest = createHash("sha256").update(marked).digest("hex").slice(0, 12);
  return { path: relative(dirname(baselinePath), at.file.path), rule, subject, digest, count: 1 };
}

function tally(entries: readonly Entry[]): Map<string, Entry> {
  const totals = new Map<string, Entry>();
  for (const entry of entries) {
    const key = keyOf(entry);
    totals.set(key, { ...entry, count: entry.count + (totals.get(key)?.count ?? 0) });
  }
  return totals;
}

function keyOf({ path, rule, subject, digest }: Entry): string {
  return [path, rule, subject, digest].join("\0");
}
