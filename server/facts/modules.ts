import type { ModuleFamily } from "./modules/families";
import { headingIn } from "./modules/heading";
import { ModuleRelease } from "./modules/release";
import { MODULE_TABLES } from "./modules/tables";
import { namesAt, namesEver, releasesWith, type Facts } from "./table";
import { normalVersion } from "./version";

export { MODULE_FAMILIES, type ModuleFamily } from "./modules/families";
export { identifyModule, type ModuleIdentity } from "./modules/identify";
export type { InputType } from "./modules/input-type";
export type { ModuleRelease } from "./modules/release";

/** The releases in the tables, in ascending order. Those before `MODULE_FAMILIES[family].since` exist, and are unknown. */
export function releasesOf(family: ModuleFamily): readonly string[] {
  return MODULE_TABLES[family].releases;
}

/** Every submodule that some release in the tables has. */
export function submodulesOf(family: ModuleFamily): ReadonlySet<string> {
  return namesEver(MODULE_TABLES[family], "submodules");
}

const releases = new Map<string, ModuleRelease>();

/** Undefined when that release lacks the submodule, or is not one of `releasesOf(family)`. */
export function moduleRelease(family: ModuleFamily, submodule: string, version: string): ModuleRelease | undefined {
  const normal = normalVersion(version) ?? version;
  const key = `${family} ${submodule} ${normal}`;
  if (!releases.has(key) && exists(family, submodule, normal)) {
    releases.set(key, new ModuleRelease(family, submodule, normal));
  }
  return releases.get(key);
}

function exists(family: ModuleFamily, submodule: string, version: string): boolean {
  if (!releasesOf(family).includes(version)) return false;
  return submodule === "" || namesAt(MODULE_TABLES[family], "submodules", version).has(submodule);
}

/** In ascending order. */
export function releasesWithVariable(family: ModuleFamily, submodule: string, name: string): readonly string[] {
  return releasesWith(MODULE_TABLES[family], headingIn(submodule, "variables"), name);
}

/** In ascending order. */
export function releasesWithOutput(family: ModuleFamily, submodule: string, name: string): readonly string[] {
  return releasesWith(MODULE_TABLES[family], headingIn(submodule, "outputs"), name);
}

/** The releases whose `keysOf(variable)` has the key, in ascending order. */
export function releasesWithKey(family: ModuleFamily, variable: string, key: string): readonly string[] {
  return releasesWith(MODULE_TABLES[family], `keys of ${variable}`, key);
}

export function everHadVariable(family: ModuleFamily, submodule: string, name: string): boolean {
  return namesEver(MODULE_TABLES[family], headingIn(submodule, "variables")).has(name);
}

export interface PortRange {
  readonly from: number;
  readonly to: number;
}

export interface NodePorts {
  readonly always: readonly PortRange[];
  /** Open as well while `node_security_group_enable_recommended_rules` is true. */
  readonly recommended: readonly PortRange[];
}

/** The TCP ports that the eks module's node security group admits from the control plane. */
export function nodePortsOf(release: ModuleRelease): NodePorts {
  return {
    always: portRanges(release.facts("node ports")),
    recommended: portRanges(release.facts("recommended node ports")),
  };
}

function portRanges(facts: Facts): PortRange[] {
  return Array.from(facts.keys(), (range) => {
    const [from = 0, to = 0] = range.split("-").map(Number);
    return { from, to };
  }).sort((a, b) => a.from - b.from);
}
