import type { Field } from "../../evaluate/field";
import type { Truth } from "../../evaluate/truth";
import type { Cluster } from "../clusters/clusters";
import { clusterTagKey, groupTag, type SecurityGroup } from "./security-groups";
import { isPresent } from "./tags";

export function clusterTagOn(group: SecurityGroup, cluster: Cluster): Field | undefined {
  return groupTag(group, clusterTagKey(cluster));
}

export function hasClusterTag(group: SecurityGroup, cluster: Cluster): Truth {
  return isPresent(clusterTagOn(group, cluster));
}
