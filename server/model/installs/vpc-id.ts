import { not, or } from "../../evaluate/truth";
import type { Install } from "./installs";

/** Whether the load balancer controller must ask instance metadata for its VPC, from off the host's network. */
export function needsMetadata({ values }: Install): boolean {
  const tags = values.get("vpcTags");
  const hasTags = tags.value?.kind === "map" ? not(tags.entries().isEmpty) : tags.isSet;
  return or(values.get("vpcId").isSet, hasTags, values.get("hostNetwork").bool(false)) === false;
}
