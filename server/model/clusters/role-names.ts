import type { Field } from "../../evaluate/field";
import { concatenate } from "../../evaluate/text";
import { and, type Truth } from "../../evaluate/truth";
import type { Value } from "../../evaluate/value";
import { type Deployment, type Subject, subjectOf } from "../deployment";
import { resourcesOf } from "../terraform/declarations";
import { type PublishedCall, publishedCallsOf } from "../terraform/published";
import { type Cluster, clustersOf } from "./clusters";
import { type FargateProfile, fargateProfilesOf } from "./fargate";
import { allNodeGroupsOf, type NodeGroup } from "./node-groups";

/** The `name_prefix` of an IAM role, as the user writes it or as a module makes it from a name. */
export interface PrefixedName {
  readonly subject: Subject;
  readonly prefix: Value;
  /** The part that the user chose. */
  readonly source: Field;
  /** The flag that makes it the role's whole name instead, less the separator. Only modules have one. */
  readonly flag?: Field;
}

export function prefixedRoleNamesOf(deployment: Deployment): PrefixedName[] {
  const ownRoles = [
    ...publishedCallsOf(deployment, "iam", "iam-role", "iam-role-for-service-accounts"),
    ...publishedCallsOf(deployment, "pod-identity"),
  ];
  return [
    ...clustersOf(deployment).flatMap(ofCluster),
    ...allNodeGroupsOf(deployment).flatMap(ofNodes),
    ...clustersOf(deployment).flatMap(ofFargate),
    ...resourcesOf(deployment, "aws_iam_role").items.flatMap((role) => {
      const source = role.body.get("name_prefix");
      return source.value ? [{ subject: subjectOf(role), prefix: source.value, source }] : [];
    }),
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
  if (!nodes.release || nodes.release.major < 18) return [];
  return nodes.isManaged
    ? ofMember(nodes, "create_iam_role", "-eks-node-group")
    : ofMember(nodes, "create_iam_instance_profile", "-node-group");
}

function ofFargate(cluster: Cluster): PrefixedName[] {
  const major = cluster.call?.release?.major ?? 0;
  const entries = fargateProfilesOf(cluster).items.filter(({ declaration }) => declaration === cluster.declaration);
  return major < 19 ? [] : entries.flatMap((profile) => ofMember(profile, "create_iam_role", ""));
}

/** Its role is named after its `name`, else after its key in the module's map. */
function ofMember(member: NodeGroup | FargateProfile, creates: string, suffix: string): PrefixedName[] {
  const { own } = member;
  const isMade = member.setting(creates).bool(true);
  const flag = own.get("iam_role_use_name_prefix").holding(member.setting("iam_role_use_name_prefix").value);
  const roleName = member.setting("iam_role_name");
  if (roleName.isSet !== false) return prefixed(member, isMade, flag, "", roleName, "");
  const name =
    own.get("name").isAbsent && typeof own.key === "object"
      ? own.holding({ ...own.key, origin: undefined })
      : own.get("name");
  return prefixed(member, isMade, flag, "", name, suffix);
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
  return [{ subject, prefix: concatenate(before, source.value, after, "-"), source, flag }];
}
