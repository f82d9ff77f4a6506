import { listOf } from "../../common/wording";
import type { Pins } from "../../fixes/terraform/fit-versions";
import type { FixDescription, FixOffer } from "../rule";

export const UPDATE_MODULE_VERSION: FixDescription = {
  safety: "unsafe",
  description: `Takes the module to the newest release of its major, where that one works with the provider. Read the
    plan, as a newer release may change resources.`,
};

export function pinOffer<Id extends string>(id: Id, verb: string, pins: Pins | undefined): FixOffer<Id>[] {
  return pins?.changes.length ? [{ id, title: `${verb} ${listOf(pins.changes)}`, patch: pins.patch }] : [];
}
