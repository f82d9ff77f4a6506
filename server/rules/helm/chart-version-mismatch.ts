import { chartRelease, chartVersionsOf } from "../../facts/charts";
import { componentFacts } from "../../facts/components";
import { atLeast, newestChartVersion } from "../../facts/version";
import { pinChart } from "../../fixes/installs/chart-shape";
import { chartLabel } from "../../model/charts/known-values";
import { pinPlaceOf } from "../../model/installs/chart";
import { unmetNeedsOf, unservedWebhookOf } from "../../model/installs/fit";
import { type Install, installsOf } from "../../model/installs/installs";
import { missingValuesOf } from "../../model/installs/missing-values";
import { roleSetting } from "../examples";
import { defineRule, type Fault } from "../rule";
import { releaseExample } from "./examples";

const example = (version: string): string =>
  releaseExample("https://kubernetes-sigs.github.io/external-dns/external-dns", version, {
    ...roleSetting(),
    "image.tag": '"v0.18.0"',
  });

export const chartVersionMismatch = defineRule({
  id: "chart-version-mismatch",
  severity: "warning",
  page: () => ({
    summary: "A chart's version does not fit the image, the values or the repository that it is given.",
    why: `A chart holds the cluster role and the names of settings for the program of its own time. A newer image may list a
      resource that the old role does not allow: cluster-autoscaler then stays ready and never scales. An image may also lack a webhook that the chart registers. Karpenter has
      moved the cluster's name twice, and stops at once when it gets that name where another version reads it. A chart
      that has moved to another repository has no later versions in the old one.`,
    exceptions: `The rule is silent when either version is unknown, when the chart makes no role or the files hold another
      that names the resource, and when a setting is passed under both names.`,
    symptoms: [
      {
        example: 'failed calling webhook "vingress.elbv2.k8s.aws": the server could not find the requested resource',
        pattern:
          /failed calling webhook \\?"\w+\.elbv2\.k8s\.aws.{0,60}the server could not find the requested resource/,
        cause: "usual",
      },
      {
        example: 'cannot list resource "volumeattachments" in API group "storage.k8s.io" at the cluster scope',
        pattern: /cannot list resource \\*"(?<resource>volumeattachments|endpointslices)\\*"/,
        cause: "usual",
      },
      {
        example: "panic: validating settings, missing field(s): aws.clusterName, aws.clusterName is required",
        pattern: /validating settings, missing field\(s\): (?:aws\.)?(?<setting>clusterName)/,
        cause: "usual",
      },
      { example: "missing field, cluster-name", pattern: /missing field, (?<setting>cluster-name)/, cause: "usual" },
    ],
    outsideTheFiles: "Compare the versions that `helm list` shows with the image that the pods run.",
    examples: { bad: example("1.15.2"), good: example("1.18.0") },
    references: [
      "https://github.com/kubernetes/autoscaler/issues/7663",
      "https://karpenter.sh/docs/upgrading/upgrade-guide/",
    ],
  }),
  fixes: {
    "raise-chart": { safety: "unsafe", description: "Pins the first chart that suits the image." },
  },
  *check(stack) {
    for (const install of installsOf(stack)) {
      if (!install.chart) continue;
      for (const fault of [...ofImage(install), ...ofWebhooks(install), ...ofValues(install), ...ofRepository(install)])
        yield { ...fault, subject: install, at: pinPlaceOf(install) };
    }
  },
});

type Mismatch = Omit<Fault<"raise-chart">, "subject" | "at">;

function ofImage(install: Install): Mismatch[] {
  const { component, chart, appVersion = "" } = install;
  const needs = unmetNeedsOf(install);
  return needs.map(({ chart: first, resource, effect, isUnconfirmed }) => {
    const enough = needs.reduce((latest, need) => (atLeast(latest, need.chart) ? latest : need.chart), first);
    const version = newestChartVersion(chartVersionsOf(component), `~${enough}`) ?? enough;
    return {
      severity: isUnconfirmed ? "info" : "warning",
      message: `${component} ${appVersion} lists ${resource}, which chart ${chart?.version ?? ""} does not allow, so ${effect}. Charts from ${first} on allow it.`,
      about: { resource: [resource] },
      fixes: () => [{ id: "raise-chart", title: `Use chart ${version}`, patch: pinChart(install, version) }],
    };
  });
}

function ofWebhooks(install: Install): Mismatch[] {
  const { component, chart, appVersion = "" } = install;
  const path = unservedWebhookOf(install);
  if (!path) return [];
  const version = chartVersionsOf(component).findLast(
    (each) => chartRelease(component, each)?.appVersion === appVersion,
  );
  return [
    {
      severity: "error",
      message: `Chart ${chart?.version ?? ""} of ${install.label} registers a webhook that ${component} ${appVersion} does not serve, so no ${path.kind} can be created.`,
      about: { resource: [], setting: [] },
      fixes: () =>
        version === undefined
          ? []
          : [{ id: "raise-chart", title: `Use chart ${version}`, patch: pinChart(install, version) }],
    },
  ];
}

function ofValues(install: Install): Mismatch[] {
  return missingValuesOf(install).flatMap(({ path, effect, givenAs }) =>
    givenAs
      ? {
          severity: "error",
          message: `${chartLabel(install)} reads "${path}", and ${install.label} gives it "${givenAs.path}", which is for other versions. ${effect}.`,
          about: { setting: ["clusterName", "cluster-name"] },
        }
      : [],
  );
}

function ofRepository({ chart, component }: Install): Mismatch[] {
  const last = componentFacts(component)?.chart?.formerHome?.last;
  if (!chart?.isAtFormerHome || chart.version === undefined || last === undefined || atLeast(last, chart.version))
    return [];
  const message = `Helm will not find chart ${chart.name} ${chart.version}: this repository ends at ${last}, and later versions are published in an OCI registry.`;
  return [{ severity: "error", message }];
}
