import { expect, it } from "vitest";
import { isRetiredFolder } from "../../server/common/retired-folders";

const RETIRED = `_archive 99-archived shop-archive tobeimplemented ToBeDeleted cluster/disabled workflows-disabled wip eks-wip TODO
  todo old-configs eks_old2 .notused do-not-use legacy legacy-terraform manifests-backup backup-20250101 _backup drafts`;
const LIVE = `backup backups velero-backup aws-backup backup-config modules/archive logs-archive clusters/legacy legacy-cluster todo-app
  todo-manifests apps/todo ipv6-disabled delete-old-snapshots eks-from-scratch threshold goldpinger swipe 2024`;

it.each(RETIRED.split(/\s+/))("takes %s for set aside", (path) => {
  expect(isRetiredFolder(`/shop/${path}`)).toBe(true);
});

it.each(LIVE.split(/\s+/))("takes %s for in use", (path) => {
  expect(isRetiredFolder(`/shop/${path}`)).toBe(false);
});
