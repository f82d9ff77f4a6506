import { fromJson, stringValue, unknown } from "../../evaluate/build";
import { Field } from "../../evaluate/field";
import { PartialList } from "../../evaluate/truth";
import type { Value } from "../../evaluate/value";
import { componentFacts } from "../../facts/components";
import { CRITICAL, OPTIONAL_PODS, type Pods } from "../../facts/pods";
import { atLeast } from "../../facts/version";
import type { Cluster } from "../clusters/clusters";
import { startsWithCni } from "../clusters/cni";
import type { Install } from "../installs/install";
import { installsOf, installsOn } from "../installs/installs";
import { sectionsOf } from "../installs/sections";
import { hasAllValues } from "../installs/whole-values";
import { accepts, labelsIn, type Requirement, requirementsIn } from "../karpenter/requirements";
import type { KubernetesObject } from "../kubernetes/objects";
import { type PodSpec, podsOf } from "../kubernetes/workloads";
import { cached, type Subject } from "../stack";
import { quantityIn } from "./quantities";

/** Pods that need a node: those of a known component, of a section of any chart, or of a workload that is written out. */
export interface PodSet {
  readonly subject: Subject;
  readonly install?: Install;
  readonly isDns?: boolean;
  /** The chart values that describe them. */
  readonly path: readonly string[];
  readonly namespace: Value;
  readonly tolerations: PartialList<Field>;
  /** The slot for their own tolerations. */
  readonly ownTolerations: Field;
  /** The keys of taints that they tolerate unasked. */
  readonly tolerates: readonly string[];
  readonly nodeSelector: Field;
  /** Set where each replica needs a node of its own. */
  readonly spreadReplicas?: Field;
  /** The terms of the node affinity that they require. A node must pass one. */
  readonly affinity: PartialList<PartialList<Requirement>>;
  /** What each pod asks for, by resource, as far as that is known. */
  readonly requests: ReadonlyMap<string, Request>;
  /** The least that run. */
  readonly replicas: number;
}

export interface Request {
  readonly name: string;
  readonly amount: number;
  /** Where the first container asks for it. */
  readonly field: Field;
}

const COREDNS_REPLICAS = 2;
const REQUIRED_ANTI_AFFINITY = ["affinity", "podAntiAffinity", "requiredDuringSchedulingIgnoredDuringExecution"];
const REQUIRED_TERMS = [
  "affinity",
  "nodeAffinity",
  "requiredDuringSchedulingIgnoredDuringExecution",
  "nodeSelectorTerms",
];

export const podSetsOn = cached((cluster: Cluster): PodSet[] => {
  const { stack } = cluster;
  const written = podsOf(stack).filter(
    ({ workload }) =>
      workload.cluster === cluster &&
      workload.kind !== "DaemonSet" &&
      workload.at(["spec", "replicas"]).number(1) !== 0,
  );
  return [...installsOn(cluster).items.flatMap(ofInstall), ...written.map(ofWorkload), ...defaultDnsOf(cluster)];
});

/** The CoreDNS that EKS starts unasked, where nothing takes its place. */
function defaultDnsOf(cluster: Cluster): PodSet[] {
  if (!startsWithCni(cluster) || installsOf(cluster.stack, "coredns").isEmpty !== true) return [];
  const none = Field.of(undefined, cluster.place);
  return [
    {
      subject: cluster,
      isDns: true,
      path: [],
      namespace: stringValue("kube-system"),
      ownTolerations: none,
      tolerations: none.items(),
      tolerates: [CRITICAL],
      nodeSelector: none,
      affinity: new PartialList([]),
      requests: new Map(),
      replicas: COREDNS_REPLICAS,
    },
  ];
}

const ofInstall = cached((install: Install): PodSet[] => {
  const { component, addon, values, chart, via } = install;
  const facts = componentFacts(component);
  const known = hasAllValues(install) ? ((addon ? facts?.addonPods : facts?.pods) ?? []) : [];
  const running = known.filter(
    ({ switch: path, since, mode }) =>
      (!path || values.get(...path).bool(true)) &&
      (since === undefined || atLeast(chart?.version ?? "0.0.0", since)) &&
      (!mode || values.get(mode[0]).string(mode[1]) === mode[1]),
  );
  const isKnown = (path: readonly string[]): boolean => known.some((pods) => pods.path.join() === path.join());
  const others = (via === "manifest" || via === "values-file" ? [] : sectionsOf(install)).filter(
    ({ path, field }) =>
      !isKnown(path) &&
      !field.get("nodeSelector").or(field.get("resources")).isAbsent &&
      countIn(field).number(1) !== 0 &&
      !OPTIONAL_PODS.test([component, ...path].join()),
  );
  return [
    ...running
      .map((pods) => ofPods(install, pods))
      .filter(({ replicas, path }) => replicas > 0 || countIn(values.get(...path)).isUnknown),
    // What such pods tolerate by default is not known, nor how many there are.
    ...others.map(({ path }) => ({
      ...ofPods(install, { path }),
      tolerations: PartialList.unknown<Field>(),
      replicas: 0,
    })),
  ];
});

function countIn(section: Field): Field {
  return section.get("replicaCount").or(section.get("replicas"));
}

function ofPods(install: Install, pods: Pods): PodSet {
  const { path, tolerates = [], shared, onePerNode, requests } = pods;
  const { values, chart, addon } = install;
  const own = values.get(...path);
  const [ownTolerations, resources] = [own.get("tolerations"), own.get("resources")];
  const isSpread = onePerNode && atLeast(chart?.version ?? "", onePerNode.since) && !own.get("affinity").value;
  const takesDefaults = requests && resources.or(own.get(requests.unless)).isAbsent;
  return {
    subject: install,
    install,
    isDns: install.component === "coredns",
    path,
    namespace: install.namespace,
    ownTolerations,
    tolerations: PartialList.concat([ownTolerations.items(), ...(shared ? [values.get(...shared).items()] : [])]),
    // Helm replaces a list, but an add-on may keep its defaults.
    tolerates: addon || ownTolerations.isAbsent ? tolerates : [],
    nodeSelector: own.get("nodeSelector"),
    affinity: own
      .get(...REQUIRED_TERMS)
      .items()
      .map((term) => requirementsIn(term.get("matchExpressions"))),
    requests: requestsIn([takesDefaults ? resources.holding(fromJson({ requests: requests.amounts })) : resources]),
    replicas: countIn(own).number(install.component === "coredns" ? COREDNS_REPLICAS : (pods.replicas ?? 1)) ?? 0,
    spreadReplicas: isSpread ? own.get("replicas").orDefault(onePerNode.replicas) : undefined,
  };
}

const ofWorkload = cached((pod: PodSpec): PodSet => {
  const { workload, containers } = pod;
  const { namespace, isTyped, kind } = workload;
  const replicas = workload.at(["spec", "replicas"]);
  // A Job that inspects a node's processes is usually sent there by a label that is added by hand.
  const isAimed = kind === "Job" && pod.at("hostPID").bool(false) === true;
  return {
    subject: workload,
    path: [],
    // `kubectl apply` may be told the namespace.
    namespace: namespace.value ?? (isTyped ? stringValue("default") : unknown()),
    ownTolerations: pod.at("tolerations"),
    tolerations: pod.at("tolerations").items(),
    tolerates: [],
    nodeSelector: isAimed ? pod.at("nodeSelector").holding(fromJson({})) : pod.at("nodeSelector"),
    affinity: pod
      .at(REQUIRED_TERMS.join("."))
      .items()
      .map((term) => requirementsIn(pod.at("matchExpressions", term))),
    requests: requestsIn(containers.map((container) => container.block("resources"))),
    // Jobs and bare pods are short-lived.
    replicas: kind === "Deployment" || kind === "StatefulSet" ? (replicas.number(1) ?? 0) : 0,
    spreadReplicas: avoidsItself(workload, pod.at(REQUIRED_ANTI_AFFINITY.join("."))) ? replicas : undefined,
  };
});

/** A limit with no request counts as one. */
function requestsIn(resources: readonly Field[]): Map<string, Request> {
  const requests = new Map<string, Request>();
  for (const each of resources) {
    const fields = new Map(
      ["limits", "requests"].flatMap((key) =>
        each
          .get(key)
          .entries()
          .items.map((field) => [field.name ?? "", field]),
      ),
    );
    for (const [name, field] of fields) {
      const [amount, earlier] = [quantityIn(field), requests.get(name)];
      if (amount) requests.set(name, { name, amount: amount + (earlier?.amount ?? 0), field: earlier?.field ?? field });
    }
  }
  return requests;
}

/** Whether a rule of anti-affinity keeps the workload's own pods on different nodes. */
function avoidsItself(object: KubernetesObject, rules: Field): boolean {
  const labels = object.at(["spec", "template", "metadata", "labels"]);
  return rules.items().items.some((rule) => {
    const wanted = PartialList.concat([
      labelsIn(object.at(["labelSelector", "matchLabels"], rule)),
      requirementsIn(object.at(["labelSelector", "matchExpressions"], rule)),
    ]);
    const isOwn =
      wanted.items.length > 0 &&
      wanted.every((each) => !labels.get(each.key).isUnknown && accepts(each, labels.get(each.key).string()));
    return isOwn && object.at(["topologyKey"], rule).is("kubernetes.io/hostname");
  });
}
