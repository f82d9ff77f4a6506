import { unknown } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { Several } from "../../evaluate/truth";
import type { Reference } from "../../evaluate/value";
import { distinctBy, groupBy } from "../../common/collections";
import type { Cluster } from "../clusters/clusters";
import { nodeGroupsOf } from "../clusters/node-groups";
import { concept, type Deployment, type Subject, subjectOf } from "../deployment";
import { resourcesOf } from "../terraform/declarations";
import { targetsOf } from "../terraform/targets";
import { type Vpc, vpcNamedBy, vpcsOf } from "./vpcs";

/** An `aws_subnet`, or one subnet of the vpc module. Where their number is unknown, one stands for them all. */
export interface Subnet extends Subject {
  readonly deployment: Deployment;
  readonly declaration: Declaration;
  /** Names it together with the subnets that the same block or argument makes. */
  readonly family: string;
  readonly vpc?: Vpc;
  readonly vpcId?: Field;
  /** The vpc module's kind of subnet, and the position among those. */
  readonly tier?: Tier;
  readonly index?: number;
  readonly zone: Field;
  /** The argument that tags this subnet and its family. */
  readonly tags: Field;
  /** Every map of tags that it gets, the one that wins first. */
  readonly tagLayers: readonly Field[];
  /** `map_public_ip_on_launch`, with its default. */
  readonly assignsPublicIp: Field;
}

const TIERS = ["public", "private", "intra", "database", "elasticache", "redshift"] as const;
export type Tier = (typeof TIERS)[number];

export const allSubnetsOf = concept((deployment: Deployment): Several<Subnet> => {
  const ofModules = vpcsOf(deployment).flatMap((vpc) => TIERS.flatMap((tier) => tierSubnets(vpc, tier)));
  const resources = resourcesOf(deployment, "aws_subnet").map((resource) => resourceSubnet(deployment, resource));
  return Several.concat([new Several(ofModules), resources]);
});

export const subnetsIn = concept((vpc: Vpc): Several<Subnet> =>
  allSubnetsOf(vpc.deployment).filter((subnet) =>
    subnet.vpc || subnet.vpcId?.reference ? subnet.vpc === vpc : undefined,
  ),
);

export function subnetsNamedBy(deployment: Deployment, ids: Field): Several<Subnet> {
  const { items, isComplete } = targetsOf(ids).flatMap((reference) => {
    const named =
      byDeclaration(deployment)
        .get(reference.target)
        ?.filter((subnet) => isNamedBy(subnet, reference)) ?? [];
    return new Several(named, named.length > 0);
  });
  return new Several([...new Set(items)], isComplete);
}

const byDeclaration = concept((deployment: Deployment) =>
  groupBy(allSubnetsOf(deployment), ({ declaration }) => declaration),
);

export const vpcOf = concept(({ deployment, vpcId, subnetIds }: Cluster): Vpc | undefined =>
  vpcId.isAbsent ? subnetsNamedBy(deployment, subnetIds).items[0]?.vpc : vpcNamedBy(deployment, vpcId),
);

/** The subnets in view that the cluster's nodes run in; with no such node, those of its control plane. */
export function workingSubnetsOf(cluster: Cluster): readonly Subnet[] {
  const named = ({ subnetIds }: { subnetIds: Field }): readonly Subnet[] =>
    subnetsNamedBy(cluster.deployment, subnetIds).items;
  const ofNodes = nodeGroupsOf(cluster).items.flatMap(named);
  return [...new Set(ofNodes.length > 0 ? ofNodes : named(cluster))];
}

/** The first subnet of each family. */
export function oneOfEachFamily(subnets: readonly Subnet[]): Subnet[] {
  return distinctBy(subnets, ({ family }) => family);
}

export function familiesOf(subnets: readonly Subnet[]): string {
  return oneOfEachFamily(subnets)
    .map(({ family }) => family)
    .join(", ");
}

function isNamedBy({ tier, index }: Subnet, { path: [output, position] }: Reference): boolean {
  if (!tier) return true;
  return output === `${tier}_subnets` && (position === undefined || index === undefined || position === index);
}

function tierSubnets(vpc: Vpc, tier: Tier): Subnet[] {
  const { call, declaration, deployment } = vpc;
  const blocks = declaration.body.get(`${tier}_subnets`);
  if (!call || blocks.items().isEmpty) return [];
  const { items, isComplete } = blocks.items();
  const zones = declaration.body.get("azs").items();
  const tags = call.argument(`${tier}_subnet_tags`);
  const family = `${call.label}.${tier}_subnets`;
  const assignsPublicIp = call.setting("map_public_ip_on_launch");
  return (isComplete ? items.map((_, index) => index) : [undefined]).map((index) => {
    const isKnown = zones.isComplete && (index !== undefined || zones.items.length === 1);
    const zone = (isKnown ? zones.items[(index ?? 0) % zones.items.length] : undefined) ?? blocks.holding(unknown());
    const perZone = call.argument(`${tier}_subnet_tags_per_az`).get(zone.value ?? unknown());
    return {
      label: index === undefined ? family : `${family}[${index}]`,
      place: blocks.keyPlace,
      deployment,
      declaration,
      family,
      vpc,
      tier,
      index,
      zone,
      tags,
      tagLayers: [perZone, tags, call.argument("tags")],
      assignsPublicIp: tier === "public" ? assignsPublicIp : assignsPublicIp.holding(undefined),
    };
  });
}

function resourceSubnet(deployment: Deployment, declaration: Declaration): Subnet {
  const { body, address, isCertain } = declaration;
  const zone = body.get("availability_zone").or(body.get("availability_zone_id"));
  return {
    ...subjectOf(declaration),
    deployment,
    declaration,
    family: address.replace(/\[[^[]*\]$/, ""),
    vpc: vpcNamedBy(deployment, body.get("vpc_id")),
    vpcId: body.get("vpc_id"),
    zone: zone.isAbsent || (!isCertain && zone.isUnknown) ? zone.holding(unknown()) : zone,
    tags: body.get("tags"),
    tagLayers: [body.get("tags")],
    assignsPublicIp: body.get("map_public_ip_on_launch"),
  };
}
