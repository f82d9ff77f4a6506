import { dirname, join } from "node:path/posix";
import { escapeRegExp } from "../../common/regexp";
import type { Field } from "../../evaluate/field";
import { chartVersionsWithKey } from "../../facts/charts";
import type { ValuesSchema } from "../../facts/charts/schema";
import type { ChartValues, ValuePath } from "../../facts/charts/values";
import { atLeast } from "../../facts/version";
import { knownValuesOf, schemaOf } from "../charts/known-values";
import { templatesIn } from "../charts/render";
import type { Install } from "./install";

/** A key that the user wrote and the chart does not read. */
export interface UnreadValue {
  readonly field: Field;
  readonly path: ValuePath;
  /** The keys that the chart does read there. */
  readonly siblings: ReadonlySet<string>;
  /** The chart's schema does not allow it, so Helm refuses the release. */
  readonly isRefused: boolean;
  /** The other versions of the chart that read it. */
  readonly readBy: readonly string[];
  /** The first later one of those. */
  readonly comesIn?: string;
  /** What is installed may be newer than the tables, and read it after all. */
  readonly mayBeNew: boolean;
}

type Unread = Pick<UnreadValue, "field" | "path" | "siblings" | "isRefused">;

/** Each layer is searched on its own, as a key may be written in several. */
export function unreadValuesOf(install: Install, layers = install.layers): UnreadValue[] {
  const written = layers.filter(({ isBuiltIn }) => !isBuiltIn);
  if (written.length === 0) return [];
  const [known, schema] = [knownValuesOf(install), schemaOf(install)];
  if (!known && !schema) return [];
  return written
    .flatMap(({ values }) => unreadBelow(values.get(...install.prefix), [], known, schema))
    .filter((unread) => unread.isRefused || !hasOtherUse(install, unread))
    .map((unread) => ({ ...unread, ...historyOf(install, unread.path) }));
}

export function historyOf({ chart }: Install, path: ValuePath): Omit<UnreadValue, keyof Unread> {
  if (!chart?.release) return { readBy: [], mayBeNew: false };
  const { component, version } = chart.release;
  const readBy = chartVersionsWithKey(component, path).filter((each) => each !== version);
  const comesIn = readBy.find((each) => !atLeast(version, each));
  const wasRemoved = readBy.length > 0 && comesIn === undefined;
  return { readBy, comesIn, mayBeNew: chart.mayBeNewer && !wasRemoved };
}

function unreadBelow(map: Field, above: ValuePath, known?: ChartValues, schema?: ValuesSchema): Unread[] {
  const entries = map.entries().items;
  if (entries.length === 0) return [];
  const allowed = schema?.demands.keys;
  const siblings = allowed ? new Set(allowed) : known?.keysUnder(above);
  if (typeof siblings !== "object" && !schema) return [];
  return entries.flatMap((field) => {
    if (field.name === undefined || field.isAbsent) return [];
    const path = [...above, field.name];
    return typeof siblings === "object" && !siblings.has(field.name)
      ? [{ field, path, siblings, isRefused: allowed !== undefined }]
      : unreadBelow(field, path, known, schema?.below(field.name));
  });
}

function hasOtherUse({ chart, prefix, stack }: Install, { field, path }: Unread): boolean {
  const dotted = path.join(".");
  // An umbrella chart's condition reads `enabled`, and `tpl` can read any value from within another.
  if (holdsAnchor(field) || (prefix.length > 0 && dotted === "enabled")) return true;
  if (field.keyPlace.file.text.includes(`.Values.${[...prefix, dotted].join(".")}`)) return true;
  if (field.keyPlace.file.text.includes(`.Values.${dotted}`)) return true;
  // An umbrella chart's own templates can read what it gives to a subchart.
  const umbrella = prefix.length > 0 ? dirname(field.keyPlace.file.path) : undefined;
  const own = umbrella === undefined ? [] : templatesIn(stack.root.files, join(umbrella, "templates")).items;
  if (own.some(({ text }) => text.includes(`.Values.${[...prefix, dotted].join(".")}`))) return true;
  if (chart?.directory === undefined) return false;
  // A copy of a chart may have been changed to read more.
  const word = new RegExp(`[."]${escapeRegExp(field.name ?? "")}(?!\\w)`);
  return templatesIn(stack.root.files, join(chart.directory, "templates")).items.some(({ text }) => word.test(text));
}

function holdsAnchor(field: Field): boolean {
  const origin = field.value?.origin;
  if (origin?.syntax === "yaml" && origin.node.anchor !== undefined) return origin.start > field.keyPlace.start;
  return (field.value?.kind === "list" ? field.items() : field.entries()).items.some(holdsAnchor);
}
