import type { Field } from "../../evaluate/field";
import { allNodeGroupsOf, type NodeGroup } from "../../model/clusters/node-groups";
import { sharersOf } from "../../model/clusters/node-settings";
import { assign, type Code, isShared, type Patch, rewrite } from "../write";

/** Changes a group's setting. Text that serves several groups, as a `for` does, changes only if all of them need that. */
export function changeSetting(
  nodes: NodeGroup,
  name: string,
  code: Code,
  needsIt: (group: NodeGroup) => boolean,
): Patch {
  const all = allNodeGroupsOf(nodes.stack);
  const reachesOthers = (fieldOf: (group: NodeGroup) => Field): boolean => {
    const text = fieldOf(nodes).value?.origin?.node;
    return text !== undefined && all.some((other) => fieldOf(other).value?.origin?.node === text && !needsIt(other));
  };
  const slot = sharersOf(nodes, name).every(needsIt) ? nodes.setting(name) : nodes.own.get(name);
  const atSource =
    slot.isAbsent || isShared(slot) || reachesOthers((each) => each.setting(name)) ? undefined : rewrite(slot, code);
  const alike = all.filter(needsIt).map(({ own }) => own.get(name));
  return atSource ?? (reachesOthers(({ own }) => own) ? undefined : assign(slot, code, alike));
}
