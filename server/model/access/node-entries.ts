import type { Field } from "../../evaluate/field";
import { and } from "../../evaluate/truth";
import type { Cluster } from "../clusters/clusters";
import { namesCluster } from "../clusters/links";
import { type NodeGroup, nodeGroupsOf } from "../clusters/node-groups";
import type { Subject } from "../stack";
import { publishedCallsOf } from "../terraform/published";

/** An access entry that a module makes for a node role that it was given. */
export interface NodeEntry extends Subject {
  readonly principal: Field;
}

export function nodeEntriesOf(cluster: Cluster): NodeEntry[] {
  const selfManaged = nodeGroupsOf(cluster).items.filter(
    (nodes) =>
      !nodes.isManaged &&
      (nodes.release?.major ?? 0) >= 20 &&
      and(
        nodes.setting("create_access_entry").bool(true),
        nodes.setting("create_iam_instance_profile").bool(true) === false,
      ),
  );
  const karpenters = publishedCallsOf(cluster.stack, "eks", "karpenter").items.filter((call) =>
    and(
      namesCluster(call.argument("cluster_name"), cluster),
      call.setting("create_access_entry").bool(false),
      call.setting("create_node_iam_role").bool(true) === false,
    ),
  );
  return [
    ...selfManaged.map((nodes) => ({ ...nodes, principal: nodes.setting("iam_role_arn") })),
    ...karpenters.map((call) => ({
      label: call.label,
      place: call.place,
      declaration: call.declaration,
      principal: call.argument("node_iam_role_arn"),
    })),
  ];
}

/** The managed group that runs with this role, for which EKS makes an entry by itself. */
export function managedGroupWith(role: Field, cluster: Cluster): NodeGroup | undefined {
  const [output, key, attribute] =
    role.reference && role.reference.target === cluster.declaration ? role.reference.path : [];
  return nodeGroupsOf(cluster).items.find((nodes) => {
    const given = nodes.setting(nodes.form === "resource" ? "node_role_arn" : "iam_role_arn");
    const isOutput =
      output === "eks_managed_node_groups" && String(key) === nodes.own.name && attribute === "iam_role_arn";
    const isOwn =
      role.reference !== undefined &&
      role.reference.target === nodes.declaration &&
      role.reference.path[0] === "iam_role_arn";
    return nodes.isManaged && (isOutput || isOwn || (role.value !== undefined && given.is(role.value)));
  });
}
