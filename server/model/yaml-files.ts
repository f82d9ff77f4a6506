import { basename, dirname, join } from "node:path/posix";
import { type FileSource, isUnreadable } from "../evaluate/files";
import { componentsNamedIn } from "../facts/components";
import { PROGRAMS } from "../facts/programs";
import type { SourceFile } from "../syntax/source";

const KNOWN_CHARTS = /external[-_]?dns|(?:load[-_]?balancer|lb)[-_]?controller/i;
const FOR_EKS = /amazonaws\.com\/|alb\.ingress\.|aws-load-balancer-|bitnami\//;
const OWN_KEYS = new RegExp(`^(?:${PROGRAMS.flatMap(({ ownKeys }) => ownKeys).join("|")}):`, "m");

/** A cheap test of the text: is this YAML a manifest or a values file that could be judged? */
export function mayMatter(file: SourceFile, files: FileSource): boolean {
  if (isChartTemplate(file.path, files)) return false;
  return (
    isManifest(file) ||
    isChartValues(file, files) ||
    isValuesForEks(file) ||
    KNOWN_CHARTS.test(shortPath(file)) ||
    KNOWN_CHARTS.test(file.text) ||
    OWN_KEYS.test(file.text)
  );
}

/** Whether the file is surely meant to parse as it stands. One that only mentions a chart could be anything. */
export function isManifestOrValues(file: SourceFile, files: FileSource): boolean {
  return isManifest(file) || isChartValues(file, files) || /values/i.test(shortPath(file));
}

export function isManifest({ text }: SourceFile): boolean {
  return /^["']?apiVersion["']?\s*:/m.test(text) && /^["']?kind["']?\s*:/m.test(text);
}

export function isChartValues({ path }: SourceFile, files: FileSource): boolean {
  return /values/i.test(basename(path)) && isChart(dirname(path), files);
}

/** Values of whatever chart, which hold something that can be judged without knowing the chart. */
export function isValuesForEks({ path, text }: SourceFile): boolean {
  return /values/i.test(basename(path)) && FOR_EKS.test(text);
}

function isChartTemplate(path: string, files: FileSource): boolean {
  return [...path.matchAll(/\/templates(?=\/)/g)].some(({ index }) => isChart(path.slice(0, index), files));
}

function isChart(directory: string, files: FileSource): boolean {
  return !isUnreadable(files.read(join(directory, "Chart.yaml")));
}

/** The name and its folder: where the repository is checked out must not count. */
export function shortPath({ path }: SourceFile): string {
  return join(basename(dirname(path)), basename(path));
}

/** The components that the file's name names, or else its folder's. */
export function namedComponents(file: SourceFile): string[] {
  const byName = componentsNamedIn(basename(file.path));
  return byName.length > 0 ? byName : componentsNamedIn(shortPath(file));
}
