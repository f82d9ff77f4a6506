import { chartMistake } from "../../facts/chart-mistakes";
import type { ChartRelease } from "../../facts/charts";
import { renameChartKey } from "../../fixes/installs/values";
import { type Install, installsOf } from "../../model/installs/installs";
import { meantKeyOf } from "../../model/installs/meant-keys";
import { type UnreadValue, unreadValuesOf } from "../../model/installs/unread-values";
import { controllerExample, roleSetting } from "../examples";
import { defineRule, type Fault } from "../rule";

const example = (key: string): string => controllerExample({ ...roleSetting(), [key]: '"9443"' });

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
  *check(stack) {
    for (const install of installsOf(stack)) {
      const release = install.chart?.release;
      if (release) yield* unreadValuesOf(install).flatMap((unread) => faultOf(install, release, unread) ?? []);
    }
  },
});

function faultOf(install: Install, release: ChartRelease, unread: UnreadValue): Fault<"rename-key"> | undefined {
  const { field, path, mayBeNew } = unread;
  const mistake = chartMistake(release.chart, path);
  const isPinnedPastTables = install.chart?.version !== release.version;
  if (mayBeNew && isPinnedPastTables && !mistake) return undefined;
  const meant = meantKeyOf(install, release, unread);
  // The lablabs module itself used Bitnami's chart until 1.2.1, and its keys are mostly left over from then.
  const isMistaken = meant !== undefined || (mistake !== undefined && install.via !== "lablabs");
  const ending = meant ? `: did you mean "${meant.name}"?` : `${explanation(release, unread)}.`;
  return {
    subject: install,
    at: field.keyPlace,
    severity: isMistaken && !mayBeNew ? "warning" : "info",
    message: `Chart ${release.chart} ${release.version} does not read "${path.join(".")}", so it has no effect${ending}`,
    related: [{ at: install.place, message: "The chart is installed here." }],
    fixes: () =>
      meant && [
        {
          id: "rename-key",
          title: `Rename to ${meant.name}`,
          safe: meant.isDefault,
          patch: meant.fits ? renameChartKey(install, field, meant.name, { asList: meant.asList }) : undefined,
        },
      ],
  };
}

function explanation({ chart }: ChartRelease, { path, readBy, comesIn }: UnreadValue): string {
  const advice = chartMistake(chart, path)?.advice;
  const last = readBy.at(-1);
  if (advice) return `: ${advice}`;
  if (comesIn) return `: it came in ${comesIn}`;
  return last ? `: the last to read it was ${last}` : "";
}
