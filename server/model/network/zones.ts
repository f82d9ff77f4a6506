import type { Field } from "../../evaluate/field";
import { and, every, type Truth } from "../../evaluate/truth";
import type { Subnet } from "./subnets";

export function shareOneZone(subnets: readonly Subnet[]): Truth {
  const [first, ...others] = subnets;
  if (!first) return undefined;
  const areFixed = every(subnets, (subnet) => isSingle(subnet) || !subnet.zone.isUnknown || undefined);
  return and(
    areFixed,
    every(others, ({ zone }) => zone.value && first.zone.is(zone.value)),
  );
}

/** A single subnet lies in one zone, whether or not it is in view. */
export function isOneSubnetId(ids: Field): boolean {
  const { items, isComplete } = ids.items().map((id) => id.string());
  return isComplete && new Set(items).size === 1 && /^subnet-[\da-f]{8,17}$/.test(items[0] ?? "");
}

function isSingle({ tier, index, declaration }: Subnet): boolean {
  return tier ? index !== undefined : declaration.isCertain;
}
