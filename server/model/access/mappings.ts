import type { Field } from "../../evaluate/field";
import { DATA_REFUSALS, mappingRefusals } from "../../facts/pitfalls/aws-auth";
import { type NodeGroup, nodeGroupsOf } from "../clusters/node-groups";
import { soleClusterOf } from "../clusters/clusters";
import { type FargateProfile, fargateProfilesOf } from "../clusters/fargate";
import { roleFieldOf } from "../identity/node-roles";
import { isSameRole, roleNamedBy } from "../identity/roles";
import { roleOfNodes } from "../identity/sources";
import { type KubernetesObject, objectsOf } from "../kubernetes/objects";
import { type Configured, type Match, matchesOf } from "../pitfalls/match";
import type { Stack } from "../stack";
import type { AwsAuthWriter } from "./aws-auth";
import { authenticationModeOf } from "./creator";

/** Mappings that match no one, or give no rights. */
export function refusedMappingsOf(stack: Stack, writer: AwsAuthWriter): Match[] {
  const { data, roles, users } = writer;
  // The authenticator decodes JSON, and so takes keys in any case.
  const configured = (own: Field): Configured => ({
    stack,
    subject: writer,
    setting: (name) => own.entries().items.find((each) => each.name?.toLowerCase() === name) ?? own.get(name),
  });
  const ofList = (list: Field, key: "rolearn" | "userarn"): Match[] =>
    (list.value?.kind === "list" ? list.items().items : [])
      .filter(({ value }) => value?.kind === "map")
      .flatMap((mapping) => matchesOf(configured(mapping), mappingRefusals(key)));
  return [
    ...(data ? matchesOf({ stack, subject: writer, setting: () => data }, DATA_REFUSALS) : []),
    ...ofList(roles, "rolearn"),
    ...ofList(users, "userarn"),
  ];
}

/** Lists of mappings that are written as a single one. */
export function unlistedMappingsOf({ data, roles, users }: AwsAuthWriter): Field[] {
  return data ? [roles, users].filter((list) => list.value?.kind === "map" && list.entries().isEmpty === false) : [];
}

/** ConfigMaps of that name that EKS does not look at. */
export function strayConfigMapsOf(stack: Stack): KubernetesObject[] {
  return objectsOf(stack, "ConfigMap").items.filter(
    ({ name, namespace, body, declaration }) =>
      name.is("aws-auth") &&
      !body.get("data", "mapRoles").or(body.get("data", "mapUsers")).isAbsent &&
      (namespace.isAbsent
        ? declaration?.type.startsWith("kubernetes_config_map")
        : namespace.is("kube-system") === false),
  );
}

/** Node groups whose role the writer leaves out of `mapRoles`, on a cluster that knows them in no other way. */
export function unmappedGroupsOf(stack: Stack, writer: AwsAuthWriter): NodeGroup[] {
  const { roles, declaration } = writer;
  const cluster = writer.cluster ?? soleClusterOf(stack);
  if (!cluster || !authenticationModeOf(cluster).is("CONFIG_MAP") || !replacesRoles(writer, "aws_auth_node_"))
    return [];
  return nodeGroupsOf(cluster).items.filter((nodes) => {
    const role = nodes.declaration === declaration ? undefined : roleOfNodes(stack, nodes);
    const isIt = (arn: Field): boolean | undefined => {
      const named = roleNamedBy(stack, arn);
      return named
        ? named === role
        : roleFieldOf(nodes).isAbsent
          ? undefined
          : isSameRole(stack, arn, roleFieldOf(nodes));
    };
    return role && roles.items().some((mapping) => isIt(mapping.get("rolearn"))) === false;
  });
}

/** A Fargate profile of a cluster whose `mapRoles` is written with no mapping for Fargate at all. */
export function unmappedProfileOf(
  stack: Stack,
  writer: AwsAuthWriter,
): { profile: FargateProfile; mayHaveEntry: boolean } | undefined {
  const cluster = writer.cluster ?? soleClusterOf(stack);
  const profiles = cluster ? fargateProfilesOf(cluster).items : [];
  // A module maps the role of its own profiles, which the others may share.
  const [profile] = profiles.some(({ declaration }) => declaration === writer.declaration) ? [] : profiles;
  if (!cluster || !profile || !replacesRoles(writer, "aws_auth_fargate_")) return undefined;
  const mode = authenticationModeOf(cluster);
  const isMapped = writer.roles.items().some((mapping) => {
    const username = mapping.get("username").string("");
    return username?.startsWith("system:node:{{SessionName");
  });
  return isMapped === false && mode.is("API") === false ? { profile, mayHaveEntry: !mode.is("CONFIG_MAP") } : undefined;
}

/** Whether its list takes the place of the mappings that EKS adds. A module adds those of the inputs with this prefix. */
function replacesRoles({ roles, call, declaration, data, creates }: AwsAuthWriter, prefix: string): boolean {
  if (!declaration || declaration.block.blocks.some(({ type }) => type === "lifecycle")) return false;
  const hasOwnLists = call?.declaration.body.entries().some(({ name = "" }) => name.startsWith(prefix));
  // A patch with no mapRoles leaves the one that EKS wrote.
  return !hasOwnLists && !(data && roles.isAbsent && !creates);
}
