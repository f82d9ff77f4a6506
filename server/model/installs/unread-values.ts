import { join } from "node:path/posix";
import { escapeRegExp } from "../../common/regexp";
import type { Field } from "../../evaluate/field";
import { type FileSource, isUnreadable } from "../../evaluate/files";
import { type ChartRelease, chartVersionsWithKey } from "../../facts/charts";
import { atLeast } from "../../facts/version";
import type { Install } from "./install";

/** A key that the user wrote and the chart does not read. */
export interface UnreadValue {
  readonly field: Field;
  readonly path: readonly string[];
  /** The keys that the chart does read there. */
  readonly siblings: ReadonlySet<string>;
  /** The other versions of the chart that read it. */
  readonly readBy: readonly string[];
  /** The first later one of those. */
  readonly comesIn?: string;
  /** What is installed may be newer than the tables, and read it after all. */
  readonly mayBeNew: boolean;
}

type Unread = Pick<UnreadValue, "field" | "path" | "siblings">;

/** Each layer is searched on its own, as a key may be written in several. */
export function unreadValuesOf(install: Install, layers = install.layers): UnreadValue[] {
  const { release, mayBeNewer = false } = install.chart ?? {};
  if (!release) return [];
  return layers
    .flatMap(({ values, isBuiltIn }) => (isBuiltIn ? [] : unreadBelow(values.get(...install.prefix), [], release)))
    .filter((unread) => !hasOtherUse(install, unread))
    .map((unread) => {
      const readBy = chartVersionsWithKey(release.chart, unread.path);
      const comesIn = readBy.find((version) => !atLeast(release.version, version));
      const wasRemoved = readBy.length > 0 && comesIn === undefined;
      return { ...unread, readBy, comesIn, mayBeNew: mayBeNewer && !wasRemoved };
    });
}

function unreadBelow(map: Field, above: readonly string[], release: ChartRelease): Unread[] {
  const entries = map.entries().items;
  const siblings = entries.length > 0 ? release.keysUnder(above) : undefined;
  if (typeof siblings !== "object") return [];
  return entries.flatMap((field) => {
    if (field.name === undefined || field.isAbsent) return [];
    const path = [...above, field.name];
    return siblings.has(field.name) ? unreadBelow(field, path, release) : [{ field, path, siblings }];
  });
}

function hasOtherUse({ chart, prefix, stack }: Install, { field, path }: Unread): boolean {
  const dotted = path.join(".");
  // An umbrella chart's condition reads `enabled`, and `tpl` can read any value from within another.
  if (holdsAnchor(field) || (prefix.length > 0 && dotted === "enabled")) return true;
  if (field.keyPlace.file.text.includes(`.Values.${dotted}`)) return true;
  if (chart?.directory === undefined) return false;
  const templates = textsIn(stack.root.files, join(chart.directory, "templates"));
  const word = new RegExp(`[."]${escapeRegExp(field.name ?? "")}(?!\\w)`);
  return templates.some((text) => word.test(text));
}

function holdsAnchor(field: Field): boolean {
  const origin = field.value?.origin;
  if (origin?.syntax === "yaml" && origin.node.anchor !== undefined) return origin.start > field.keyPlace.start;
  return (field.value?.kind === "list" ? field.items() : field.entries()).items.some(holdsAnchor);
}

/** A copy of a chart may have been changed to read more. */
function textsIn(files: FileSource, directory: string): string[] {
  const listing = files.list(directory);
  if (isUnreadable(listing)) return [];
  const texts = listing.files
    .map((name) => files.read(join(directory, name)))
    .flatMap((file) => (isUnreadable(file) ? [] : [file.text]));
  return [...texts, ...listing.directories.flatMap((name) => textsIn(files, join(directory, name)))];
}
