import { parse } from "yaml";
import type { Json } from "../../server/common/json";
import { type ChartName, CHARTS } from "../../server/facts/charts/names";
import type { TableData } from "../../server/facts/table";
import { normalVersion } from "../../server/facts/version";
import { valueUses } from "./charts/template";
import { Checkout, type Files } from "./checkout";
import { buildTable, Snapshot } from "./history";
import { isList, isObject, stringsAt } from "./json";

export function chartTable(folder: string, chart: ChartName): TableData {
  const { repository, directory, tagPrefix } = CHARTS[chart];
  const checkout = new Checkout(folder, repository);
  const tags = checkout.releaseTags(tagPrefix);
  // Several tags may hold one version of the chart. The last of them counts.
  const versions = new Map<string, Files>();
  for (const tag of tags) {
    const found = checkout.files(tag, new RegExp(`^${directory}/(Chart\\.yaml$|values\\.yaml$|templates/)`));
    const files = new Map(Array.from(found, ([path, text]) => [path.slice(directory.length + 1), text]));
    const version = versionIn(files, "version");
    if (version !== undefined) versions.set(version, files);
  }
  return buildTable(
    [checkout.sourceOf(tags)],
    Array.from(versions, ([version, files]) => readChart(version, files)),
  );
}

function readYaml(files: Files, path: string): Json {
  return parse(files.get(path) ?? "", { version: "1.1", uniqueKeys: false }) as Json;
}

function versionIn(files: Files, field: string): string | undefined {
  return stringsAt(readYaml(files, "Chart.yaml"), field).map(normalVersion)[0];
}

function readChart(version: string, files: Files): Snapshot {
  const snapshot = new Snapshot(version);
  snapshot.add("chart", "appVersion", versionIn(files, "appVersion"));
  const { read, whole } = valueUses([...files].flatMap(([path, text]) => (path.startsWith("templates/") ? text : [])));
  const defaults = new Map(flatten(readYaml(files, "values.yaml"), ""));
  // Helm passes `global` to every chart.
  const paths = [...new Set([...defaults.keys(), ...read, "global"])];
  for (const path of paths) {
    const value = defaults.get(path);
    const isScalar = value !== undefined && value !== null && typeof value !== "object";
    const isEmptyMap = isObject(value) && Object.keys(value).length === 0;
    const isLeaf = !paths.some((other) => other.startsWith(`${path}.`));
    const isFree = path === "global" || whole.has(path) || isEmptyMap || (isLeaf && !isScalar);
    snapshot.add("keys", path, isScalar || isList(value) ? value : undefined);
    if (isFree) snapshot.add("free keys", path);
  }
  return snapshot;
}

function flatten(values: Json, prefix: string): [path: string, value: Json][] {
  if (!isObject(values)) return [];
  return Object.entries(values).flatMap(([key, value]) => [
    [prefix + key, value],
    ...flatten(value, `${prefix}${key}.`),
  ]);
}
