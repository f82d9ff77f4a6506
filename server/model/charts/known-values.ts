import { join } from "node:path/posix";
import { isJson, type Json } from "../../common/json";
import { memoised } from "../../common/memo";
import { judgedVersion } from "../../common/wording";
import { type FileSource, isUnreadable } from "../../evaluate/files";
import type { Value } from "../../evaluate/value";
import { JsonSchema, type ValuesSchema } from "../../facts/charts/schema";
import { ChartValues } from "../../facts/charts/values";
import type { SourceFile } from "../../syntax/source";
import type { Install } from "../installs/install";
import { cached, type Stack } from "../stack";
import { actionsOf } from "./actions";
import { templatesIn, yamlIn } from "./render";
import { valueFactsOf } from "./value-facts";
import { valueUses } from "./value-uses";

/** Argo CD, Flux and Helmfile each have a switch of this name. */
const SKIPS_SCHEMA = /(skip|disable)-?schema-?validation/i;

/** What the install's chart takes: by the tables, or by its own files where it lies among the user's. */
export function knownValuesOf({ chart, stack }: Install): ChartValues | undefined {
  return chart?.release ?? (chart?.directory === undefined ? undefined : localValuesIn(stack)(chart.directory));
}

/** The schema that Helm holds the values to. A copy of a known chart may have lost or changed its own. */
export function schemaOf({ chart, stack, place }: Install): ValuesSchema | undefined {
  const schema = chart?.directory === undefined ? chart?.release?.schema : schemaIn(stack.root.files, chart.directory);
  return schema && !SKIPS_SCHEMA.test(place.file.text) ? schema : undefined;
}

/** For the start of a message. */
export function chartLabel({ chart, component }: Install): string {
  return `Chart ${chart?.name ?? component}${chart?.release ? ` ${judgedVersion(chart.version ?? chart.release.version, chart.release.version)}` : ""}`;
}

const localValuesIn = cached((stack: Stack) => memoised((directory) => readValues(stack.root.files, directory)));

const actionsIn = cached((file: SourceFile) => actionsOf(file.text));

function readValues(files: FileSource, directory: string): ChartValues | undefined {
  const templates = templatesIn(files, join(directory, "templates"));
  const defaults = yamlIn(files, join(directory, "values.yaml"));
  if (!templates.isComplete || templates.items.length === 0 || defaults.kind !== "map") return undefined;
  const uses = valueUses(templates.items.map(actionsIn));
  // A library chart's templates may read any value, and as any type.
  if (uses.includesOthers) return undefined;
  const vendored = files.list(join(directory, "charts"));
  const free = [...(uses.whole.has("") ? [""] : []), ...(isUnreadable(vendored) ? [] : vendored.directories)];
  const metadata = plain(yamlIn(files, join(directory, "Chart.yaml")));
  return new ChartValues(valueFactsOf({ metadata, defaults: plain(defaults), uses, free }));
}

function schemaIn(files: FileSource, directory: string): ValuesSchema | undefined {
  const file = files.read(join(directory, "values.schema.json"));
  return isUnreadable(file) ? undefined : parsedSchema(file);
}

const parsedSchema = cached(({ text }: SourceFile) =>
  isJson(text) ? new JsonSchema(JSON.parse(text) as Json) : undefined,
);

/** What is unknown becomes null, of which nothing is concluded. */
function plain(value: Value): Json {
  if (value.kind === "list") return value.items.map(plain);
  if (value.kind === "map")
    return Object.fromEntries(Array.from(value.entries, ([key, { value }]) => [key, plain(value)]));
  return value.kind === "string" || value.kind === "number" || value.kind === "bool" ? value.value : null;
}
