import type { Field } from "../../evaluate/field";
import { usesIn } from "../../evaluate/uses";
import { releasesWithKey } from "../../facts/modules";
import { concept, type Deployment } from "../deployment";
import { type NodeGroup, nodeGroupsOf } from "./node-groups";

/** The groups that get this very setting: the group alone, or all that take it from the module's defaults. */
export function sharersOf(nodes: NodeGroup, name: string): readonly NodeGroup[] {
  const inherits = (group: NodeGroup): boolean =>
    group.own.get(name).isAbsent && group.defaults?.name === nodes.defaults?.name;
  const isInherited = nodes.cluster && inherits(nodes) && !nodes.setting(name).isAbsent;
  return nodes.cluster && isInherited ? nodeGroupsOf(nodes.cluster).items.filter(inherits) : [nodes];
}

/** Where to change a setting: in the defaults if every group that takes it from there needs that, else in the group. */
export function slotFor(nodes: NodeGroup, name: string, needsIt: (group: NodeGroup) => boolean): Field {
  return sharersOf(nodes, name).every(needsIt) ? nodes.setting(name) : nodes.own.get(name);
}

export interface Sizes {
  readonly min: number;
  readonly desired: number;
  readonly max: number;
}

export function sizesOf(nodes: NodeGroup): Sizes | undefined {
  const { release, form, isManaged } = nodes;
  if (form !== "resource" && (!release || release.major < 18)) return undefined;
  const least = release && (release.major >= 21 || (isManaged && form === "entry")) ? 1 : 0;
  const size = (name: string, fallback: number): number | undefined =>
    nodes.setting(name).number(form === "resource" ? undefined : fallback);
  const [min, desired, max] = [size("min_size", least), size("desired_size", 1), size("max_size", 3)];
  return min === undefined || desired === undefined || max === undefined ? undefined : { min, desired, max };
}

/** A key of a node group, or of its defaults, that the EKS module's release never reads. */
export interface UnreadKey {
  readonly field: Field;
  readonly name: string;
  /** The keys that are read there. */
  readonly known: ReadonlySet<string>;
  /** No release in the tables has it, and the one in use may be newer than they are. */
  readonly mayBeNew: boolean;
}

export function unreadKeysOf({ own, defaults, release, form, cluster }: NodeGroup): UnreadKey[] {
  if (form !== "entry" || !release || !cluster) return [];
  const sources = [
    { map: own, variable: own.parent?.name ?? "" },
    { map: defaults, variable: defaults?.name ?? "" },
  ];
  return sources.flatMap(({ map, variable }) => {
    const known = release.keysOf(variable);
    if (!map || !known) return [];
    return map.entries().items.flatMap((field) => {
      const { name } = field;
      if (name === undefined || known.has(name) || field.isAbsent || keysReadByUser(cluster.deployment).has(name))
        return [];
      const isNew = releasesWithKey("eks", variable, name).length === 0;
      return [{ field, name, known, mayBeNew: isNew && cluster.call?.resolution.mayBeNewer === true }];
    });
  });
}

/** Attributes that the user's own expressions read from an element, as in `group.instance_type`. */
const keysReadByUser = concept(({ root }: Deployment): ReadonlySet<string | number> => {
  const uses = root.modules.flatMap(usesIn);
  return new Set(
    uses.flatMap(({ path }) =>
      /^(module|data)$|^aws_/.test(String(path[0])) ? [] : path.slice(/^(var|local)$/.test(String(path[0])) ? 2 : 1),
    ),
  );
});
