import { distinctBy } from "../../common/collections";
import type { Field } from "../../evaluate/field";
import { PartialList } from "../../evaluate/truth";
import { itemsIn } from "../../facts/annotation-values";
import type { Cluster } from "../clusters/clusters";
import { usesCustomNetworking } from "../clusters/cni-settings";
import { nodeGroupsOf } from "../clusters/node-groups";
import { sizesOf } from "../clusters/node-settings";
import { neighbourWith } from "../estate";
import { installsOf } from "../installs/installs";
import { backendsOf } from "../kubernetes/backends";
import { type KubernetesObject, objectsOf } from "../kubernetes/objects";
import { rulesAdmitting } from "../network/ingress";
import { hasEgress } from "../network/node-traffic";
import { type Host, hostsOf, reaches } from "../network/pod-traffic";
import { allSecurityGroupsOf, groupReferredTo, groupTag, type SecurityGroup } from "../network/security-groups";
import { cached, type Stack } from "../stack";
import { annotationOf, type Frontend, frontendsOf } from "./frontends";
import { albListenersOf } from "./groups";
import { gatewayBehind, istioGatewaysOf } from "./istio";
import { type Listener, listenersOf } from "./listeners";
import { nginxesOf, nginxOf, nginxPortOf } from "./nginx";
import { isAlb, providerOf } from "./providers";
import { instanceTargetsOf } from "./targets";

/** A step on a request's way that no security group rule admits. */
export interface BlockedStep {
  readonly frontend: Frontend;
  readonly step: "to the load balancer" | "from the load balancer" | "to the nodes" | "between nodes";
  /** The group that lacks the rule. */
  readonly group: SecurityGroup;
  readonly source?: SecurityGroup;
  readonly port?: number;
  /** The health checks take the same way, so the load balancer learns to avoid the nodes that fail. */
  readonly isMasked?: boolean;
  /** The cluster starts with one node and nothing scales it, so no request crosses nodes yet. */
  readonly isLatent?: boolean;
}

/** A port of some pods, and whether their Service keeps a request on the node that it arrives at. */
interface Destination {
  readonly port: number;
  readonly isLocal: boolean;
}

/** Any port of the range, for a Service that leaves the choice to Kubernetes. */
export const SOME_NODE_PORT = 31000;

export const blockedStepsOf = cached((stack: Stack): BlockedStep[] => {
  const steps = frontendsOf(stack).flatMap((frontend) => {
    const { cluster } = frontend;
    if (!cluster || (frontend.kind === "Service" && frontend.type !== "LoadBalancer")) return [];
    const found = [...blockedByOwnGroups(frontend, cluster), ...blockedBetweenNodes(frontend, cluster)];
    const mayBeAdmitted = (): boolean =>
      usesCustomNetworking(cluster) === true ||
      objectsOf(stack, "SecurityGroupPolicy").items.length > 0 ||
      !!neighbourWith(stack, cluster, () => true);
    return found.length > 0 && mayBeAdmitted() ? [] : found;
  });
  // Of the frontends that one closed port hurts, only one is reported, and preferably one whose requests fail.
  const worstFirst = steps.toSorted((a, b) => Number(a.isMasked ?? false) - Number(b.isMasked ?? false));
  return distinctBy(worstFirst, ({ frontend, step, group, port }) =>
    [step === "between nodes" ? "" : frontend.label, step, group.label, port].join(" "),
  );
});

/** The groups that the annotation names, by a reference or by their `Name` tag. */
function ownGroupsOf(frontend: Frontend): PartialList<SecurityGroup> {
  const { stack } = frontend;
  const field = annotationOf(frontend, "security-groups");
  const byReference = field.reference && groupReferredTo(stack, field.reference);
  if (byReference) return new PartialList([byReference]);
  const names = field.string();
  if (names === undefined) return PartialList.unknown();
  return new PartialList(itemsIn(names)).map((name) =>
    allSecurityGroupsOf(stack).items.find((group) => groupTag(group, "Name")?.is(name)),
  );
}

/** With groups of the user's own, the controller writes no rule unless it is asked to. */
function blockedByOwnGroups(frontend: Frontend, cluster: Cluster): BlockedStep[] {
  const groups = providerOf(frontend) === "controller" ? ownGroupsOf(frontend) : undefined;
  const [own] = groups?.items ?? [];
  if (!groups?.isComplete || !own || groups.items.some(({ origin }) => origin !== "resource" && origin !== "module"))
    return [];
  const listened = isAlb(frontend)
    ? [...(albListenersOf(frontend)?.keys() ?? [])]
    : portsOf(frontend).flatMap(({ port }) => port ?? []);
  if (listened.length > 0 && listened.every((port) => groups.every((group) => rulesAdmitting(group, port).isEmpty)))
    return [{ frontend, step: "to the load balancer", group: own, port: listened[0] }];

  const isManaged = [frontend, ...ingressesInSameGroup(frontend)].some(
    (each) => annotationOf(each, "manage-backend-security-group-rules").bool(false) !== false,
  );
  if (isManaged) return [];
  if (groups.some(hasEgress) === false) return [{ frontend, step: "from the load balancer", group: own }];
  const ports = instanceTargetsOf(frontend)
    ? nodePortsOf(frontend)
    : hasIpTargets(frontend)
      ? destinationsOf(frontend).map(({ port }) => port)
      : [];
  const hosts = cluster.isAutoMode === false ? hostsOf(cluster) : [];
  const port = ports.find((each) => hosts.every((host) => reaches(cluster, groups, host.groups, each) === false));
  const group = hosts[0]?.groups.items[0];
  return port === undefined || !group ? [] : [{ frontend, step: "to the nodes", group, source: own, port }];
}

/** A node port forwards to pods on other nodes, and so does ingress-nginx. The EKS module admits only ports above 1024 there. */
function blockedBetweenNodes(frontend: Frontend, cluster: Cluster): BlockedStep[] {
  const isProxied = nginxOf(frontend) !== undefined;
  if (cluster.isAutoMode !== false || (!isProxied && !instanceTargetsOf(frontend))) return [];
  const hosts = hostsOf(cluster);
  const group = hosts[0]?.groups.items[0];
  if (!group || hosts.some(({ kind }) => kind === "fargate") || isOneNode(hosts)) return [];
  const closed = destinationsOf(frontend).filter(
    ({ port, isLocal }) =>
      (isProxied || !isLocal) && hosts.every(({ groups }) => reaches(cluster, groups, groups, port) === false),
  );
  const isMasked =
    !isProxied &&
    annotationOf(frontend, "healthcheck-port").string("traffic-port") === "traffic-port" &&
    !hasSeveralPods(frontend);
  const isLatent = closed.length > 0 && staysAtOneNode(cluster, hosts);
  return closed
    .slice(0, isMasked ? 1 : undefined)
    .map(({ port }) => ({ frontend, step: "between nodes", group, source: group, port, isMasked, isLatent }));
}

/** The Service itself, or those that an Ingress leads to. */
function servicesOf({ stack, object, kind }: Frontend): KubernetesObject[] {
  if (!object) return [];
  return kind === "Service" ? [object] : backendsOf(stack, object).items.map(({ service }) => service);
}

function hasSeveralPods(frontend: Frontend): boolean {
  const { stack, chart } = frontend;
  if (chart)
    return (chart.values.get("controller", "replicaCount").or(chart.values.get("replicaCount")).number() ?? 1) > 1;
  const services = servicesOf(frontend);
  const isSelected = (pods: Field): boolean =>
    services.some((service) => {
      const selector = service.at(["spec", "selector"]).entries();
      return selector.isEmpty === false && selector.every(({ name = "", value }) => value && pods.get(name).is(value));
    });
  return objectsOf(stack, "Deployment").items.some(
    (each) =>
      (each.at(["spec", "replicas"]).number() ?? 1) > 1 &&
      isSelected(each.at(["spec", "template", "metadata", "labels"])),
  );
}

function isOneNode([first, ...others]: readonly Host[]): boolean {
  return others.length === 0 && first?.nodes?.setting("max_size").number() === 1;
}

function staysAtOneNode(cluster: Cluster, [first, ...others]: readonly Host[]): boolean {
  const sizes = others.length === 0 && first?.nodes ? sizesOf(first.nodes) : undefined;
  return (
    sizes?.desired.count === 1 &&
    nodeGroupsOf(cluster).isComplete &&
    installsOf(cluster.stack, "cluster-autoscaler", "karpenter").isEmpty === true
  );
}

function destinationsOf(frontend: Frontend): Destination[] {
  const { stack, object, kind } = frontend;
  const isLocal = (policy: Field): boolean => policy.string("Cluster") !== "Cluster";
  const at = (service: Frontend, listeners: readonly Listener[]): Destination[] =>
    listeners.flatMap((listener) => {
      const named = nginxesOf(stack).some((nginx) => nginx.service === service) ? nginxPortOf(listener) : undefined;
      const port = listener.target.number() ?? (named && { http: 80, https: 443 }[named]);
      return port === undefined ? [] : { port, isLocal: isLocal(service.setting("externalTrafficPolicy")) };
    });
  if (kind === "Service") return at(frontend, portsOf(frontend));
  const behind = gatewayBehind(frontend);
  if (behind) return at(behind.gateway.service, [behind.listener]);
  return (object ? backendsOf(stack, object).items : []).flatMap((backend) => {
    const service = frontendsOf(stack).find((each) => each.object === backend.service && each.type !== "ExternalName");
    const wanted = backend.port.string();
    return service
      ? at(
          service,
          listenersOf(service).filter(
            ({ name, port }) => wanted !== undefined && [name, String(port)].includes(wanted),
          ),
        )
      : [];
  });
}

function portsOf(service: Frontend): readonly Listener[] {
  const proxy = [...nginxesOf(service.stack), ...istioGatewaysOf(service.stack)].find(
    (each) => each.service === service,
  );
  return proxy?.listeners ?? listenersOf(service);
}

/** A Service that fixes its node ports may have rules for just those. */
function nodePortsOf(frontend: Frontend): number[] {
  const services = servicesOf(frontend);
  const fixed = services.flatMap((service) =>
    service
      .at(["spec", "ports"])
      .items()
      .items.map((port) => service.at(["nodePort"], port).number(SOME_NODE_PORT)),
  );
  return frontend.chart ? [] : fixed.flatMap((port) => port ?? []);
}

function hasIpTargets(frontend: Frontend): boolean {
  return annotationOf(frontend, frontend.kind === "Ingress" ? "target-type" : "nlb-target-type").is("ip") === true;
}

function ingressesInSameGroup(frontend: Frontend): Frontend[] {
  const group = annotationOf(frontend, "group.name").value;
  return group
    ? frontendsOf(frontend.stack).filter(
        (each) => each.kind === "Ingress" && annotationOf(each, "group.name").is(group) !== false,
      )
    : [];
}
