import type { Field } from "../../evaluate/field";
import { not, or, type Truth } from "../../evaluate/truth";
import { atLeast } from "../../facts/version";
import type { Cluster } from "../clusters/clusters";
import type { Install } from "../installs/install";
import { installsOn } from "../installs/installs";
import { type LoadBalancer, loadBalancersOf } from "../kubernetes/load-balancers";
import { isPublic } from "./routes";
import { type Subnet, subnetsIn, vpcOf, workingSubnetsOf } from "./subnets";
import { CLUSTER_TAG_PREFIX, subnetTag } from "./tags";
import type { Vpc } from "./vpcs";
import { shareOneZone } from "./zones";

/** The tag by which the load balancer controller finds the subnets for a scheme. */
export interface SubnetRole {
  readonly scheme: string;
  readonly tag: string;
  readonly isPublic: boolean;
}

export const SUBNET_ROLES: readonly SubnetRole[] = [
  { scheme: "internet-facing", tag: "kubernetes.io/role/elb", isPublic: true },
  { scheme: "internal", tag: "kubernetes.io/role/internal-elb", isPublic: false },
];

/** Subnets that should have a role and do not, or that have it for other clusters only. */
export interface DiscoveryGap {
  readonly role: SubnetRole;
  readonly untagged: readonly [Subnet, ...Subnet[]];
  /** Set when a load balancer that is wanted cannot be made. */
  readonly breaks?: "no-subnet" | "one-zone" | "other-cluster";
  readonly controller?: Install;
  readonly loadBalancer?: LoadBalancer;
}

export function discoveryGapsOf(cluster: Cluster): DiscoveryGap[] {
  const vpc = vpcOf(cluster);
  if (!vpc) return [];
  const [controller] = installsOn(cluster, "aws-load-balancer-controller").items;
  const inView = loadBalancersOf(cluster.deployment, controller);
  const discovering = inView.items.filter(({ discoversSubnets }) => discoversSubnets !== false);
  if (inView.items.length > 0 && discovering.length === 0) return [];
  const hasPublicSubnets = subnetsIn(vpc).some(isPublic);

  return SUBNET_ROLES.flatMap((role): DiscoveryGap[] => {
    const tagged = subnetsIn(vpc).filter((subnet) => hasRole(subnet, role));
    if (!tagged.isComplete) return [];
    const asking = discovering.filter(({ scheme, discoversSubnets }) => discoversSubnets && scheme === role.scheme);
    const isWanted = inView.items.length > 0 ? asking.length > 0 : hasPublicSubnets === role.isPublic;
    const [taken, ...alsoTaken] = tagged.items;
    if (taken && isWanted && controller && tagged.every((subnet) => isSkipped(subnet, cluster, controller))) {
      return [{ role, untagged: [taken, ...alsoTaken], breaks: "other-cluster", controller, loadBalancer: asking[0] }];
    }
    const [first, ...others] = subnetsFitFor(role, cluster, vpc).filter((subnet) => hasRole(subnet, role) === false);
    if (!first) return [];
    const gap = { role, untagged: [first, ...others] as const, controller };
    if (tagged.isEmpty) {
      const breaks = isWanted && controller && findsSubnetsByTagAlone(controller) ? "no-subnet" : undefined;
      return [{ ...gap, breaks, loadBalancer: asking[0] }];
    }
    const loadBalancer = asking.find(({ isApplication }) => isApplication);
    const isTooFew = loadBalancer && controller && needsTwoZones(controller) && shareOneZone(tagged.items);
    return isTooFew ? [{ ...gap, breaks: "one-zone", loadBalancer }] : [];
  });
}

export function hasRole(subnet: Subnet, { tag }: SubnetRole): Truth {
  const value = subnetTag(subnet, tag);
  return value ? or(value.is("1"), value.is("")) : false;
}

/** The controller passes over a subnet that is tagged for some clusters, but not for the one that it was told of. */
function isSkipped(subnet: Subnet, cluster: Cluster, controller: Install): boolean {
  const told = controller.values.get("clusterName").or(cluster.name).string();
  const isClaimed = subnet.tagLayers.some((layer) =>
    layer.entries().items.some(({ name, isAbsent }) => name?.startsWith(CLUSTER_TAG_PREFIX) && !isAbsent),
  );
  return (
    isClaimed &&
    told !== undefined &&
    told === cluster.name.string() &&
    !subnetTag(subnet, CLUSTER_TAG_PREFIX + told) &&
    featureGate(controller, "SubnetsClusterTagCheck").bool(true) === true
  );
}

/** The subnets that should have the role. Of private ones, those where the cluster runs, and never a database's. */
function subnetsFitFor(role: SubnetRole, cluster: Cluster, vpc: Vpc): readonly Subnet[] {
  const { items } = subnetsIn(vpc).filter((subnet) => isPublic(subnet) === role.isPublic);
  if (role.isPublic) return items;
  const plain = items.filter(({ tier, declaration }) =>
    tier ? tier === "private" : !/db|data|rds|cache|intra|isolated/i.test(declaration.name),
  );
  const working = new Set(workingSubnetsOf(cluster).map(({ family }) => family));
  const used = plain.filter(({ family }) => working.has(family));
  return used.length > 0 ? used : plain;
}

/** From 2.13 the controller goes by route tables when no subnet has the tag. */
function findsSubnetsByTagAlone(controller: Install): Truth {
  const version = controller.appVersion;
  return or(
    version === undefined ? undefined : !atLeast(version, "2.13.0"),
    not(featureGate(controller, "SubnetDiscoveryByReachability").bool(true)),
  );
}

function needsTwoZones(controller: Install): Truth {
  return not(featureGate(controller, "ALBSingleSubnet").bool(false));
}

function featureGate({ values }: Install, name: string): Field {
  return values.get("controllerConfig", "featureGates", name);
}
