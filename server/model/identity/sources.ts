import { or, Several, type Truth } from "../../evaluate/truth";
import type { Cluster } from "../clusters/clusters";
import { fargateProfilesOf } from "../clusters/fargate";
import { reachesMetadata } from "../clusters/metadata";
import { type NodeGroup, nodeGroupsOf } from "../clusters/node-groups";
import type { Deployment } from "../deployment";
import type { Install } from "../installs/installs";
import { karpenterNodeRolesOf } from "./node-roles";
import { type Role, roleNamedBy, rolesOf } from "./roles";

/** A role that pods may get. */
export interface Source {
  /** Missing when it is not in view. */
  readonly role: Role | undefined;
  readonly isReached: Truth;
}

/** The node roles that an install's pods could borrow through instance metadata. */
export function nodeSourcesOf({ deployment, cluster, values }: Install): Several<Source> {
  if (!cluster) return Several.unknown();
  const groups = nodeGroupsOf(cluster);
  const onHost = values.get("hostNetwork").or(values.get("controller", "hostNetwork")).bool(false);
  const karpenter = karpenterNodeRolesOf(deployment);
  const sources = [
    ...groups.items.map((nodes) => ({
      role: roleOfNodes(deployment, nodes),
      isReached: or(onHost, reachesMetadata(nodes)),
    })),
    ...karpenter.map((role) => ({ role, isReached: undefined })),
  ];
  const areAllKnown = groups.isComplete || (karpenter.length > 0 && showsOwnGroups(cluster));
  // A cluster with nothing to run pods on gets its nodes somewhere out of view.
  const hasCompute =
    groups.items.length > 0 || cluster.isAutoMode === true || fargateProfilesOf(cluster).isEmpty === false;
  return new Several(sources, areAllKnown && hasCompute);
}

function showsOwnGroups({ call }: Cluster): boolean {
  return ["eks_managed_node_groups", "self_managed_node_groups"].every(
    (map) => call?.argument(map).entries().isComplete ?? true,
  );
}

function roleOfNodes(deployment: Deployment, nodes: NodeGroup): Role | undefined {
  const given = nodes.setting(nodes.form === "resource" ? "node_role_arn" : "iam_role_arn");
  return rolesOf(deployment).find((role) => role.nodes === nodes) ?? roleNamedBy(deployment, given);
}
