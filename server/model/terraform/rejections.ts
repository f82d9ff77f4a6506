import type { Field } from "../../evaluate/field";
import { everHadVariable, type ModuleRelease, moduleRelease, releasesOf, submodulesOf } from "../../facts/modules";
import { nearestName } from "../../facts/nearest";
import { moveOf, removalIn, type RemovedArgument, spellingIn } from "../../facts/renames";
import { atLeast } from "../../facts/version";
import { inputsOf } from "../../sources/known-modules";
import type { PublishedCall } from "./published";
import { accepts } from "./releases";

/** A call with no upper bound, which the newest release rejects. */
export interface Drift {
  readonly newest: string;
  /** Empty when the whole submodule is gone. */
  readonly rejected: readonly Field[];
  /** The release in `.terraform`, where that one still accepts the call. */
  readonly working?: string;
}

export interface UnsupportedArgument {
  readonly field: Field;
  readonly name: string;
  readonly release: ModuleRelease;
  /** No release in the tables has it, but one that is newer than the tables may. */
  readonly mayBeNew: boolean;
  /** It may be new, and the call surely gets a release that is newer than the tables. */
  readonly isPastTables: boolean;
  readonly renamedTo?: string;
  readonly removal?: RemovedArgument;
  readonly nearest?: string;
}

export function driftOf({ identity, resolution, declaration, release }: PublishedCall): Drift | undefined {
  const { family, submodule } = identity;
  const { constraint, installed, isRecorded } = resolution;
  // Which releases a fork has is not known.
  if (identity.fork) return undefined;
  const newest = constraint?.hasUpperBound === false ? constraint.newestOf(releasesOf(family)) : undefined;
  if (newest === undefined || installed === undefined) return undefined;
  const working = isRecorded && release?.version === installed ? installed : undefined;
  const latest = moduleRelease(family, submodule, newest);
  if (!latest)
    return release || hadSubmoduleInRange(identity, resolution) ? { newest, rejected: [], working } : undefined;
  if (!release || accepts(latest, declaration)) return undefined;
  const rejected = inputsOf(declaration).filter(
    ({ name = "" }) => !latest.hasVariable(name) && release.hasVariable(name),
  );
  return { newest, rejected, working };
}

/** A submodule that other releases have, and the installed one lacks. */
export function missingSubmoduleOf(call: PublishedCall): { movedTo?: string } | undefined {
  const { family, submodule } = call.identity;
  const { installed, mayBeNewer } = call.resolution;
  if (call.identity.fork) return undefined;
  if (installed === undefined || call.release || moduleRelease(family, submodule, installed) || driftOf(call))
    return undefined;
  if (mayBeNewer && !submodulesOf(family).has(submodule)) return undefined;
  return { movedTo: moveOf(family, submodule)?.movedTo };
}

export function unsupportedArgumentsOf(call: PublishedCall): UnsupportedArgument[] {
  const { family, submodule } = call.identity;
  const { constraint, installed, mayBeNewer } = call.resolution;
  const release = call.release ?? (installed === undefined ? undefined : moduleRelease(family, submodule, installed));
  if (!release) return [];
  return inputsOf(call.declaration).flatMap((field) => {
    const { name = "" } = field;
    if (release.hasVariable(name) || isGenerated(call, name)) return [];
    const wasKnown = everHadVariable(family, submodule, name);
    const [renamedTo, removal] = [spellingIn(release, name, "arguments"), removalIn(release, name)];
    const mayBeNew = mayBeNewer && release.version === installed && !wasKnown && !renamedTo && !removal;
    const nearest = wasKnown ? undefined : nearestName(name, release.variables);
    const isPastTables = mayBeNew && !atLeast(release.version, constraint?.lowest ?? release.version);
    return [{ field, name, release, mayBeNew, isPastTables, renamedTo, removal, nearest }];
  });
}

/** A Terragrunt unit can add variables to a remote module. */
function isGenerated({ declaration: { block, module } }: PublishedCall, name: string): boolean {
  if (!block.isImplied) return false;
  const mayBeHidden = module.hidden.some(({ kind }) => kind === undefined || kind === "variable");
  return mayBeHidden || module.declarations("variable").some((variable) => variable.name === name);
}

function hadSubmoduleInRange(
  { family, submodule }: PublishedCall["identity"],
  { constraint }: PublishedCall["resolution"],
): boolean {
  return releasesOf(family).some((version) => constraint?.allows(version) && moduleRelease(family, submodule, version));
}
