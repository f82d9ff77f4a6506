import { eksUpgrade } from "./eks";
import { helmUpgrade } from "./helm";
import { iamUpgrade } from "./iam";
import type { Upgrade } from "./writing/plan";

export const UPGRADES = { eks: eksUpgrade, iam: iamUpgrade, helm: helmUpgrade } satisfies Record<string, Upgrade>;

export type UpgradeName = keyof typeof UPGRADES;
