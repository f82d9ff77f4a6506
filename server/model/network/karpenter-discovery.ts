import type { Field } from "../../evaluate/field";
import type { Module } from "../../evaluate/module";
import type { Truth } from "../../evaluate/truth";
import type { Cluster } from "../clusters/clusters";
import { matchesTerm, type Selector } from "../kubernetes/karpenter";
import { foreignCallsOf } from "../terraform/foreign";
import { assign, type Code, codeOf, type Patch, together } from "../write";
import { isPublic } from "./routes";
import { allSecurityGroupsOf, groupsOfCluster, groupTag } from "./security-groups";
import { allSubnetsOf, vpcOf, workingSubnetsOf } from "./subnets";
import { subnetTag } from "./tags";
import { tagSubnets } from "./write-subnets";

export function selectsAnything({ nodeClass: { cluster }, selects, terms }: Selector): Truth {
  if (!cluster || !vpcOf(cluster)) return undefined;
  const { deployment } = cluster;
  if (foreignCallsOf(deployment).some(({ source }) => /subnet|security|karpenter/i.test(source))) return undefined;
  return terms.some((term) =>
    selects === "subnet"
      ? allSubnetsOf(deployment).some((subnet) => matchesTerm(term, (key) => subnetTag(subnet, key)))
      : allSecurityGroupsOf(deployment).some((group) => matchesTerm(term, (key) => groupTag(group, key))),
  );
}

/** Gives the cluster's private subnets or node security group what the first term asks for, where they lack the key. */
export function tagForSelector({ nodeClass: { cluster }, selects, terms }: Selector): Patch {
  if (!cluster) return undefined;
  const wanted = terms.items[0]?.entries().items ?? [];
  return together(...wanted.map((tag) => (selects === "subnet" ? tagNodeSubnets : tagNodeGroup)(cluster, tag)));
}

function tagNodeSubnets(cluster: Cluster, tag: Field): Patch {
  const key = tag.name ?? "";
  const subnets = workingSubnetsOf(cluster).filter((subnet) => isPublic(subnet) === false);
  const lacking = subnets.filter((subnet) => !subnetTag(subnet, key));
  if (subnets.some((subnet) => isAnotherValue(subnetTag(subnet, key), tag))) return undefined;
  return tagSubnets(lacking, key, ({ declaration }) => valueFor(tag, cluster, declaration.module));
}

function tagNodeGroup(cluster: Cluster, tag: Field): Patch {
  const key = tag.name ?? "";
  const group = groupsOfCluster(cluster).node.items[0];
  const present = group && groupTag(group, key);
  if (!group || present) return present && !isAnotherValue(present, tag) ? [] : undefined;
  const value = valueFor(tag, cluster, group.declaration.module);
  const [tags] = group.tagLayers;
  return tags && value !== undefined ? assign(tags.get(key), value) : undefined;
}

/** Another cluster may rely on that value, so it is not overwritten. */
function isAnotherValue(present: Field | undefined, wanted: Field): boolean {
  return present !== undefined && wanted.value !== undefined && present.is(wanted.value) !== true;
}

function valueFor(tag: Field, cluster: Cluster, module: Module): Code | undefined {
  const isClusterName = tag.value && cluster.name.is(tag.value) && module === cluster.declaration.module;
  if (isClusterName) return codeOf(cluster.name, module);
  return /[*?<]/.test(tag.string() ?? "*") ? undefined : tag.string();
}
