import type { Json } from "../common/json";
import type { ChartName } from "./charts";

/** A key that people often give a chart, and that it has never read. */
export interface ChartMistake {
  /** The key that was meant, beside it. */
  readonly meant?: string;
  /** That key's default, where it is in a template and not in `values.yaml`. */
  readonly default?: Json;
  /** What to do where no key corresponds. */
  readonly advice?: string;
}

/** Sources: each chart's `templates/deployment.yaml`, and the `values.yaml` of Bitnami's external-dns chart. */
const MISTAKES: Readonly<Record<ChartName, ReadonlyMap<string, ChartMistake>>> = {
  "aws-load-balancer-controller": new Map([
    ["webhookPort", { meant: "webhookBindPort", default: 9443 }],
    ["serviceAccount.annotation", { meant: "annotations" }],
    ["replicas", { meant: "replicaCount" }],
    ["awsVpcID", { meant: "vpcId" }],
    ["awsRegion", { meant: "region" }],
  ]),
  "external-dns": new Map([
    ["domainFilter", { meant: "domainFilters" }],
    ["serviceAccount.annotation", { meant: "annotations" }],
    ["aws", { advice: "it belongs to Bitnami's chart, whereas this one takes env and extraArgs" }],
  ]),
};

export function chartMistake(chart: ChartName, path: readonly string[]): ChartMistake | undefined {
  return MISTAKES[chart].get(path.join("."));
}
