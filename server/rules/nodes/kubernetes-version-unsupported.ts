import { CALENDAR_DATE, kubernetesRelease, oldestSupported, supportOf } from "../../facts/calendar";
import { addonsOf } from "../../model/clusters/addons";
import { type Cluster, clustersOf } from "../../model/clusters/clusters";
import { isSkewedProxy, kubernetesVersionIn, mangledVersionIn } from "../../model/clusters/versions";
import { assign, remove, rewrite, together } from "../../model/write";
import { eksExample } from "../examples";
import { defineRule, type FixOffer } from "../rule";

export const kubernetesVersionUnsupported = defineRule({
  id: "kubernetes-version-unsupported",
  severity: "error",
  summary: "The cluster asks for a Kubernetes version that EKS no longer offers.",
  why: `EKS creates no cluster on a version whose extended support has ended, and moves a running one to the oldest that it
    still supports. A version in extended support costs more, and gives an info. A bare \`1.30\` is a number, which reaches
    EKS as "1.3". The calendar was read on ${CALENDAR_DATE}.`,
  exceptions: "Silent when no version is given, and for a version that is newer than the calendar.",
  symptoms: [
    {
      example: "InvalidParameterException: unsupported Kubernetes version 1.27",
      pattern: /unsupported Kubernetes version(?: (?<version>1\.\d+))?/i,
      cause: "sole",
    },
  ],
  outsideTheFiles: "Compare the version with `aws eks describe-cluster-versions`. It may be too new for the region.",
  examples: {
    bad: eksExample(21, '\n    kubernetes_version = "1.27"'),
    good: eksExample(21, '\n    kubernetes_version = "1.36"'),
  },
  fixes: {
    "bump-kubernetes-version": {
      safety: "unsafe",
      description: `Writes the oldest version that is still supported, and frees a kube-proxy pin that cannot run on it. A running
        cluster can move only one minor version at a time.`,
    },
  },
  references: ["https://docs.aws.amazon.com/eks/latest/userguide/kubernetes-versions.html"],
  *check(deployment) {
    const { today } = deployment;
    for (const cluster of clustersOf(deployment)) {
      const version = kubernetesVersionIn(cluster.version);
      const support = version && supportOf(version, today);
      if (!version || !support || support === "standard") continue;
      const where = {
        subject: cluster,
        at: cluster.version.place,
        related: [{ at: cluster.version.keyPlace, message: "The cluster takes it here." }],
      };
      const ends = kubernetesRelease(version)?.extendedEnds;
      if (support === "extended") {
        yield {
          ...where,
          severity: "info",
          about: { version: [] },
          message: `Kubernetes ${version} is in extended support, which costs more and ends on ${ends ?? ""}.`,
        };
        continue;
      }
      const meant = mangledVersionIn(cluster.version);
      const target = meant && supportOf(meant, today) !== "ended" ? meant : oldestSupported(today);
      const cause = meant
        ? `The number ${meant} reaches EKS as version "${version}"`
        : `EKS ${ends ? `ended support for Kubernetes ${version} on ${ends}` : `no longer offers Kubernetes ${version}`}`;
      yield {
        ...where,
        message: `${cause}, so creating ${cluster.label} will fail.`,
        about: { version: [version] },
        fixes: target ? [moveTo(target, cluster)] : [],
      };
    }
  },
});

function moveTo(version: string, cluster: Cluster): FixOffer<"bump-kubernetes-version"> {
  const pins = addonsOf(cluster)
    .items.filter((addon) => isSkewedProxy(addon, version))
    .map((addon) => addon.setting("addon_version"));
  return {
    id: "bump-kubernetes-version",
    title: `Use Kubernetes ${version}${pins.length > 0 ? ", and unpin kube-proxy" : ""}`,
    patch: together(rewrite(cluster.version, version) ?? assign(cluster.version, version), ...pins.map(remove)),
  };
}
