import type { Field } from "../../evaluate/field";
import { and, every, type Truth } from "../../evaluate/truth";
import type { Subnet } from "./subnets";

const MADE_UP = /12345|abcde|(.)\1{5}/;

export function shareOneZone(subnets: readonly Subnet[]): Truth {
  const [first, ...others] = subnets;
  // An empty zone counts as unset, and AWS then picks one for each subnet.
  if (!first || first.zone.is("")) return undefined;
  const areFixed = every(subnets, (subnet) => isSingle(subnet) || !subnet.zone.isUnknown || undefined);
  return and(
    areFixed,
    every(others, ({ zone }) => zone.value && first.zone.is(zone.value)),
  );
}

/** A single subnet lies in one zone, whether or not it is in the files. */
export function isOneSubnetId(ids: Field): boolean {
  const { items, isComplete } = ids.items().map((id) => id.string());
  const [id = "", ...others] = items;
  // Each copy of a made-up id is there to be replaced by another subnet's.
  const isToBeReplaced = others.length > 0 && MADE_UP.test(id);
  return isComplete && /^subnet-[\da-f]{8,17}$/.test(id) && others.every((other) => other === id) && !isToBeReplaced;
}

function isSingle({ tier, index, declaration }: Subnet): boolean {
  return tier ? index !== undefined : declaration.isCertain;
}

/** The vpc module takes the next of its zones for each subnet of a kind. */
export function spanZones(subnets: readonly Subnet[]): boolean {
  const [first, ...others] = subnets;
  const isElsewhere = ({ zone, family, index, declaration }: Subnet): boolean =>
    (zone.value && first?.zone.is(zone.value)) === false ||
    (family === first?.family &&
      index === 1 &&
      zone.isUnknown &&
      declaration.body.get("azs").items().items.length !== 1);
  return others.some(isElsewhere);
}
