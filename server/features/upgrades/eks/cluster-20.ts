import { pairsOf } from "../../../edit/shape";
import type { Field } from "../../../evaluate/field";
import type { ModuleRelease } from "../../../facts/modules";
import { OLD_DEFAULTS } from "../../../facts/renames/behaviour";
import { entriesOf, fill } from "../writing/defaults";
import type { Move } from "../writing/move";
import { Settings } from "../writing/settings";
import { splitOffAwsAuth } from "./aws-auth";
import { GROUP_MAPS, holdersOf, nodesOf } from "./groups";
import { checkKeys, dropKey, noteUnread, rename, setKey } from "./keys";
import { keepPlatform } from "./nodes";

const [ON_CREATE, ON_UPDATE] = ["resolve_conflicts_on_create", "resolve_conflicts_on_update"];

export function clusterTo20(move: Move, to: ModuleRelease): void {
  move.keep(OLD_DEFAULTS.clusterOf19);
  move.drop("cluster_iam_role_dns_suffix");
  splitOffAwsAuth(move, to);

  const addons = entriesOf(move, "cluster_addons");
  for (const addon of addons) splitConflictMode(move, addon);
  const keysOf = (map: string): (ReadonlySet<string> | undefined)[] => [move.from.keysOf(map), to.keysOf(map)];
  checkKeys(move, addons, keysOf("cluster_addons"), to, ["resolve_conflicts"]);
  fill(move, "cluster_addons", "addon", () => pairsOf(OLD_DEFAULTS.addonOf19), ["preserve"]);
  noteUnread(
    move,
    new Settings(move, "cluster_addons", true),
    `"resolve_conflicts", which is now "${ON_CREATE}" and "${ON_UPDATE}"`,
  );

  for (const group of GROUP_MAPS) checkKeys(move, holdersOf(move, group), keysOf(group.map), to, []);
  keepPlatform(
    move,
    GROUP_MAPS.filter(({ kind }) => kind === "self-managed").flatMap((group) => nodesOf(move, group)),
  );

  move.tell(
    "person",
    move.at(),
    "the cluster's authentication mode becomes API_AND_CONFIG_MAP, which cannot be undone",
  );
  const creator = 'aws_eks_access_entry.this["cluster_creator"]';
  move.tell(
    "person",
    move.at(),
    `EKS then adds an access entry for whoever made the cluster; if Terraform runs as them, import it as ${creator}`,
  );
}

function splitConflictMode(move: Move, addon: Field): void {
  const mode = addon.get("resolve_conflicts");
  if (mode.isAbsent) return;
  const text = mode.string();
  if (text === undefined) {
    move.refuse(mode.keyPlace, '"resolve_conflicts" splits in two, and its value is unknown');
    return;
  }
  if (addon.get(ON_UPDATE).isAbsent) rename(move, mode, ON_UPDATE);
  else dropKey(move, mode);
  // There is nothing to preserve in an add-on that is being created, and the provider rejects it.
  if (addon.get(ON_CREATE).isAbsent) setKey(move, addon, ON_CREATE, text === "PRESERVE" ? "NONE" : text);
}
