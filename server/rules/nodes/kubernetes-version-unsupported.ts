import { listOf } from "../../common/wording";
import type { Field } from "../../evaluate/field";
import { CALENDAR_DATE, kubernetesRelease, minorOf, oldestSupported, supportOf } from "../../facts/calendar";
import { waysToMoveCluster, waysToMoveNodes } from "../../fixes/bump/cluster";
import type { Move, Step } from "../../fixes/bump/step";
import { correct, together } from "../../fixes/write";
import { type Cluster, clustersOf } from "../../model/clusters/clusters";
import { allNodeGroupsOf, type NodeGroup } from "../../model/clusters/node-groups";
import { settingsOf } from "../../model/clusters/settings";
import { kubernetesVersionIn, mangledVersionIn, ownVersionOf } from "../../model/clusters/versions";
import type { Subject } from "../../model/stack";
import { eksExample } from "../examples";
import { defineRule, type Fault, type FixOffer } from "../rule";

export const kubernetesVersionUnsupported = defineRule({
  id: "kubernetes-version-unsupported",
  severity: "error",
  page: () => ({
    summary: "A cluster or a managed node group asks for a Kubernetes version that EKS no longer offers.",
    why: `EKS creates no cluster on a version whose extended support has ended, and moves a running one to the oldest that it
      still supports. A version in extended support costs more, and gives an info. With the upgrade policy
      \`STANDARD\` it cannot be chosen at all. A bare \`1.30\` is a number, which reaches
      EKS as "1.3". The calendar was read on ${CALENDAR_DATE}.`,
    exceptions: "Silent when no version is given, and for a version that is newer than the calendar.",
    symptoms: [
      {
        example: "InvalidParameterException: unsupported Kubernetes version 1.27",
        pattern: /unsupported Kubernetes version(?: (?<version>1\.\d+))?/i,
        cause: "sole",
      },
      {
        example: "InvalidParameterException: Requested AMI for this version 1.29 is not supported",
        pattern: /Requested AMI for this version (?<version>1\.\d+) is not supported/i,
        cause: "usual",
      },
    ],
    outsideTheFiles: "Compare the version with `aws eks describe-cluster-versions`. It may be too new for the region.",
    examples: {
      bad: eksExample(21, '\n    kubernetes_version = "1.27"'),
      good: eksExample(21, '\n    kubernetes_version = "1.36"'),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/kubernetes-versions.html"],
  }),
  fixes: {
    "bump-kubernetes-version": {
      safety: "unsafe",
      description: `Writes the oldest version that is still supported, which past the calendar's end is an estimate. Node groups
        and look-ups of images go along, AMI releases and add-on versions that are too old are unpinned, and from 1.33
        Amazon Linux 2 gives way to AL2023. The title lists all of it. A running cluster moves one minor version at a
        time, so apply each version between in turn.`,
    },
    "allow-extended-support": {
      safety: "unsafe",
      description: "Sets the upgrade policy to `EXTENDED`, for which EKS charges more.",
    },
  },
  *check(stack) {
    for (const cluster of clustersOf(stack)) yield* judgeCluster(cluster);
    for (const nodes of allNodeGroupsOf(stack)) if (nodes.isManaged) yield* judgeNodes(nodes);
  },
});

type FixId = "bump-kubernetes-version" | "allow-extended-support";

function judgeCluster(cluster: Cluster): Fault<FixId>[] {
  const { today } = cluster.stack;
  const version = kubernetesVersionIn(cluster.version);
  const support = version && supportOf(version, today);
  if (!version || !support || support === "standard") return [];
  const policy = settingsOf(cluster).supportType;
  const wanted = policy.is("STANDARD") ? "standard" : "extended";
  const bumps = (): FixOffer<FixId>[] => {
    const move = moveFrom(cluster.version, version, oldestSupported(today, wanted));
    return waysToMoveCluster(cluster, move).map((steps) => offer(move, steps));
  };
  if (support === "ended") return [{ ...ended(cluster, cluster.version, version), fixes: bumps }];
  const { standardEnds = "", extendedEnds = "" } = kubernetesRelease(version) ?? {};
  const where = { ...askedFor(cluster, cluster.version), about: { version: [] } };
  if (wanted === "extended") {
    const message = `${cluster.label} runs Kubernetes ${version} in extended support, which costs more and ends on ${extendedEnds}.`;
    return [{ ...where, severity: "info", message }];
  }
  return [
    {
      ...where,
      message: `Standard support for Kubernetes ${version} ended on ${standardEnds} and the upgrade policy is STANDARD, so EKS will not create ${cluster.label} on it, and upgrades one that runs.`,
      related: [...where.related, { at: policy.place, message: "The upgrade policy." }],
      about: { version: [version] },
      fixes: () => [
        ...bumps(),
        { id: "allow-extended-support", title: "Allow extended support", patch: correct(policy, "EXTENDED") },
      ],
    },
  ];
}

function judgeNodes(nodes: NodeGroup): Fault<FixId>[] {
  const { cluster, stack } = nodes;
  const own = ownVersionOf(nodes);
  const version = kubernetesVersionIn(own);
  const isOwn = own.value?.origin !== cluster?.version.value?.origin;
  if (!version || !isOwn || supportOf(version, stack.today) !== "ended") return [];
  const fixes = (): readonly FixOffer<FixId>[] | undefined => {
    // Nodes may not be ahead of their cluster, so one that must move too takes them along.
    const ofCluster = cluster && judgeCluster(cluster).find((fault) => fault.fixes);
    if (ofCluster) return ofCluster.fixes?.()?.filter(({ id }) => id === "bump-kubernetes-version");
    const move = moveFrom(own, version, kubernetesVersionIn(cluster?.version) ?? oldestSupported(stack.today));
    return waysToMoveNodes([nodes], move).map((steps) => offer(move, steps));
  };
  return [{ ...ended(nodes, own, version), fixes }];
}

function askedFor(subject: Subject, field: Field): Required<Pick<Fault, "subject" | "at" | "related">> {
  return { subject, at: field.place, related: [{ at: field.keyPlace, message: "It is asked for here." }] };
}

function ended(subject: Subject, field: Field, version: string): Fault<never> {
  const ends = kubernetesRelease(version)?.extendedEnds;
  const meant = mangledVersionIn(field);
  const cause = meant
    ? `The number ${meant} reaches EKS as version "${version}"`
    : `EKS ${ends ? `ended support for Kubernetes ${version} on ${ends}` : `no longer offers Kubernetes ${version}`}`;
  const message = `${cause}, so creating ${subject.label} will fail.`;
  return { ...askedFor(subject, field), message, about: { version: [version] } };
}

/** A number that lost its zero only needs quotes, if the version that it meant is recent enough. */
function moveFrom(version: Field, received: string, oldest: string): Move {
  const from = mangledVersionIn(version) ?? received;
  return { version, from, to: minorOf(from) > minorOf(oldest) ? from : oldest };
}

function offer({ from, to }: Move, steps: readonly Step[]): FixOffer<FixId> {
  const words = [...new Set(steps.flatMap((step) => step.words ?? []))];
  const cautions = [
    ...(minorOf(to) - minorOf(from) > 1 ? ["a running cluster moves one minor version at a time"] : []),
    ...(from !== to && !kubernetesRelease(to) ? ["check that EKS offers it"] : []),
  ];
  return {
    id: "bump-kubernetes-version",
    title: `${[`Use Kubernetes ${to}`, ...words].join(", ")}${cautions.length > 0 ? ` (${listOf(cautions)})` : ""}`,
    patch: together(...steps.map(({ patch }) => patch)),
  };
}
