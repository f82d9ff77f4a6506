import type { Json } from "../common/json";
import type { ChartName } from "./charts/names";
import { type Facts, factsAt, namesAt, releasesWith, type TableData } from "./table";
import controller from "./tables/chart-aws-load-balancer-controller.json";
import externalDns from "./tables/chart-external-dns.json";
import { normalVersion } from "./version";

export { chartNames, type ChartName } from "./charts/names";

const tables: Readonly<Record<ChartName, TableData>> = {
  "aws-load-balancer-controller": controller,
  "external-dns": externalDns,
};

/** The keys from the top of the values down to one value. */
export type ValuePath = readonly string[];

/** The values that one version of a chart understands: those of its values.yaml, and those that its templates read. */
export class ChartRelease {
  /** The version of the program that it runs, with no leading `v`. */
  readonly appVersion: string;
  private readonly keys: Facts;
  private readonly freeKeys: ReadonlySet<string>;

  constructor(
    readonly chart: ChartName,
    readonly version: string,
  ) {
    this.appVersion = factsAt(tables[chart], "chart", version).get("appVersion") as string;
    this.keys = factsAt(tables[chart], "keys", version);
    this.freeKeys = namesAt(tables[chart], "free keys", version);
  }

  /** "free" where any key goes. Undefined for a scalar, and for a path that the chart does not have. */
  keysUnder(path: ValuePath): ReadonlySet<string> | "free" | undefined {
    if (path.some((_, index) => this.freeKeys.has(nameOf(path.slice(0, index + 1))))) return "free";
    const prefix = path.length === 0 ? "" : `${nameOf(path)}.`;
    const below = [...this.keys.keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    return below.length === 0 ? undefined : new Set(below.filter((key) => !key.includes(".")).sort());
  }

  /** The scalar or the list that values.yaml gives. Undefined where it gives null, a map or nothing. */
  defaultOf(path: ValuePath): Json | undefined {
    return this.keys.get(nameOf(path));
  }
}

/** In ascending order. */
export function chartVersionsOf(chart: ChartName): readonly string[] {
  return tables[chart].releases;
}

const releases = new Map<string, ChartRelease>();

/** Undefined for a version that is not one of `chartVersionsOf(chart)`. */
export function chartRelease(chart: ChartName, version: string): ChartRelease | undefined {
  const normal = normalVersion(version) ?? version;
  const key = `${chart} ${normal}`;
  if (!releases.has(key) && chartVersionsOf(chart).includes(normal)) releases.set(key, new ChartRelease(chart, normal));
  return releases.get(key);
}

/** The versions that name this very key, in ascending order. */
export function chartVersionsWithKey(chart: ChartName, path: ValuePath): readonly string[] {
  return releasesWith(tables[chart], "keys", nameOf(path));
}

/** A dot within a key is escaped, so that the key "image.tag" is not taken for `tag` under `image`. */
function nameOf(path: ValuePath): string {
  return path.map((key) => key.replaceAll(".", "\\.")).join(".");
}
