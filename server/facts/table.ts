import type { Json } from "../common/json";
import { memoised, once } from "../common/memo";
import { compareVersions } from "./version";

/** What one release has under one heading: names, some of them with a value. */
export type Facts = ReadonlyMap<string, Json | undefined>;

export interface TableSource {
  readonly repository: string;
  readonly newestTag: string;
  /** The day of that tag's commit, as YYYY-MM-DD, or `undated` for what is not read from Git. */
  readonly date: string;
}

/** A name, or a name and its value. */
export type Entry = string | readonly unknown[];

/** A file of `tables/`. docs/facts.md describes the format. */
export interface TableData {
  readonly sources: readonly TableSource[];
  readonly releases: readonly string[];
  /** Heading, then spans of releases such as "18.0.0..19.21.0 21.0.0..", then what those releases have. */
  readonly sections: Readonly<Record<string, Readonly<Record<string, readonly Entry[]>>>>;
}

export function factsAt(table: TableData, heading: string, version: string): Facts {
  const section = table.sections[heading] ?? {};
  const facts = new Map<string, Json | undefined>();
  for (const spans of Object.keys(section).filter((each) => covers(each, version))) {
    for (const entry of section[spans] ?? []) {
      if (typeof entry === "string") facts.set(entry, undefined);
      else facts.set(entry[0] as string, entry[1] as Json);
    }
  }
  return facts;
}

/** What the newest release has under a heading, read on first use. */
export function lazyFacts(table: TableData, heading: string): () => Facts {
  return once(() => factsAt(table, heading, table.releases.at(-1) ?? ""));
}

export function namesAt(table: TableData, heading: string, version: string): ReadonlySet<string> {
  return new Set(factsAt(table, heading, version).keys());
}

const namesByTable = new Map<TableData, (heading: string) => ReadonlySet<string>>();

export function namesEver(table: TableData, heading: string): ReadonlySet<string> {
  const names =
    namesByTable.get(table) ??
    memoised((each) => new Set(groupsOf(table, each).flatMap(([, group]) => group.map(nameOf))));
  namesByTable.set(table, names);
  return names(heading);
}

/** Every name that any release has, once for each value that it has had. */
export function factsEver(table: TableData, heading: string): (readonly [string, Json | undefined])[] {
  return groupsOf(table, heading).flatMap(([, group]) => group.map(readEntry));
}

/** In ascending order. */
export function releasesWith(table: TableData, heading: string, name: string): readonly string[] {
  const groups = groupsOf(table, heading).filter(([, group]) => group.some((entry) => nameOf(entry) === name));
  return table.releases.filter((version) => groups.some(([spans]) => covers(spans, version)));
}

function groupsOf(table: TableData, heading: string): [spans: string, group: readonly Entry[]][] {
  return Object.entries(table.sections[heading] ?? {});
}

const boundsOf = memoised((spans) =>
  spans.split(" ").map((span) => {
    const [first = "", last = ""] = span.split("..");
    return { first, last };
  }),
);

function covers(spans: string, version: string): boolean {
  return boundsOf(spans).some(
    ({ first, last }) => compareVersions(first, version) <= 0 && (last === "" || compareVersions(version, last) <= 0),
  );
}

function readEntry(entry: Entry): readonly [string, Json | undefined] {
  return typeof entry === "string" ? [entry, undefined] : (entry as readonly [string, Json]);
}

function nameOf(entry: Entry): string {
  return readEntry(entry)[0];
}

export function textOf(value: Json | undefined): string | undefined {
  return typeof value === "string" ? value : undefined;
}
