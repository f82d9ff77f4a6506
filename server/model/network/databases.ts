import { distinctBy } from "../../common/collections";
import { PartialList, some, type Truth } from "../../evaluate/truth";
import { type Use, usesOf } from "../../evaluate/uses";
import type { Cluster } from "../clusters/clusters";
import { objectsOf } from "../kubernetes/objects";
import { nodeSourcesOf } from "../room/sources";
import { rulesAdmitting } from "./ingress";
import { type Host, hostsOf, reaches } from "./pod-traffic";
import { writtenRulesOf } from "./rule-faults";
import { allSecurityGroupsOf, controlPlaneGroupsOf, type SecurityGroup } from "./security-groups";

/** A group that opens a database's port to one of the control plane's groups, which no pod's traffic carries. */
export interface MisaimedRule {
  readonly guard: SecurityGroup;
  readonly port: number;
  readonly source: SecurityGroup;
  readonly hosts: readonly Host[];
}

/** SQL Server, Oracle, MySQL, PostgreSQL, Redshift, Redis, Kafka, Memcached and DocumentDB. */
const PORTS = [1433, 1521, 3306, 5432, 5439, 6379, 9092, 9094, 9096, 9098, 11211, 27017];

export function misaimedRulesOf(cluster: Cluster): MisaimedRule[] {
  const { stack } = cluster;
  const candidates = [
    ...writtenRulesOf(stack).flatMap(({ group, own }) => {
      const port = own.get("from_port").number();
      return group?.origin === "resource" && port !== undefined && PORTS.includes(port) && isCarried(group)
        ? { guard: group, port }
        : [];
    }),
    ...allSecurityGroupsOf(stack)
      .items.filter(({ origin }) => origin === "module")
      .flatMap((guard) => PORTS.map((port) => ({ guard, port }))),
  ];
  if (candidates.length === 0 || !hasOnlyKnownHosts(cluster)) return [];
  const hosts = hostsOf(cluster);
  const misaimed = candidates.flatMap(({ guard, port }) => {
    const sources = rulesAdmitting(guard, port).items.flatMap(({ sourceGroups }) => sourceGroups.items);
    const source = sources.find((each) => each !== guard && controlPlaneGroupsOf(cluster).items.includes(each));
    const isReached = (): Truth =>
      some(hosts, ({ groups }) => reaches(cluster, groups, new PartialList([guard]), port));
    return source && isReached() === false ? { guard, port, source, hosts } : [];
  });
  return distinctBy(misaimed, ({ guard }) => guard.label);
}

/** Whether anything but other groups' rules and the root's outputs names the group. */
function isCarried({ declaration }: SecurityGroup): boolean {
  const isCarrier = ({ block: { type, labels } }: Use): boolean =>
    type === "output"
      ? declaration?.module.call !== undefined
      : type !== "resource" || !labels[0]?.includes("security_group");
  return !!declaration && usesOf(declaration).some(isCarrier);
}

function hasOnlyKnownHosts(cluster: Cluster): boolean {
  const hasOwnPodGroups = objectsOf(cluster.stack, "SecurityGroupPolicy", "ENIConfig").items.length > 0;
  return (
    cluster.isAutoMode === false && !hasOwnPodGroups && hostsOf(cluster).length > 0 && nodeSourcesOf(cluster).isComplete
  );
}
