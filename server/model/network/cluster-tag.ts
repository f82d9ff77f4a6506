import type { Field } from "../../evaluate/field";
import type { Truth } from "../../evaluate/truth";
import type { Cluster } from "../clusters/clusters";
import { assign, isShared, type Patch, remove } from "../write";
import { clusterTagKey, groupTag, type SecurityGroup } from "./security-groups";
import { isPresent } from "./tags";

export function clusterTagOn(group: SecurityGroup, cluster: Cluster): Field | undefined {
  return groupTag(group, clusterTagKey(cluster));
}

export function hasClusterTag(group: SecurityGroup, cluster: Cluster): Truth {
  return isPresent(clusterTagOn(group, cluster));
}

export function removeClusterTag(group: SecurityGroup, cluster: Cluster): Patch {
  const [ownTags] = group.tagLayers;
  const written = ownTags?.get(clusterTagKey(cluster));
  if (!ownTags || !written || group.origin === "primary") return undefined;
  if (group.origin === "resource" && written.entry?.written && !isShared(written)) return remove(written);
  return assign(written, null);
}
