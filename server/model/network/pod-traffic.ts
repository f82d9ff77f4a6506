import { stringValue } from "../../evaluate/build";
import { and, or, PartialList, type Truth } from "../../evaluate/truth";
import type { Cluster } from "../clusters/clusters";
import { hasOtherCni } from "../clusters/cni";
import { usesCustomNetworking } from "../clusters/cni-settings";
import { fargateProfilesOf } from "../clusters/fargate";
import { type NodeGroup, nodeGroupsBesideKarpenter, nodeGroupsOf } from "../clusters/node-groups";
import { sizesOf } from "../clusters/node-settings";
import { neighbourWith } from "../estate";
import { selectorsFor } from "../installs/hosts";
import { installsOn } from "../installs/installs";
import { groupsOfClass } from "../karpenter/network";
import { KARPENTER_CLASSES, objectsOn } from "../karpenter/pools";
import { objectsOf } from "../kubernetes/objects";
import { countOf } from "../room/crowding";
import { obstacleTo } from "../room/fit";
import { type PodSet, podSetsOn } from "../room/pod-sets";
import { sourceOfGroup } from "../room/sources";
import { cached, type Subject } from "../stack";
import { calledPortsOf } from "./called-ports";
import { eniConfigsOf, groupsOfConfig } from "./eni-configs";
import { admitsOwnMembers, type Protocol, rulesAdmitting } from "./ingress";
import { groupsOnNodes } from "./node-security";
import { admitsMembers } from "./node-traffic";
import { groupsOfPolicy, podPoliciesOf } from "./pod-groups";
import { groupsOfCluster, type SecurityGroup } from "./security-groups";

/** A place where pods run, with the security groups that their traffic passes. */
export interface Host {
  readonly subject: Subject;
  readonly kind: "group" | "class" | "fargate" | "policy" | "ENIConfig";
  readonly nodes?: NodeGroup;
  readonly groups: PartialList<SecurityGroup>;
}

/** Traffic that the cluster needs, and that no rule admits. */
export interface Blockage {
  readonly from: Host;
  readonly to: Host;
  readonly service: "CoreDNS" | "the kubelet" | "a workload";
  /** The pods that listen, where they are the user's. */
  readonly workload?: Subject;
  /** The name of what connects to them. */
  readonly caller?: string;
  readonly port: number;
  readonly protocols: readonly Protocol[];
}

const DNS = { service: "CoreDNS", port: 53, protocols: ["udp", "tcp"] } as const;
const KUBELET = { service: "the kubelet", port: 10250, protocols: ["tcp"] } as const;

export const hostsOf = cached((cluster: Cluster): Host[] => {
  const { stack } = cluster;
  // A policy gives Fargate pods other groups in place of the primary one.
  const hasPolicies = objectsOf(stack, "SecurityGroupPolicy").items.length > 0;
  const onFargate = new PartialList([groupsOfCluster(cluster).primary], !hasPolicies);
  return [
    ...nodeGroupsOf(cluster).items.map((nodes): Host => {
      // The group that the module shares among its nodes is the one to name and to change.
      const { items, isComplete } = groupsOnNodes(nodes);
      const sorted = items.toSorted((a, b) => Number(b.origin === "node") - Number(a.origin === "node"));
      return { subject: nodes, kind: "group", nodes, groups: new PartialList(sorted, isComplete) };
    }),
    ...objectsOn(cluster, ...KARPENTER_CLASSES).items.map((subject): Host => {
      return { subject, kind: "class", groups: groupsOfClass(subject) };
    }),
    ...fargateProfilesOf(cluster).items.map((subject): Host => ({ subject, kind: "fargate", groups: onFargate })),
  ];
});

export function blockagesOf(cluster: Cluster): Blockage[] {
  const hosts = hostsOf(cluster);
  if (hosts.length === 0) return [];
  const configs = eniConfigsOf(cluster).items.map((subject): Host => ({
    subject,
    kind: "ENIConfig",
    groups: groupsOfConfig(cluster, subject),
  }));
  // With custom networking, a node's pods have the groups of an ENIConfig.
  const placesOf = (pods: PodSet): Host[] =>
    hostsFor(pods, cluster).flatMap((host) =>
      host.kind !== "fargate" && usesCustomNetworking(cluster) ? configs : host,
    );
  const sets = podSetsOn(cluster);
  // Another CNI may tunnel between pods on a port of its own.
  const servers = hasOtherCni(cluster.stack) ? [] : sets.filter(({ isDns }) => isDns).flatMap(placesOf);
  const scrapers = sets.filter((pods) => isOf("metrics-server", pods, cluster)).flatMap(placesOf);
  const clients = [
    ...configs,
    ...hosts.filter((host) => !runsOnlyKarpenter(host, cluster)),
    ...podPoliciesOf(cluster).map((subject): Host => ({
      subject,
      kind: "policy",
      groups: groupsOfPolicy(cluster, subject),
    })),
  ];
  const needed: Blockage[] = [
    ...calledPortsOf(cluster).flatMap(({ caller, pods, port }) =>
      placesOf(caller).flatMap((from) =>
        placesOf(pods).map((to): Blockage => ({
          service: "a workload",
          workload: pods.subject,
          caller: caller.install?.component ?? caller.subject.label,
          port,
          protocols: ["tcp"],
          from,
          to,
        })),
      ),
    ),
    ...clients.flatMap((from) => servers.map((to) => ({ ...DNS, from, to }))),
    ...scrapers.flatMap((from) =>
      hosts.filter(({ kind }) => kind !== "fargate").map((to) => ({ ...KUBELET, from, to })),
    ),
  ];
  const blocked = needed.filter(
    ({ from, to, port, protocols: [protocol] }) =>
      (from !== to || (from.kind !== "fargate" && !hasOneNode(from, cluster))) &&
      reaches(cluster, from.groups, to.groups, port, protocol) === false,
  );
  return blocked.length > 0 && neighbourWith(cluster.stack, cluster, () => true) ? [] : blocked;
}

export function reaches(
  cluster: Cluster,
  sources: PartialList<SecurityGroup>,
  targets: PartialList<SecurityGroup>,
  port: number,
  protocol: Protocol = "tcp",
): Truth {
  return targets.some((target) =>
    or(
      sources.some((source) => source === target && admitsOwnMembers(target, port)),
      admitsMembers(rulesAdmitting(target, port, protocol), cluster, sources),
    ),
  );
}

/** Pods that are there from the start land on Fargate or on a node group, before Karpenter has made a node. */
function hostsFor(pods: PodSet, cluster: Cluster): Host[] {
  const selectors = selectorsFor(cluster, pods.namespace);
  const selector = selectors.items.find(
    (each) => each.get("labels").entries().isEmpty ?? (pods.isDns && each.get("labels", "k8s-app").is("kube-dns")),
  );
  const profile = fargateProfilesOf(cluster).items.find((each) => selector && each.selectors.items.includes(selector));
  const isKeptOff = pods.install?.values.get("computeType").is("Fargate") !== true && pods.isDns;
  if (profile && !isKeptOff) return hostsOf(cluster).filter(({ subject }) => subject === profile);
  return selectors.isEmpty
    ? hostsOf(cluster).filter(({ nodes }) => nodes && !obstacleTo(pods, sourceOfGroup(nodes)))
    : [];
}

/** Karpenter is often told to use the VPC's resolver, so that it can start before CoreDNS. */
function runsOnlyKarpenter({ subject }: Host, cluster: Cluster): boolean {
  const profile = fargateProfilesOf(cluster).items.find((each) => each === subject);
  const namespace = installsOn(cluster, "karpenter").items[0]?.namespace ?? stringValue("karpenter");
  return !!profile && profile.selectors.every((each) => each.get("namespace").is(namespace)) !== false;
}

function isOf(component: string, { install, subject }: PodSet, cluster: Cluster): boolean {
  return installsOn(cluster, component).items.some((each) => each === install || each.workload?.object === subject);
}

function hasOneNode({ nodes }: Host, cluster: Cluster): boolean {
  return nodes !== undefined && (sizesOf(nodes)?.max.count === 1 || countOf(nodes, cluster) === 1);
}

/** Whether CoreDNS has no place until Karpenter makes one. */
export function awaitsKarpenterForDns(cluster: Cluster): Truth {
  const dns = podSetsOn(cluster).find(({ isDns }) => isDns);
  const groups = nodeGroupsBesideKarpenter(cluster);
  const hasCompute = groups.items.length + fargateProfilesOf(cluster).items.length > 0;
  if (!dns || !hasCompute || cluster.isAutoMode !== false) return false;
  return and(
    selectorsFor(cluster, dns.namespace).isEmpty,
    groups.every((nodes) => obstacleTo(dns, sourceOfGroup(nodes)) !== undefined),
  );
}
