import { imageTypeOf } from "../clusters/images";
import type { NodeGroup } from "../clusters/node-groups";
import type { KubernetesObject } from "../kubernetes/objects";
import { MEBIBYTE, quantityIn } from "./quantities";

const GIBIBYTE = 1024 * MEBIBYTE;

/** In GiB, what both EKS and Karpenter give a Linux node. */
const DEFAULT_DISK = 20;

/** A launch template, or eksctl, may bring other disks. */
export function diskOfGroup(nodes: NodeGroup): number | undefined {
  if (nodes.form === "eksctl" || nodes.hasLaunchTemplate !== false || (nodes.release?.major ?? 18) < 18)
    return undefined;
  const isLinux = nodes.setting("ami_type").isAbsent || /^(AL2|BOTTLEROCKET)/.test(imageTypeOf(nodes) ?? "");
  const size = isLinux ? nodes.setting("disk_size").number(DEFAULT_DISK) : undefined;
  return size && size * GIBIBYTE;
}

/** Karpenter counts local disks only with an `instanceStorePolicy`. Source: its `ephemeralStorage`. */
export function diskOfClass(nodeClass: KubernetesObject, family: string): number | undefined {
  const spec = nodeClass.at(["spec"]);
  if (!/^(AL2|Bottlerocket)/.test(family) || !spec.get("instanceStorePolicy").isAbsent) return undefined;
  const { items, isComplete } = spec
    .get("blockDeviceMappings")
    .items()
    .map((mapping) => quantityIn(mapping.get("ebs", "volumeSize")));
  return isComplete ? Math.max(DEFAULT_DISK * GIBIBYTE, ...items) : undefined;
}
