import type { Json } from "../../server/common/json";
import type { Entry, TableData, TableSource } from "../../server/facts/table";
import { compareVersions } from "../../server/facts/version";

/** Everything that one release has. */
export class Snapshot {
  /** Heading, then name, then the entry as JSON. */
  readonly sections = new Map<string, Map<string, string>>();

  constructor(readonly version: string) {}

  add(heading: string, name: string, value?: Json): void {
    const entry: Entry = value === undefined ? name : [name, value];
    this.sections.set(
      heading,
      (this.sections.get(heading) ?? new Map<string, string>()).set(name, JSON.stringify(entry)),
    );
  }

  addNames(heading: string, names: Iterable<string>): void {
    for (const name of names) this.add(heading, name);
  }
}

/** Stores each fact once, under the spans of releases that have it. */
export function buildTable(sources: readonly TableSource[], snapshots: readonly Snapshot[]): TableData {
  const ascending = snapshots.toSorted((a, b) => compareVersions(a.version, b.version));
  const headings = new Set(ascending.flatMap(({ sections }) => [...sections.keys()]));
  return {
    sources,
    releases: ascending.map(({ version }) => version),
    sections: Object.fromEntries([...headings].sort().map((heading) => [heading, buildSection(heading, ascending)])),
  };
}

function buildSection(heading: string, snapshots: readonly Snapshot[]): Record<string, Entry[]> {
  const releases = snapshots.map(({ version }) => version);
  const present = snapshots.map(({ sections }) => new Set(sections.get(heading)?.values()));
  const groups = new Map<string, Entry[]>();
  for (const entry of [...new Set(present.flatMap((entries) => [...entries]))].sort()) {
    const spans = spansOf(releases, (index) => present[index]?.has(entry) === true);
    groups.set(spans, [...(groups.get(spans) ?? []), JSON.parse(entry) as Entry]);
  }
  const firstOf = (spans: string): string => spans.slice(0, spans.indexOf(".."));
  return Object.fromEntries([...groups].sort(([a], [b]) => compareVersions(firstOf(a), firstOf(b))));
}

/** A span that reaches the newest release is left open, so that a new release changes few lines. */
function spansOf(releases: readonly string[], has: (index: number) => boolean): string {
  const marks = releases.map((version, index) => {
    if (!has(index)) return "";
    const ends = !has(index + 1) && index < releases.length - 1;
    return `${has(index - 1) ? "" : ` ${version}..`}${ends ? version : ""}`;
  });
  return marks.join("").trim();
}

/** JSON with one line for each span. */
export function formatTable(table: TableData): string {
  return `${formatLevels(table, 3, "")}\n`;
}

function formatLevels(value: unknown, levels: number, indent: string): string {
  if (levels === 0 || typeof value !== "object" || value === null || Array.isArray(value)) return JSON.stringify(value);
  const lines = Object.entries(value).map(
    ([key, item]) => `${indent} ${JSON.stringify(key)}: ${formatLevels(item, levels - 1, `${indent} `)}`,
  );
  return `{\n${lines.join(",\n")}\n${indent}}`;
}
