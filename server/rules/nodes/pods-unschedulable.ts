import { distinctBy } from "../../common/collections";
import { counted, listOf } from "../../common/wording";
import { tolerate } from "../../fixes/installs/tolerations";
import { setChartValue } from "../../fixes/installs/values";
import { correct } from "../../fixes/write";
import { type Cluster, clustersOf } from "../../model/clusters/clusters";
import { instanceTypesOf } from "../../model/clusters/images";
import { requirementText } from "../../model/karpenter/requirements";
import type { Crowding } from "../../model/room/crowding";
import { fargateRefusalsOf } from "../../model/room/fargate";
import type { Obstacle } from "../../model/room/fit";
import type { PodSet } from "../../model/room/pod-sets";
import { MEBIBYTE } from "../../model/room/quantities";
import { type Shortage, shortagesOf } from "../../model/room/shortages";
import { eksExample } from "../examples";
import { defineRule, type Fault } from "../rule";

type FixId = "add-toleration" | "lower-replicas";

const tainted = (key: string): string =>
  eksExample(
    21,
    `
    kubernetes_version     = "1.35"
    endpoint_public_access = true

    addons = {
      coredns    = {}
      kube-proxy = {}
      vpc-cni    = { before_compute = true }
    }

    eks_managed_node_groups = {
      main = {
        taints = { reserved = { key = "${key}", effect = "NO_SCHEDULE" } }
      }
    }`,
  );

export const podsUnschedulable = defineRule({
  id: "pods-unschedulable",
  severity: "warning",
  page: () => ({
    summary: "A controller, an add-on or a workload has no node to run on.",
    why: `Its pods stay Pending, and Terraform waits for the release or the add-on until it times out. Every node group, and every
      pool of Karpenter or Auto Mode, has a taint that they do not tolerate, lacks a label that they ask for, or has no instance
      or disk that is large enough, or no node and no autoscaler. Or no Fargate profile selects their namespace, Fargate refuses one of their settings, no device plugin offers their GPU, each replica needs
      a node of its own, or the nodes together are too small. Jobs count, and any section of a chart with a
      \`nodeSelector\` or \`resources\`. Each known chart's default tolerations count, and so does the CoreDNS
      that EKS starts unasked.`,
    exceptions: `Silent unless all of the cluster's compute is in the files, and where a self-managed group or a Fargate profile may
      take the pods. A taint that a daemon removes at startup does not count. Each folder of loose manifests is added up alone.
      Suppress it if you label or scale nodes by hand.`,
    symptoms: [
      {
        example: "0/2 nodes are available: 2 node(s) had untolerated taint {CriticalAddonsOnly: true}",
        pattern: /node\(s\) had (untolerated )?(?<lack>taint)/,
        cause: "usual",
      },
      {
        example: "0/2 nodes are available: 2 node(s) didn't match Pod's node affinity/selector",
        pattern: /node\(s\) didn't match Pod's node affinity\/(?<lack>selector)/,
        cause: "usual",
      },
      {
        example: "0/1 nodes are available: 1 node(s) didn't match pod topology spread constraints",
        pattern: /node\(s\) didn't match (?<lack>pod) (topology spread constraints|anti-affinity rules)/,
        cause: "usual",
      },
      { example: "0/2 nodes are available: 2 Too many pods", pattern: /\b(?<lack>Too many) pods/, cause: "usual" },
      {
        example: "0/2 nodes are available: 2 Insufficient memory",
        pattern: /\d Insufficient (?<lack>cpu|memory|ephemeral-storage|[\w.]+\/\w+)/,
        cause: "usual",
      },
      {
        example:
          'incompatible with nodepool "general", incompatible requirements, label "tier" does not have known values',
        pattern: /incompatible requirements, (label|key)|did not tolerate (taint )?\S+=/,
        cause: "usual",
      },
      {
        example: "Pod not supported on Fargate: fields not supported: HostNetwork",
        pattern: /Pod not supported on (?<lack>Fargate)/,
        cause: "usual",
      },
      {
        example: "no nodes available to schedule pods",
        pattern: /no nodes available to schedule pods/,
        cause: "usual",
      },
      {
        example:
          "InsufficientNumberOfReplicas: The add-on is unhealthy because it doesn't have the desired number of replicas",
        pattern: /InsufficientNumberOfReplicas|waiting for EKS Add-On .{0,200}DEGRADED/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "Compare `kubectl describe pod` with the taints, labels and free room in `kubectl describe nodes`.",
    examples: { bad: tainted("dedicated"), good: tainted("CriticalAddonsOnly") },
    references: ["https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/"],
  }),
  fixes: {
    "add-toleration": { safety: "unsafe", description: "Lets the pods onto nodes that the taint reserved." },
    "lower-replicas": {
      safety: "unsafe",
      description: "Runs as many replicas as there are nodes, with less to spare.",
    },
  },

  check: (stack) =>
    clustersOf(stack).flatMap((cluster) => [
      ...shortagesOf(cluster).map((each) => faultOf(each, cluster)),
      ...fargateRefusalsOf(cluster).map(({ pod: { workload }, field }) => ({
        subject: workload,
        at: field.keyPlace,
        message: `The pods of ${workload.label} will stay Pending, as a profile sends them to Fargate, which does not allow ${field.name ?? ""}.`,
        about: { lack: ["Fargate"] },
      })),
    ]),
});

function faultOf(shortage: Shortage, cluster: Cluster): Fault<FixId> {
  const { pods } = shortage;
  const { subject, install, path } = pods;
  if (shortage.kind === "no node") return withoutNode(pods, shortage.obstacles, cluster);
  if (shortage.kind === "small nodes") return crowded(shortage, cluster);
  if (shortage.kind === "no plugin") {
    const { name, field } = shortage.request;
    return {
      subject,
      at: field.keyPlace,
      message: `The pods of ${subject.label} will stay Pending, as nothing installs the device plugin that offers ${name}.`,
      about: { lack: [name] },
    };
  }
  const { nodes, replicas } = shortage;
  return {
    subject,
    at: pods.spreadReplicas?.entry ? pods.spreadReplicas.place : subject.place,
    message: `Each of the ${replicas} replicas of ${subject.label} needs a node of its own, and ${cluster.label} starts ${counted(nodes, "node")} for them, so the rest will stay Pending.`,
    about: { lack: ["pod"] },
    fixes: () => [
      {
        id: "lower-replicas",
        title: `Run ${counted(nodes, "replica")}`,
        patch: install
          ? setChartValue(install, [...path, "replicas"], nodes)
          : pods.spreadReplicas && correct(pods.spreadReplicas, nodes),
      },
    ],
  };
}

function crowded(crowding: Crowding, cluster: Cluster): Fault<FixId> {
  const { pods, group, resource, available, needed, lacksAutoscaler } = crowding;
  const cause = lacksAutoscaler ? " No autoscaler is installed, so the groups do not grow to their maximum size." : "";
  const inUnits = (amount: number): number =>
    Math.round(resource === "memory" ? amount / MEBIBYTE : amount * 10) / (resource === "memory" ? 1 : 10);
  const unit = { pods: "pods beside their daemons", cpu: "CPUs", memory: "MiB of memory" }[resource];
  const outcome = pods.isDns
    ? "which CoreDNS fills, so every other pod will stay Pending"
    : `and its workloads need at least ${inUnits(needed)}, so some will stay Pending`;
  return {
    subject: group,
    at: instanceTypesOf(group).items[0]?.place ?? group.place,
    message: `The nodes of ${cluster.label} have room for ${inUnits(available)} ${unit}, ${outcome}.${cause}`,
    related: [{ at: pods.subject.place, message: "The largest of the workloads." }],
    about: { lack: [resource === "pods" ? "Too many" : resource] },
  };
}

function withoutNode(pods: PodSet, obstacles: readonly Obstacle[], cluster: Cluster): Fault<FixId> {
  const { subject, path, isDns } = pods;
  const kind = subject === cluster ? ["CoreDNS"] : path;
  const pending = `The ${[...kind, "pods"].join(" ")} of ${subject.label} will stay Pending`;
  const reasons = distinctBy(obstacles.map(describe), (reason) => reason);
  const own = obstacles.find(({ kind, field }) => kind !== "taint" && kind !== "empty" && field.value?.origin);
  const sources = obstacles.every(({ source }) => source.nodes) ? "node group" : "node group and pool";
  const taint = obstacles.find(({ kind }) => kind === "taint")?.field;
  return {
    // The fault is the same whether or not CoreDNS is listed as an add-on.
    subject: isDns && subject.declaration === cluster.declaration ? cluster : subject,
    at: (own && (own.field.entry ? own.field.keyPlace : own.field.place)) ?? subject.place,
    message:
      reasons.length > 0
        ? `${pending}, as every ${sources} of ${cluster.label} ${listOf(reasons, "or")}.`
        : `${pending}, as ${cluster.label} has no node group${cluster.isAutoMode ? " or pool" : ""}, and no Fargate profile for their namespace.`,
    related: obstacles.map((each) => ({ at: each.source.subject.place, message: `This ${describe(each)}.` })),
    // Each Fargate node has a taint, which is what the scheduler names where there are no others.
    about: {
      lack:
        obstacles.length > 0 ? obstacles.map((each) => ("request" in each ? each.request.name : each.kind)) : ["taint"],
    },
    fixes: () =>
      taint && [
        {
          id: "add-toleration",
          title: `Tolerate ${taint.get("key").string() ?? ""}`,
          patch: tolerate(pods, taint),
        },
      ],
  };
}

function describe(obstacle: Obstacle): string {
  switch (obstacle.kind) {
    case "taint":
      return `has the untolerated taint ${obstacle.field.get("key").string() ?? ""}`;
    case "selector":
      return `lacks the label ${requirementText(obstacle.requirement)}`;
    case "size":
      return `has no instance type with the ${obstacle.request.name} that a pod requests`;
    case "disk":
      return "has too small a disk for the ephemeral-storage that a pod requests";
    case "limit":
      return `has a limit below the ${obstacle.request.name} that a pod requests`;
    case "empty":
      return "has no node and nothing to scale it up";
    case "driver":
      return `runs an image with no driver for ${obstacle.request.name}`;
  }
}
