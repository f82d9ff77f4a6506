import type { Field } from "../../evaluate/field";
import type { Cluster } from "../../model/clusters/clusters";
import { isPublic } from "../../model/network/routes";
import { clusterTagKey } from "../../model/network/security-groups";
import { allSubnetsOf, oneOfEachFamily, type Subnet, subnetsIn } from "../../model/network/subnets";
import { assign, type Code, correct, type Patch, together } from "../write";

/** Sets a field of each subnet, with one change for all the subnets that a block or an argument makes. */
export function assignToSubnets(
  subnets: readonly Subnet[],
  fieldOf: (subnet: Subnet) => Field,
  codeFor: (subnet: Subnet) => Code | undefined,
): Patch {
  const patches = oneOfEachFamily(subnets).map((subnet) => {
    const code = hasMixedFamily(subnet) ? undefined : codeFor(subnet);
    return code === undefined ? undefined : assign(fieldOf(subnet), code, subnets.map(fieldOf));
  });
  return together(...patches);
}

export function tagSubnets(
  subnets: readonly Subnet[],
  key: string,
  codeFor: (subnet: Subnet) => Code | undefined,
): Patch {
  // A tag that a zone's own map sets would win over one in the family's.
  const slotOf = ({ tagLayers: [first], tags }: Subnet): Field => (first?.get(key).entry ? first : tags).get(key);
  return assignToSubnets(subnets, slotOf, codeFor);
}

/** Tags the subnets for this cluster too, with its name as the user writes it. */
export function shareSubnetsWith(cluster: Cluster, subnets: readonly Subnet[]): Patch {
  // A name that is read from another object may close a cycle.
  if (cluster.name.sources.length > 0) return undefined;
  const patches = oneOfEachFamily(subnets).map(({ tags }) => assign(tags.get(clusterTagKey(cluster)), "shared"));
  return together(...patches);
}

/** Only the vpc module's private subnets can be given a NAT gateway without inventing a layout. */
export function enableNatGateway(isolated: readonly Subnet[]): Patch {
  const vpc = isolated[0]?.vpc;
  if (!vpc?.call || !isolated.every((subnet) => subnet.tier === "private" && subnet.vpc === vpc)) return undefined;
  if (!subnetsIn(vpc).items.some(({ tier }) => tier === "public")) return undefined;
  const { call } = vpc;
  const hasLayout = !call.argument("single_nat_gateway").or(call.argument("one_nat_gateway_per_az")).isAbsent;
  return together(
    correct(call.argument("enable_nat_gateway"), true),
    hasLayout ? [] : assign(call.argument("single_nat_gateway"), true),
  );
}

/** One block may make public and private subnets, and a change to it would reach both. */
function hasMixedFamily(subnet: Subnet): boolean {
  const family = allSubnetsOf(subnet.stack).items.filter((other) => other.family === subnet.family);
  return family.some((other) => isPublic(other) !== isPublic(subnet));
}
