import type { Json } from "../common/json";
import { factsAt, type TableData, textOf } from "./table";
import table from "./tables/blueprints-charts.json";

/** A chart as one release of aws-ia/eks-blueprints-addons installs it. */
export interface BlueprintsChart {
  /** The variable that configures it, and the one that switches it on. */
  readonly variable: string;
  readonly flag: string;
  /** The default of `name`, `namespace`, `chart`, `chart_version` or `repository`. */
  defaultOf(key: string): string | undefined;
  /** What the module sets itself: a literal, `[key of the variable, default]`, or null where it computes the value. */
  readonly settings: ReadonlyMap<string, Json | undefined>;
  /** The module hands on an empty list where no `postrender` is given. */
  readonly listsPostrender: boolean;
  /** Missing where the module makes no role. */
  readonly role?: {
    /** The `set` names that get the role's ARN. */
    readonly annotations: readonly string[];
    /** A list of ARNs without which no role is made. */
    readonly needs?: string;
  };
}

const TABLE: TableData = table;
const byRelease = new Map<string, BlueprintsChart[]>();

export function blueprintsChartsOf(version: string): readonly BlueprintsChart[] {
  const charts =
    byRelease.get(version) ??
    Array.from(factsAt(TABLE, "charts", version), ([variable, flag]) => chartOf(version, variable, textOf(flag) ?? ""));
  byRelease.set(version, charts);
  return charts;
}

function chartOf(version: string, variable: string, flag: string): BlueprintsChart {
  const facts = factsAt(TABLE, variable, version);
  const annotations = facts.get("role annotations") as readonly string[] | undefined;
  return {
    variable,
    flag,
    defaultOf: (key) => textOf(facts.get(key)),
    settings: factsAt(TABLE, `set by ${variable}`, version),
    listsPostrender: facts.has("postrender is a list"),
    role: annotations && { annotations, needs: textOf(facts.get("role needs")) },
  };
}
