import type { Field } from "../../evaluate/field";
import { and, or, type Truth } from "../../evaluate/truth";
import type { InstanceType } from "../../facts/instance-types";
import { DEVICE_PLUGINS, STARTUP_TAINT } from "../../facts/pods";
import { nodeGroupsOf } from "../clusters/node-groups";
import { sizesOf } from "../clusters/node-settings";
import { nothingInstalls } from "../installs/absence";
import { labelsIn, type Requirement } from "../karpenter/requirements";
import { isMentioned } from "../pitfalls/match";
import type { PodSet, Request } from "./pod-sets";
import { MEBIBYTE, quantityIn } from "./quantities";
import type { NodeSource } from "./sources";

/** Why nodes will not take a pod: a taint of theirs, a label that it asks for, or something that it requests. */
export type Obstacle = { readonly source: NodeSource; readonly field: Field } & (
  | { readonly kind: "taint" | "empty" }
  | { readonly kind: "selector"; readonly requirement: Requirement }
  | { readonly kind: "size" | "disk" | "limit" | "driver"; readonly request: Request }
);

/** Missing where the nodes take the pods, or may. */
export function obstacleTo(pods: PodSet, source: NodeSource): Obstacle | undefined {
  const taint = untoleratedTaintOf(pods, source);
  if (taint) return { source, kind: "taint", field: taint };
  const requirement = unmetRequirementOf(pods, source);
  if (requirement) return { source, kind: "selector", field: requirement.field, requirement };
  for (const request of pods.requests.values()) {
    const { field, name } = request;
    if (source.types.every((type) => !offers(type, request)) && source.types.items.length > 0)
      return { source, kind: "size", field, request };
    if (name === "ephemeral-storage" && request.amount >= (source.disk ?? Infinity))
      return { source, kind: "disk", field, request };
    if (source.limits && request.amount > (quantityIn(source.limits.get(name)) ?? Infinity))
      return { source, kind: "limit", field, request };
    if (DEVICE_PLUGINS.has(name) && lacksDriver(source)) return { source, kind: "driver", field, request };
  }
  return source.emptiedBy && isParked(source) ? { source, kind: "empty", field: source.emptiedBy } : undefined;
}

/** A group with no node beside others that have some. Where all are empty, the cluster is switched off on purpose. */
function isParked({ nodes }: NodeSource): boolean {
  const cluster = nodes?.cluster;
  return (
    !!cluster &&
    nodeGroupsOf(cluster).some((other) => (sizesOf(other)?.desired.count ?? 0) > 0) === true &&
    nothingInstalls(cluster, /auto-?_?scaler|update-nodegroup-config|scale nodegroup|aws_autoscaling_(schedule|policy)/)
  );
}

/** What decides whether pods get past a taint, and where a toleration for them is written. */
export type Tolerant = Pick<
  PodSet,
  "subject" | "install" | "path" | "namespace" | "tolerations" | "ownTolerations" | "tolerates"
> &
  Partial<Pick<PodSet, "requests">>;

export function untoleratedTaintOf(pods: Tolerant, source: NodeSource): Field | undefined {
  return source.taints.find((each) => repels(each) && isTolerated(each, pods) === false);
}

/** A node must pass the whole selector, and one term of the affinity. */
function unmetRequirementOf({ nodeSelector, affinity }: PodSet, source: NodeSource): Requirement | undefined {
  const unmetIn = (all: Iterable<Requirement>): Requirement | undefined =>
    [...all].find((each) => source.meets(each) === false);
  const ofTerms = affinity.items.map(unmetIn);
  return unmetIn(labelsIn(nodeSelector)) ?? (affinity.isComplete && ofTerms.every(Boolean) ? ofTerms[0] : undefined);
}

/** The system keeps a part of each node, so a request for all of it does not fit. */
function offers({ cpus, memory, device }: InstanceType, { name, amount }: Request): boolean {
  if (name === "cpu" || name === "memory") return amount < (name === "cpu" ? cpus : memory * MEBIBYTE);
  return !DEVICE_PLUGINS.has(name) || name.startsWith(device || "none");
}

/** NVIDIA's operator, or user data, can install one. */
function lacksDriver({ devices, nodes }: NodeSource): boolean {
  return (
    devices === "have no driver" &&
    !!nodes &&
    !isMentioned({ stack: nodes.stack, subject: nodes }, /gpu-operator|nvidia-driver|cuda-driver/)
  );
}

/** `NO_SCHEDULE` as EKS writes it, and `NoSchedule` as Kubernetes does, give the same. */
function effectOf(field: Field): string | undefined {
  return field.get("effect").string("")?.replaceAll("_", "").toLowerCase();
}

function repels(taint: Field): boolean {
  return (
    ["noschedule", "noexecute"].includes(effectOf(taint) ?? "") && !STARTUP_TAINT.test(taint.get("key").string() ?? "")
  );
}

function isTolerated(taint: Field, { tolerations, tolerates, requests }: Tolerant): Truth {
  const [key, value] = [taint.get("key").string(), taint.get("value").string("")];
  if (key === undefined) return undefined;
  const matches = (toleration: Field): Truth => {
    const [own, effect] = [toleration.get("key").string(""), effectOf(toleration)];
    const ownValue = toleration.get("value").string("");
    const isEqual = value === undefined || ownValue === undefined ? undefined : ownValue === value;
    return and(
      own === undefined ? undefined : own === "" || own === key,
      effect === undefined ? undefined : effect === "" || effect === effectOf(taint),
      or(toleration.get("operator").is("Exists"), isEqual),
    );
  };
  // Kubernetes adds a toleration for each extended resource that a pod requests.
  return or(tolerates.includes(key), requests?.has(key) ?? false, tolerations.some(matches));
}
