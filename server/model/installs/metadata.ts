import { and, not, or, type Truth } from "../../evaluate/truth";
import type { Cluster } from "../clusters/clusters";
import { fargateProfilesOf } from "../clusters/fargate";
import { reachesMetadata } from "../clusters/metadata";
import { nodeGroupsBesideKarpenter } from "../clusters/node-groups";
import type { Subject } from "../deployment";
import { type KubernetesObject, objectsOf } from "../kubernetes/objects";
import { publishedCallsOf } from "../terraform/published";
import { type Install, installsOn } from "./installs";

/** The places where an install's pods can run. */
export interface Hosts {
  readonly kind: "fargate" | "nodes" | "auto-mode";
  readonly subjects: readonly Subject[];
}

/** Where the pods can run, if every such place is known to hide instance metadata from them. */
export function hostsWithoutMetadata({ namespace }: Install, cluster: Cluster): Hosts | undefined {
  const profiles = fargateProfilesOf(cluster).items;
  const claiming = profiles.filter(({ selectors }) =>
    selectors.some((selector) =>
      and(selector.get("namespace").is(namespace), selector.get("labels").entries().isEmpty),
    ),
  );
  if (claiming.length > 0) return { kind: "fargate", subjects: claiming };
  const groups = nodeGroupsBesideKarpenter(cluster);
  const classes = objectsOf(cluster.deployment, "EC2NodeClass", "AWSNodeTemplate");
  const hasKarpenter =
    publishedCallsOf(cluster.deployment, "eks", "karpenter").items.length > 0 ||
    installsOn(cluster, "karpenter").items.length > 0;
  if (hasKarpenter && classes.items.length === 0) return undefined;
  if (
    or(
      groups.some(reachesMetadata),
      classes.items.some((each) => hidesMetadata(each) !== true),
    ) !== false
  )
    return undefined;
  const subjects = [...groups, ...classes];
  if (subjects.length > 0) return { kind: "nodes", subjects };
  if (cluster.isAutoMode) return { kind: "auto-mode", subjects: [cluster] };
  return profiles.length > 0 ? { kind: "fargate", subjects: profiles } : undefined;
}

/** Karpenter's default hop limit is 1 from its `v1` API, and was 2 before. */
function hidesMetadata({ apiVersion, body }: KubernetesObject): Truth {
  const options = body.get("spec", "metadataOptions");
  const hops = options.get("httpPutResponseHopLimit").number(apiVersion.is("karpenter.k8s.aws/v1") ? 1 : 2);
  return and(hops === undefined ? undefined : hops === 1, not(options.get("httpTokens").is("optional")));
}
