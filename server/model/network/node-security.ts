import type { Field } from "../../evaluate/field";
import { Several } from "../../evaluate/truth";
import type { NodeGroup } from "../clusters/node-groups";
import { concept } from "../deployment";
import { groupsNamedBy, groupsOfCluster, perNodeGroupOf, type SecurityGroup } from "./security-groups";

/** The security groups that a node of the group carries. */
export const groupsOnNodes = concept((nodes: NodeGroup): Several<SecurityGroup> => {
  const { cluster, hasLaunchTemplate, ownLaunchTemplate, release } = nodes;
  if (!cluster || hasLaunchTemplate === undefined) return Several.unknown();
  const { deployment } = cluster;
  const { primary, node } = groupsOfCluster(cluster);
  if (!hasLaunchTemplate) return new Several([primary]);
  if (!ownLaunchTemplate && (release?.major ?? 0) < 18) return Several.unknown();

  const named = (ids: Field): Several<SecurityGroup> => groupsNamedBy(deployment, ids);
  const setting = (name: string): Field => ownLaunchTemplate?.get(name) ?? nodes.setting(name);
  const listed = [
    named(setting("vpc_security_group_ids")),
    setting("network_interfaces")
      .items()
      .flatMap((each) => named(each.get("security_groups"))),
  ];
  const ofModule = (): Several<SecurityGroup>[] => [
    perNodeGroupOf(nodes),
    ...(nodes.form === "entry"
      ? [node, new Several([primary]).filter(() => setting("attach_cluster_primary_security_group").bool(false))]
      : [named(setting("cluster_primary_security_group_id"))]),
  ];
  const groups = Several.concat([...(ownLaunchTemplate ? [] : ofModule()), ...listed]);
  // EKS adds its own group only to a template that names none.
  if (groups.isEmpty) return nodes.isManaged ? new Several([primary]) : Several.unknown();
  return new Several([...new Set(groups)], groups.isComplete);
});
