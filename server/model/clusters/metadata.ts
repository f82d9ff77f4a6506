import type { Field } from "../../evaluate/field";
import { not, type Truth } from "../../evaluate/truth";
import { atLeast } from "../../facts/version";
import type { NodeGroup } from "./node-groups";

/** Whether a pod off the host's network can reach instance metadata, and so borrow the node's role. */
export function reachesMetadata(group: NodeGroup): Truth {
  const { hasLaunchTemplate, ownLaunchTemplate, release } = group;
  if (hasLaunchTemplate === undefined) return undefined;
  if (!hasLaunchTemplate) return not(runsAl2023(group));
  // Where the user's own template leaves the limit out, the image and the account's defaults decide.
  if (ownLaunchTemplate) return admitsPods(ownLaunchTemplate.block("metadata_options"), undefined);
  if (!release || release.major < 18) return undefined;
  return admitsPods(group.setting("metadata_options"), release.major >= 21 ? 1 : 2);
}

function admitsPods(options: Field, defaultHops: number | undefined): Truth {
  if (options.get("http_endpoint").is("disabled")) return false;
  // The limit applies to the token's response, which the first version of the service does without.
  if (options.get("http_tokens").is("optional")) return true;
  const hops = options.get("http_put_response_hop_limit").number(defaultHops);
  return hops === undefined ? undefined : hops > 1;
}

/** EKS gives AL2023 a hop limit of 1, and takes AL2023 unasked on clusters made at 1.30 or later. */
function runsAl2023(group: NodeGroup): Truth {
  const type = group.setting("ami_type");
  if (!type.isAbsent) return type.string()?.startsWith("AL2023");
  if (group.release && group.release.major >= 21) return true;
  const version = group.cluster?.version.string();
  return version === undefined ? undefined : atLeast(version, "1.30");
}
