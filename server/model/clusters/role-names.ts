import type { Field } from "../../evaluate/field";
import { concatenate } from "../../evaluate/text";
import { and, type Truth } from "../../evaluate/truth";
import type { Value } from "../../evaluate/value";
import { type Deployment, type Subject, subjectOf } from "../deployment";
import { type PublishedCall, publishedCallsOf } from "../terraform/published";
import { type Cluster, clustersOf } from "./clusters";
import { allNodeGroupsOf, type NodeGroup } from "./node-groups";

/** A name from which a module makes the `name_prefix` of an IAM role, by adding one separator. */
export interface PrefixedName {
  readonly subject: Subject;
  readonly name: Value;
  /** The part that the user chose. */
  readonly source: Field;
  /** The flag that makes it the role's whole name instead. */
  readonly flag: Field;
}

export function prefixedRoleNamesOf(deployment: Deployment): PrefixedName[] {
  const ownRoles = [
    ...publishedCallsOf(deployment, "iam", "iam-role", "iam-role-for-service-accounts"),
    ...publishedCallsOf(deployment, "pod-identity"),
  ];
  return [
    ...clustersOf(deployment).flatMap(ofCluster),
    ...allNodeGroupsOf(deployment).flatMap(ofNodes),
    ...publishedCallsOf(deployment, "eks", "karpenter").items.flatMap((call) =>
      ofCall(call, "node_iam_role", true, "Karpenter-", call.argument("cluster_name"), ""),
    ),
    ...ownRoles.flatMap((call) =>
      prefixed(
        subjectOf(call.declaration),
        call.has("use_name_prefix"),
        call.argument("use_name_prefix"),
        "",
        call.argument("name"),
        "",
      ),
    ),
  ];
}

function ofCluster({ call, name, isAutoMode }: Cluster): PrefixedName[] {
  if (!call) return [];
  const hasSeparator = call.argument("prefix_separator").string("-")?.length === 1;
  return [
    ...ofCall(call, "iam_role", hasSeparator, "", name, "-cluster"),
    ...ofCall(call, "node_iam_role", isAutoMode, "", name, "-eks-auto"),
  ];
}

function ofCall(
  call: PublishedCall,
  role: string,
  applies: Truth,
  before: string,
  source: Field,
  after: string,
): PrefixedName[] {
  const isMade = and(applies, call.has(`${role}_use_name_prefix`), call.argument(`create_${role}`).bool(true));
  const [own, flag] = [call.argument(`${role}_name`), call.argument(`${role}_use_name_prefix`)];
  return own.isSet === false
    ? prefixed(call, isMade, flag, before, source, after)
    : prefixed(call, isMade, flag, "", own, "");
}

function ofNodes(nodes: NodeGroup): PrefixedName[] {
  const { own, release, isManaged } = nodes;
  if (!release || release.major < 18) return [];
  const isMade = nodes.setting(isManaged ? "create_iam_role" : "create_iam_instance_profile").bool(true);
  const flag = own.get("iam_role_use_name_prefix").holding(nodes.setting("iam_role_use_name_prefix").value);
  const roleName = nodes.setting("iam_role_name");
  if (roleName.isSet !== false) return prefixed(nodes, isMade, flag, "", roleName, "");
  const name =
    own.get("name").isAbsent && typeof own.key === "object"
      ? own.holding({ ...own.key, origin: undefined })
      : own.get("name");
  return prefixed(nodes, isMade, flag, "", name, isManaged ? "-eks-node-group" : "-node-group");
}

function prefixed(
  subject: Subject,
  isMade: Truth,
  flag: Field,
  before: string,
  source: Field,
  after: string,
): PrefixedName[] {
  if (!and(isMade, flag.bool(true)) || source.isAbsent || !source.value) return [];
  return [{ subject, name: concatenate(before, source.value, after), source, flag }];
}
