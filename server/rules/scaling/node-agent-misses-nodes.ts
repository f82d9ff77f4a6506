import { CRITICAL } from "../../facts/pods";
import { tolerate } from "../../fixes/installs/tolerations";
import { type Cluster, clustersOf } from "../../model/clusters/clusters";
import { neighbourWith } from "../../model/estate";
import { type AgentGap, agentGapsOf } from "../../model/room/agents";
import { eksExample } from "../examples";
import { defineRule, type Fault } from "../rule";

const tolerating = (key: string): string => `${eksExample(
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
      main = {}
      gpu = {
        ami_type       = "AL2023_x86_64_NVIDIA"
        instance_types = ["g6.xlarge"]
        taints         = { reserved = { key = "training", effect = "NO_SCHEDULE" } }
      }
    }`,
)}
  #- device-plugin.yaml
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: { name: nvidia-device-plugin, namespace: kube-system }
  spec:
    selector:
      matchLabels: { app: device-plugin }
    template:
      metadata:
        labels: { app: device-plugin }
      spec:
        tolerations:
          - { key: ${key}, operator: Exists }
        containers:
          - name: plugin
            image: nvcr.io/nvidia/k8s-device-plugin:v0.17.4
`;

export const nodeAgentMissesNodes = defineRule({
  id: "node-agent-misses-nodes",
  severity: "warning",
  page: () => ({
    summary:
      "A log shipper, the CloudWatch agent or a device plugin does not run, or cannot work, on the nodes that need it.",
    why: `A DaemonSet shows as healthy however few nodes it runs on. It keeps off nodes whose taint it does not tolerate, so their
      logs are lost or their GPUs are never offered. Fargate runs no DaemonSet at all. And the CloudWatch agent needs instance
      metadata, which a hop limit of 1 keeps from pods that are not on the host's network. An agent that is written out must
      mount the directories of the node that it reads.`,
    exceptions: `Silent on taints for a collector with a selector or an affinity, and where two agents do the same job. A taint is an
      info for a collector unless a workload in the files runs only behind it.`,
    symptoms: [
      {
        example: "0/2 nodes are available: 2 Insufficient nvidia.com/gpu",
        pattern: /Insufficient (?<lack>nvidia\.com\/gpu)/,
        cause: "possible",
      },
      { example: "E! ec2metadata is not available", pattern: /(?<lack>ec2metadata) is not available/, cause: "usual" },
      {
        example: "E! /rootfs/proc does not exist",
        pattern: /(?<lack>\/rootfs)\/proc does(?: not|n't) exist/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "Compare the `DESIRED` of `kubectl get daemonset` with the number of nodes.",
    examples: { bad: tolerating("nvidia.com/gpu"), good: tolerating("training") },
    references: ["https://kubernetes.io/docs/concepts/workloads/controllers/daemonset/#taints-and-tolerations"],
  }),
  fixes: {
    "add-toleration": { safety: "unsafe", description: "Lets the agent onto nodes that the taint reserved." },
  },

  check: (stack) =>
    clustersOf(stack).flatMap((cluster) => {
      const gaps = agentGapsOf(cluster);
      return gaps.length > 0 && neighbourWith(stack, cluster, () => true)
        ? []
        : gaps.flatMap((gap) => faultOf(gap, cluster) ?? []);
    }),
});

function faultOf(gap: AgentGap, cluster: Cluster): Fault<"add-toleration"> | undefined {
  const { agent } = gap;
  const { subject, facts } = agent;
  const at = subject.place;
  if (gap.kind === "no mount") {
    const path = facts.reads?.mountPath ?? "";
    const message = `${subject.label} is configured to read the node's files at ${path}, and mounts nothing there, so ${facts.effect}.`;
    return { subject, at, message, about: { lack: [path] } };
  }
  if (gap.kind !== "taint") {
    const message =
      gap.kind === "no nodes"
        ? `${subject.label} runs as a DaemonSet, and ${cluster.label} has only Fargate, which runs none, so ${facts.effect}.`
        : `${subject.label} needs instance metadata, which the nodes of ${cluster.label} keep from pods that are not on the host's network, so ${facts.effect}.`;
    return { subject, at, message, about: { lack: ["ec2metadata"] } };
  }
  const { source, taint, needed } = gap;
  const key = taint.get("key").string() ?? "";
  if (key === CRITICAL && !needed) return undefined;
  return {
    subject,
    at,
    severity: needed || facts.device ? "warning" : "info",
    message: `${subject.label} does not tolerate the taint ${key} of ${source.subject.label}, so there ${facts.effect}.`,
    related: [{ at: taint.place, message: "The taint." }, needed && { at: needed.place, message: "This runs there." }],
    about: { lack: [facts.device ?? "taint"] },
    fixes: () => [{ id: "add-toleration", title: `Tolerate ${key}`, patch: tolerate(agent, taint) }],
  };
}
