import { chartMistake } from "../../facts/chart-mistakes";
import { type ChartRelease, chartVersionsWithKey } from "../../facts/charts";
import { nearestName } from "../../facts/nearest";
import type { Json } from "../../facts/table";
import { atLeast } from "../../facts/version";
import { type Install, installsOf } from "../../model/installs/installs";
import { type UnreadValue, unreadValuesOf } from "../../model/installs/unread-values";
import { renameChartKey } from "../../model/installs/write";
import { defineRule, type Fault, type FixOffer } from "../rule";
import { controllerRelease } from "./examples";

const example = (key: string): string => `
    variable "controller_role_arn" {}
    ${controllerRelease([`{ name = "${key}", value = "9443" },`])}`;

export const unknownChartValue = defineRule({
  id: "unknown-chart-value",
  severity: "warning",
  summary: "A value is given to a chart that never reads it.",
  why: `Helm accepts any key, so a misspelt value, or one from another chart or version, does nothing and gives no error.
The rule knows the keys in \`values.yaml\` and in the templates of each version of the load balancer controller's chart
and of the kubernetes-sigs chart of external-dns. It is a warning when a near key exists, and otherwise info.`,
  exceptions: `The rule is silent below free-form maps such as \`podAnnotations\`, on keys that hold YAML anchors, on Bitnami's chart
and on mirrors, and on files that are not known to belong to the chart. Where the chart may be newer than the tables, a
key that no known version has is info at most. Suppress it for a value that a post-renderer or another tool reads.`,
  symptoms: [],
  examples: { bad: example("webhookPort"), good: example("webhookBindPort") },
  fixes: {
    "rename-key": {
      safety: "sometimes",
      description:
        "Renames the key where it is written. The value then starts to count, so it is safe only if it equals the default.",
    },
  },
  references: [
    "https://github.com/aws/eks-charts/tree/master/stable/aws-load-balancer-controller",
    "https://github.com/kubernetes-sigs/external-dns/tree/master/charts/external-dns",
  ],
  *check(deployment) {
    for (const install of installsOf(deployment)) {
      const release = install.chart?.release;
      if (release) yield* unreadValuesOf(install, release).flatMap((unread) => faultOf(install, release, unread) ?? []);
    }
  },
});

function faultOf(install: Install, release: ChartRelease, unread: UnreadValue): Fault<"rename-key"> | undefined {
  const { field, path, siblings } = unread;
  const { mayBeNewer, version } = install.chart ?? {};
  const readBy = chartVersionsWithKey(release.chart, path);
  const mistake = chartMistake(release.chart, path);
  const near = mistake ? mistake.meant : readBy.length === 0 ? nearestName(field.name ?? "", siblings) : undefined;
  const mayBeNew = mayBeNewer && (readBy.length === 0 || readBy.some((each) => !atLeast(release.version, each)));
  if (mayBeNew && version !== release.version && !mistake) return undefined;
  const isFree = near !== undefined && !install.values.get(...path.slice(0, -1), near).entry?.written;
  // The wrapper module itself used Bitnami's chart until 1.2.1, so such keys are mostly left over from then.
  const isMistaken = isFree || (mistake !== undefined && install.via !== "lablabs");
  const hint =
    mistake?.advice ?? (near !== undefined && isMistaken ? `did you mean "${near}"?` : whenRead(readBy, release));
  return {
    subject: install,
    at: field.keyPlace,
    severity: isMistaken && !mayBeNew ? "warning" : "info",
    message: `Chart ${release.chart} ${release.version} does not read "${path.join(".")}", so it has no effect${hint ? `: ${hint}` : ""}${hint?.endsWith("?") ? "" : "."}`,
    related: [{ at: install.place, message: "The chart is installed here." }],
    fixes: isFree ? [renaming(install, release, unread, near, mistake?.default)] : [],
  };
}

function whenRead(versions: readonly string[], { version }: ChartRelease): string | undefined {
  const next = versions.find((each) => atLeast(each, version));
  const last = versions.at(-1);
  return next ? `it came in ${next}` : last && `the last to read it was ${last}`;
}

function renaming(
  install: Install,
  release: ChartRelease,
  { field, path }: UnreadValue,
  name: string,
  usual?: Json,
): FixOffer<"rename-key"> {
  const target = [...path.slice(0, -1), name];
  const fallback = usual ?? release.defaultOf(target);
  const wanted = Array.isArray(fallback) ? "list" : fallback !== undefined ? "scalar" : release.keysUnder(target);
  const kind = field.value?.kind ?? "unknown";
  const given = kind === "list" || kind === "map" || kind === "unknown" ? kind : "scalar";
  const asList = wanted === "list" && given === "scalar";
  const fits =
    asList ||
    wanted === "free" ||
    given === (typeof wanted === "object" ? "map" : (wanted ?? "scalar")) ||
    (given === "unknown" && wanted !== "list");
  const value = given === "list" ? field.strings().items : field.string();
  return {
    id: "rename-key",
    title: `Rename to ${name}`,
    safe:
      fallback !== undefined &&
      JSON.stringify(value) === JSON.stringify(typeof fallback === "object" ? fallback : String(fallback)) &&
      field.items().isComplete,
    patch: fits ? renameChartKey(install, field, name, { asList }) : undefined,
  };
}
