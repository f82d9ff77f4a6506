import { sketch } from "../../evaluate/text";
import type { Field } from "../../evaluate/field";
import type { Truth } from "../../evaluate/truth";
import { NODE_AGENTS, type NodeAgentFacts } from "../../facts/pods";
import type { Cluster } from "../clusters/clusters";
import { fargateProfilesOf } from "../clusters/fargate";
import { hostsWithoutMetadata } from "../installs/hosts";
import { installsOn } from "../installs/installs";
import { mountedTexts } from "../installs/readers/log-shippers";
import { hasAllValues } from "../installs/whole-values";
import { type PodSpec, podsOf } from "../kubernetes/workloads";
import type { Subject } from "../stack";
import { obstacleTo, type Tolerant, untoleratedTaintOf } from "./fit";
import { podSetsOn } from "./pod-sets";
import { type NodeSource, nodeSourcesOf } from "./sources";

/** A DaemonSet that is of use only on the nodes that it runs on. */
export interface NodeAgent extends Tolerant {
  readonly facts: NodeAgentFacts;
  /** The user has chosen its nodes. */
  readonly isTargeted: boolean;
  readonly hostNetwork: Field;
  /** Where it is written out. */
  readonly pod?: PodSpec;
}

export type AgentGap = { readonly agent: NodeAgent } & (
  | { readonly kind: "no nodes" | "no metadata" | "no mount" }
  /** `needed` runs only on nodes that the agent does not reach. */
  | { readonly kind: "taint"; readonly source: NodeSource; readonly taint: Field; readonly needed?: Subject }
);

export function agentGapsOf(cluster: Cluster): AgentGap[] {
  const agents = agentsOn(cluster);
  return agents.flatMap((agent) => {
    const hasTwin = agents.some((other) => other !== agent && other.facts.job === agent.facts.job);
    return withoutHost(agent, cluster) ?? (hasTwin || agent.isTargeted ? undefined : keptOff(agent, cluster)) ?? [];
  });
}

function withoutHost(agent: NodeAgent, cluster: Cluster): AgentGap | undefined {
  if (nodeSourcesOf(cluster).isEmpty && fargateProfilesOf(cluster).isEmpty === false)
    return { kind: "no nodes", agent };
  if (lacksMount(agent, cluster)) return { kind: "no mount", agent };
  const isCutOff =
    agent.facts.needsMetadata &&
    agent.hostNetwork.bool(false) === false &&
    hostsWithoutMetadata({ namespace: agent.namespace }, cluster)?.kind === "nodes";
  return isCutOff ? { kind: "no metadata", agent } : undefined;
}

function lacksMount({ pod, facts: { reads } }: NodeAgent, { stack }: Cluster): boolean {
  if (!pod || !reads || pod.at("nodeSelector").get("kubernetes.io/os").is("windows") !== false) return false;
  const wanted = `${reads.mountPath}/`;
  const overlaps = (mount: Field): Truth => {
    const path = pod.at("mountPath", mount).string()?.replace(/\/?$/, "/");
    return path === undefined ? undefined : path.startsWith(wanted) || wanted.startsWith(path);
  };
  return (
    pod.containers.every((container) => pod.at("volumeMounts", container).items().some(overlaps) === false) &&
    mountedTexts(stack, pod.workload).some((text) => reads.when.test(text))
  );
}

function keptOff(agent: NodeAgent, cluster: Cluster): AgentGap | undefined {
  const { device } = agent.facts;
  const sources = nodeSourcesOf(cluster);
  const gaps = sources.items.flatMap((source) => {
    const taint = untoleratedTaintOf(agent, source);
    const isServed =
      device === undefined ||
      (source.devices === "need a plugin" && source.types.every((type) => type.device === device));
    return taint && isServed ? { source, taint } : [];
  });
  if (gaps.length === 0) return undefined;
  const reached = sources.items.filter((source) => !gaps.some((gap) => gap.source === source));
  const stranded = (sources.isComplete ? podSetsOn(cluster) : [])
    .filter((pods) => !pods.install && !pods.isDns && reached.every((source) => obstacleTo(pods, source)))
    .flatMap((pods) =>
      gaps.filter(({ source }) => !obstacleTo(pods, source)).map((gap) => ({ ...gap, needed: pods.subject })),
    );
  const [gap] = [...stranded, ...gaps];
  return gap && { kind: "taint", agent, ...gap };
}

function agentsOn(cluster: Cluster): NodeAgent[] {
  const ofCharts = installsOn(cluster).items.flatMap((install): NodeAgent[] => {
    const { component, values, namespace, chart, via } = install;
    const facts = NODE_AGENTS.find(({ charts }) => charts.includes(component));
    const isRead =
      hasAllValues(install) || (via === "helm_release" && !!facts?.device && chart?.directory === undefined);
    if (!facts || !isRead || values.get("kind").string("DaemonSet") !== "DaemonSet") return [];
    const ownTolerations = values.get("tolerations");
    return [
      {
        ...placementIn((key) => values.get(key), facts),
        subject: install,
        install,
        namespace,
        tolerates: ownTolerations.isAbsent ? (facts.tolerates ?? []) : [],
      },
    ];
  });
  const written = podsOf(cluster.stack).flatMap((pod): NodeAgent[] => {
    const { workload, containers } = pod;
    if (workload.kind !== "DaemonSet" || workload.cluster !== cluster || !workload.namespace.value) return [];
    const images = containers.flatMap((container) => container.get("image").value ?? []).map((image) => sketch(image));
    const facts = NODE_AGENTS.find(({ image }) => images.some((each) => image.test(each)));
    return facts
      ? [
          {
            ...placementIn((key) => pod.at(key), facts),
            subject: workload,
            pod,
            namespace: workload.namespace.value,
            tolerates: [],
          },
        ]
      : [];
  });
  return [...ofCharts, ...written];
}

function placementIn(
  at: (key: string) => Field,
  facts: NodeAgentFacts,
): Omit<NodeAgent, "subject" | "namespace" | "tolerates"> {
  const selects =
    at("nodeSelector")
      .entries()
      .some(({ name }) => name !== "kubernetes.io/os") !== false;
  return {
    facts,
    path: [],
    ownTolerations: at("tolerations"),
    tolerations: at("tolerations").items(),
    // A plugin is sent to the nodes that have its device, which are the ones that it must reach.
    isTargeted: facts.device === undefined && (selects || !at("affinity").isAbsent),
    hostNetwork: at("hostNetwork"),
  };
}
