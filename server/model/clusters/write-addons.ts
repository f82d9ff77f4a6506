import type { Fields } from "../../edit/code";
import { addBlocks, assign, block, correct, freshName, type Patch, referTo, remove } from "../write";
import type { Addon } from "./addons";
import type { Cluster } from "./clusters";

/** Whether an add-on that `addAddon` writes can take this argument. */
export function newAddonTakes({ call }: Cluster, key: string): boolean {
  const map = call?.spelling("addons");
  return map === undefined ? key !== "before_compute" : (call?.release?.keysOf(map)?.has(key) ?? false);
}

/**
 * Adds an add-on to the EKS module's map, or else as an `aws_eks_addon` after the cluster. Settings are spelled as in
 * the module, and their code is meant for the cluster's own module.
 */
export function addAddon(cluster: Cluster, name: string, settings: Fields): Patch {
  const { call, declaration } = cluster;
  if (call?.has("addons")) return assign(call.argument("addons").get(name), settings);
  const path = cluster.pathOf("name");
  const clusterName = path && referTo(declaration, path, declaration.module);
  if (!clusterName) return undefined;
  const { pod_identity_association: associations, ...plain } = settings;
  const label = freshName(declaration.module, "resource", "aws_eks_addon", name.replaceAll("-", "_"));
  const nested = Array.isArray(associations) ? (associations as readonly Fields[]) : [];
  return addBlocks(
    declaration,
    block(
      "resource",
      ["aws_eks_addon", label],
      { cluster_name: clusterName, addon_name: name, ...plain },
      ...nested.map((association) => block("pod_identity_association", [], association)),
    ),
  );
}

/** Where one argument pins several add-ons, as under `for_each`, this one's version becomes null. */
export function unpinAddon(addon: Addon): Patch {
  const pin = addon.setting("addon_version");
  return remove(pin) ?? correct(pin, null);
}
