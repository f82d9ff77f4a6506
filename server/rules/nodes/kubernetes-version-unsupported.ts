import type { Field } from "../../evaluate/field";
import { CALENDAR_DATE, kubernetesRelease, oldestSupported, supportOf } from "../../facts/calendar";
import { type Addon, addonsOf } from "../../model/clusters/addons";
import { clustersOf } from "../../model/clusters/clusters";
import { allNodeGroupsOf } from "../../model/clusters/node-groups";
import { isSkewedProxy, kubernetesVersionIn, mangledVersionIn, ownVersionOf } from "../../model/clusters/versions";
import { unpinAddon } from "../../model/clusters/write-addons";
import type { Subject } from "../../model/deployment";
import { assign, rewrite, together } from "../../model/write";
import { eksExample } from "../examples";
import { defineRule, type Fault, type FixOffer } from "../rule";

export const kubernetesVersionUnsupported = defineRule({
  id: "kubernetes-version-unsupported",
  severity: "error",
  summary: "A cluster or a managed node group asks for a Kubernetes version that EKS no longer offers.",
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
    for (const cluster of clustersOf(deployment))
      yield* judge(cluster, cluster.version, today, addonsOf(cluster).items);
    for (const nodes of allNodeGroupsOf(deployment).filter(({ isManaged }) => isManaged)) {
      const own = ownVersionOf(nodes);
      if (own.value?.origin === nodes.cluster?.version.value?.origin) continue;
      yield* judge(nodes, own, today, []).filter(({ severity }) => severity !== "info");
    }
  },
});

type Bump = "bump-kubernetes-version";

function judge(subject: Subject, field: Field, today: string, addons: readonly Addon[]): Fault<Bump>[] {
  const version = kubernetesVersionIn(field);
  const support = version && supportOf(version, today);
  if (!version || !support || support === "standard") return [];
  const where = { subject, at: field.place, related: [{ at: field.keyPlace, message: "It is asked for here." }] };
  const ends = kubernetesRelease(version)?.extendedEnds;
  if (support === "extended") {
    const message = `Kubernetes ${version} is in extended support, which costs more and ends on ${ends ?? ""}.`;
    return [{ ...where, severity: "info", about: { version: [] }, message }];
  }
  const meant = mangledVersionIn(field);
  const target = meant && supportOf(meant, today) !== "ended" ? meant : oldestSupported(today);
  const cause = meant
    ? `The number ${meant} reaches EKS as version "${version}"`
    : `EKS ${ends ? `ended support for Kubernetes ${version} on ${ends}` : `no longer offers Kubernetes ${version}`}`;
  const message = `${cause}, so creating ${subject.label} will fail.`;
  return [
    { ...where, message, about: { version: [version] }, fixes: () => (target ? [moveTo(target, field, addons)] : []) },
  ];
}

function moveTo(version: string, field: Field, addons: readonly Addon[]): FixOffer<Bump> {
  const skewed = addons.filter((addon) => isSkewedProxy(addon, version));
  return {
    id: "bump-kubernetes-version",
    title: `Use Kubernetes ${version}${skewed.length > 0 ? ", and unpin kube-proxy" : ""}`,
    patch: together(rewrite(field, version) ?? assign(field, version), ...skewed.map(unpinAddon)),
  };
}
