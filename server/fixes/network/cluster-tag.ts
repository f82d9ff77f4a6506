import type { Cluster } from "../../model/clusters/clusters";
import { clusterTagKey, type SecurityGroup } from "../../model/network/security-groups";
import { assign, isShared, type Patch, remove } from "../write";

export function removeClusterTag(group: SecurityGroup, cluster: Cluster): Patch {
  const [ownTags] = group.tagLayers;
  const written = ownTags?.get(clusterTagKey(cluster));
  if (!ownTags || !written || group.origin === "primary") return undefined;
  if (group.origin === "resource" && written.entry?.written && !isShared(written)) return remove(written);
  return assign(written, null);
}
