import { or, Several, type Truth } from "../../evaluate/truth";
import type { Cluster } from "../clusters/clusters";
import { fargateProfilesOf } from "../clusters/fargate";
import { reachesMetadata } from "../clusters/metadata";
import { type NodeGroup, nodeGroupsBesideKarpenter } from "../clusters/node-groups";
import type { Deployment } from "../deployment";
import { fargateSelectorOf, nodeClassesOf } from "../installs/hosts";
import type { Install } from "../installs/installs";
import { publishedCallsOf } from "../terraform/published";
import { karpenterNodeRolesOf } from "./node-roles";
import { type Role, roleNamedBy, rolesOf } from "./roles";

/** A role that pods may get. */
export interface Source {
  /** Missing when it is not in view. */
  readonly role: Role | undefined;
  readonly isReached: Truth;
}

/** The node roles that an install's pods could borrow through instance metadata. */
export function nodeSourcesOf({ deployment, cluster, namespace, values }: Install): Several<Source> {
  if (!cluster) return Several.unknown();
  if (fargateSelectorOf(cluster, namespace)) return new Several([]);
  const groups = nodeGroupsBesideKarpenter(cluster).map((nodes) => ({
    role: roleOfNodes(deployment, nodes),
    isReached: reachesMetadata(nodes),
  }));
  const onHost = values.get("hostNetwork").or(values.get("controller", "hostNetwork")).bool(false);
  // A cluster with nothing to run pods on gets its nodes somewhere out of view.
  const hasCompute =
    groups.items.length > 0 || cluster.isAutoMode === true || fargateProfilesOf(cluster).isEmpty === false;
  return Several.concat<Source>([groups, karpenterSources(cluster), new Several([], hasCompute)]).map(
    ({ role, isReached }) => ({ role, isReached: or(onHost, isReached) }),
  );
}

/** With no node class in view, the role that the submodule makes stands for them all. */
function karpenterSources(cluster: Cluster): Several<Source> {
  const { deployment } = cluster;
  const [made, classes] = [karpenterNodeRolesOf(deployment), nodeClassesOf(cluster)];
  if (classes.length === 0) {
    const areAllKnown = made.length > 0 || publishedCallsOf(deployment, "eks", "karpenter").isEmpty === true;
    return new Several(
      made.map((role) => ({ role, isReached: undefined })),
      areAllKnown,
    );
  }
  return new Several(classes).flatMap(({ role, reachesMetadata: isReached }) => {
    const named = roleNamedBy(deployment, role);
    const roles = named || made.length === 0 ? [named] : made;
    return new Several(roles.map((each) => ({ role: each, isReached })));
  });
}

function roleOfNodes(deployment: Deployment, nodes: NodeGroup): Role | undefined {
  const given = nodes.setting(nodes.form === "resource" ? "node_role_arn" : "iam_role_arn");
  return rolesOf(deployment).find((role) => role.nodes === nodes) ?? roleNamedBy(deployment, given);
}
