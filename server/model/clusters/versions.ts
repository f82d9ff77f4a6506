import type { Field } from "../../evaluate/field";
import { minorOf } from "../../facts/calendar";
import { compareVersions } from "../../facts/version";
import { textOf } from "../../syntax/source";
import type { Addon } from "./addons";
import type { Cluster } from "./clusters";
import { isOfUnknownRelease, type NodeGroup } from "./node-groups";

/** The version that EKS receives, such as "1.33". */
export function kubernetesVersionIn(field: Field | undefined): string | undefined {
  const text = field?.string();
  return text !== undefined && /^1\.\d+$/.test(text) ? text : undefined;
}

/** The version as its author wrote it, where that differs: the number `1.30` reaches EKS as "1.3". */
export function mangledVersionIn(field: Field): string | undefined {
  const written = textOf(field.place);
  return /^1\.\d+0$/.test(written) && Number(written) === field.number() && written !== field.string()
    ? written
    : undefined;
}

/** The version that a group asks for itself, under the one name that its spelling reads. */
export function ownVersionOf(nodes: NodeGroup): Field {
  const major = nodes.release?.major ?? 0;
  return nodes.setting(major >= 21 ? "kubernetes_version" : major >= 18 ? "cluster_version" : "version");
}

export function versionOfNodes(nodes: NodeGroup): string | undefined {
  if (isOfUnknownRelease(nodes)) return undefined;
  const own = ownVersionOf(nodes);
  return kubernetesVersionIn(own.isAbsent ? nodes.cluster?.version : own);
}

/** Neither the group nor its cluster names a version, so a new cluster gets a recent one. */
export function takesDefaultVersion(nodes: NodeGroup): boolean {
  return nodes.isManaged && ownVersionOf(nodes).isAbsent && nodes.cluster?.version.isAbsent === true;
}

const MAX_MINORS_BEHIND = 3;

/** Whether a kubelet or a kube-proxy of this version can work with that control plane. */
export function isWithinSkew(version: string, controlPlane: string): boolean {
  const behind = minorOf(controlPlane) - minorOf(version);
  return behind >= 0 && behind <= MAX_MINORS_BEHIND;
}

/** Whether the add-on is a kube-proxy whose pin cannot run on that version of Kubernetes. */
export function isSkewedProxy(addon: Addon, version: string): boolean {
  const pinned = /^v(1\.\d+)\./.exec(addon.setting("addon_version").string() ?? "")?.[1];
  return addon.name === "kube-proxy" && pinned !== undefined && !isWithinSkew(pinned, version);
}

/** EKS has run only containerd since this version. */
const CONTAINERD_SINCE = "1.24";

/** A cluster whose version is not known is taken to be a recent one. */
export function runsContainerd({ version }: Cluster): boolean {
  return compareVersions(kubernetesVersionIn(version) ?? CONTAINERD_SINCE, CONTAINERD_SINCE) >= 0;
}
