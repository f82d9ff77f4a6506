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

function isSingle({ tier, index, declaration }: Subnet): boolean {
  return tier ? index !== undefined : declaration.isCertain;
}
