import type { Field } from "../../../evaluate/field";
import { membersOf } from "../../../model/clusters/node-groups";
import { entriesOf } from "../writing/defaults";
import type { Move } from "../writing/move";
import type { Nodes } from "./nodes";

export interface GroupMap {
  readonly kind: "managed" | "self-managed" | "fargate";
  readonly map: string;
  readonly defaults: string;
}

export const GROUP_MAPS: readonly GroupMap[] = [
  { kind: "managed", map: "eks_managed_node_groups", defaults: "eks_managed_node_group_defaults" },
  { kind: "self-managed", map: "self_managed_node_groups", defaults: "self_managed_node_group_defaults" },
  { kind: "fargate", map: "fargate_profiles", defaults: "fargate_profile_defaults" },
];

/** All that holds settings for these groups: their entries, and their defaults. */
export function holdersOf(move: Move, { map, defaults }: GroupMap): Field[] {
  return move.has(map) ? [...entriesOf(move, map), ...move.fields(defaults)] : [];
}

export function nodesOf(move: Move, { map, defaults }: GroupMap): Nodes[] {
  return move.instances.flatMap(({ call: { declaration } }) => {
    const { body } = declaration;
    const shared = { defaults: body.get(defaults), version: body.get("cluster_version") };
    return membersOf(body.get(map)).items.map((own) => ({ own, ...shared }));
  });
}
