import { distinctBy, groupBy } from "../../common/collections";
import type { Field } from "../../evaluate/field";
import type { Cluster } from "../clusters/clusters";
import { hasOtherCni } from "../clusters/cni";
import { installsOn } from "../installs/installs";
import { objectsOn } from "../karpenter/pools";
import { routesOf } from "../kubernetes/backends";
import { namespaceOf } from "../kubernetes/namespaces";
import type { KubernetesObject } from "../kubernetes/objects";
import { calledServicesOf } from "../kubernetes/service-addresses";
import { objectNamed, podsOf } from "../kubernetes/workloads";
import { isMentioned } from "../pitfalls/match";
import { type PodSet, podSetsOn } from "../room/pod-sets";

/** A port of a workload's pods, to which ingress-nginx or another workload connects from its own. */
export interface CalledPort {
  readonly caller: PodSet;
  readonly pods: PodSet;
  readonly port: number;
}

export function calledPortsOf(cluster: Cluster): CalledPort[] {
  const ports = [...proxiedPortsOf(cluster), ...addressedPortsOf(cluster)];
  return ports.length > 0 && mayBeTunnelled(cluster) ? [] : ports;
}

/** Another CNI, ztunnel or Linkerd may carry the traffic on a port of its own. */
function mayBeTunnelled(cluster: Cluster): boolean {
  const { stack } = cluster;
  return (
    hasOtherCni(stack) !== false ||
    installsOn(cluster, "ztunnel").isEmpty !== true ||
    isMentioned({ stack, subject: cluster }, /linkerd/)
  );
}

/** An affinity may keep the traffic on one node. */
function addressedPortsOf(cluster: Cluster): CalledPort[] {
  const { stack } = cluster;
  const calls = podsOf(stack).flatMap((pod) => calledServicesOf(stack, pod).map((call) => ({ pod, ...call })));
  if (calls.length === 0) return [];
  const sets = new Map(podSetsOn(cluster).map((each) => [each.subject, each]));
  const free = podsOf(stack).filter(
    (pod) => sets.has(pod.workload) && pod.at("affinity").isAbsent && pod.at("nodeName").isAbsent,
  );
  const isFree = new Set(free);
  const keyOf = (object: KubernetesObject, label: Field): string =>
    [namespaceOf(stack, object).string(), label.name, label.string()].join(" ");
  const byLabel = groupBy(
    free.flatMap(({ workload }) =>
      labelsOf(workload)
        .entries()
        .items.map((label) => ({ workload, label })),
    ),
    ({ workload, label }) => keyOf(workload, label),
  );
  return distinctBy(
    calls.filter(({ pod, service }) => isFree.has(pod) && isPlain(service)),
    ({ service, port }) => `${service.place.file.path} ${service.label} ${port}`,
  ).flatMap(({ pod, service, port: exposed }) => {
    const item = service
      .at(["spec", "ports"])
      .items()
      .items.find((each) => each.get("port").number() === exposed);
    const port = item && service.at(["targetPort"], item).or(item.get("port")).number();
    const [label] = service.at(["spec", "selector"]).entries().items;
    const server = (label && byLabel.get(keyOf(service, label)))?.find(
      ({ workload }) => workload !== pod.workload && isSelectedBy(service, workload),
    );
    const [caller, pods] = [sets.get(pod.workload), server && sets.get(server.workload)];
    return caller && pods && port !== undefined ? { caller, pods, port } : [];
  });
}

function proxiedPortsOf(cluster: Cluster): CalledPort[] {
  const [install] = installsOn(cluster, "ingress-nginx").items;
  const sets = install ? podSetsOn(cluster) : [];
  const proxy = sets.find((each) => each.install === install);
  if (!proxy) return [];
  const workloads = objectsOn(cluster, "Deployment", "StatefulSet").items;
  const ingresses = objectsOn(cluster, "Ingress").items.filter((ingress) =>
    ingress.at(["spec", "ingressClassName"]).or(ingress.annotations.get("kubernetes.io/ingress.class")).is("nginx"),
  );
  return ingresses.flatMap((ingress) =>
    routesOf(ingress).items.flatMap(({ name }) => {
      const service = objectNamed(cluster.stack, "Service", name, ingress);
      const [only, ...others] = service?.at(["spec", "ports"]).items().items ?? [];
      const port =
        only && others.length === 0 ? service?.at(["targetPort"], only).or(only.get("port")).number() : undefined;
      const workload = service && workloads.find((each) => isSelectedBy(service, each));
      const pods = sets.find(({ subject }) => subject === workload);
      return pods && port !== undefined ? { caller: proxy, pods, port } : [];
    }),
  );
}

/** A headless Service maps no port, and one with a traffic policy may keep to the caller's node. */
function isPlain(service: KubernetesObject): boolean {
  return ["clusterIP", "internalTrafficPolicy"].every((key) => service.at(["spec", key]).isAbsent);
}

function labelsOf(workload: KubernetesObject): Field {
  return workload.at(["spec", "template", "metadata", "labels"]);
}

function isSelectedBy(service: KubernetesObject, workload: KubernetesObject): boolean {
  const wanted = service.at(["spec", "selector"]).entries();
  const labels = labelsOf(workload);
  return (
    wanted.items.length > 0 && wanted.every(({ name = "", value }) => value && labels.get(name).is(value)) === true
  );
}
