import { moduleRelease, releasesOf } from "../../facts/modules";
import type { NodeGroup } from "../../model/clusters/node-groups";
import { typeOfSetting, type UnreadKey } from "../../model/clusters/unread-keys";
import { call, type Patch, renameKey, renameKeyAs } from "../write";
import { kindOf } from "../write/types";

/** Gives the key the name that was meant, if its value fits that setting or can be made to. */
export function renameUnreadKey({ release }: NodeGroup, { field, groups }: UnreadKey, meant: string): Patch {
  if (!release) return undefined;
  // An unknown value may be a list already.
  if (meant === "instance_types" && kindOf(field) === undefined)
    return renameKey(field, meant, (type) => call("flatten", [type]));
  if (meant === "instance_type" && kindOf(field) === undefined) return undefined;
  const own = typeOfSetting(release, groups, meant);
  if (own !== undefined && own !== "any") return renameKeyAs(field, meant, own);
  // What an older release takes as `any` must still hold what the newest one declares.
  const newest = moduleRelease("eks", "", releasesOf("eks").at(-1) ?? "");
  return renameKeyAs(field, meant, newest && typeOfSetting(newest, groups, meant), true);
}
