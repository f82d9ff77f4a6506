import type { Declaration } from "../../evaluate/module";
import {
  everHadVariable,
  type ModuleIdentity,
  moduleRelease,
  type ModuleRelease,
  releasesOf,
} from "../../facts/modules";
import { compareVersions, type Constraint, majorOf, normalVersion, parseConstraint } from "../../facts/version";
import { installationOf } from "../../sources/installed-modules";
import { inputsOf } from "../../sources/known-modules";

/** Which release of a published module a call gets. */
export interface Resolution {
  /** Missing when the version is not known, or is a branch or a commit. */
  readonly constraint?: Constraint;
  /** The version in the tables that stands for what `terraform init` installs. */
  readonly installed?: string;
  /** What the files ask for, which may be missing from the tables. */
  readonly wanted?: string;
  /** `modules.json` names that version. */
  readonly isRecorded: boolean;
  /** What is installed is, or may be, newer than `installed` or a fork of it, so a name that no table has may exist there. */
  readonly mayBeNewer: boolean;
  /**
   * The release to judge: the installed one, or, when that one rejects a call with no upper bound, the newest that
   * accepts it. Pinning then uncovers nothing new.
   */
  readonly release?: ModuleRelease;
}

/** A name that no release ever had says nothing about which release was meant, and is not held against any. */
export function accepts(release: ModuleRelease, call: Declaration): boolean {
  const { family, submodule } = release;
  return inputsOf(call).every(
    ({ name = "" }) => release.hasVariable(name) || !everHadVariable(family, submodule, name),
  );
}

export function resolve(call: Declaration, identity: ModuleIdentity): Resolution {
  const { family, submodule } = identity;
  const constraint = constraintOf(call, identity);
  if (!constraint) return { isRecorded: false, mayBeNewer: false };
  const versions = releasesOf(family);
  const installation = installationOf(call);
  const record = installation?.isCurrent ? installation.version : undefined;
  const recorded = record !== undefined && constraint.allows(record) ? record : undefined;
  const wanted = recorded ?? constraint.newestOf(versions) ?? constraint.lowest ?? "";
  const installed = versions.findLast(
    (each) => majorOf(each) === majorOf(wanted) && compareVersions(each, wanted) <= 0,
  );
  const isOpenEnded = recorded === undefined && constraint.exact === undefined && installed === versions.at(-1);
  const resolution = {
    constraint,
    installed,
    wanted: normalVersion(wanted),
    isRecorded: recorded !== undefined,
    mayBeNewer: identity.fork !== undefined || installed !== normalVersion(wanted) || isOpenEnded,
  };
  if (installed === undefined) return resolution;
  const release = moduleRelease(family, submodule, installed);
  if (constraint.hasUpperBound || (release && accepts(release, call))) return { ...resolution, release };
  const accepting = versions.findLast((version) => {
    const older = constraint.allows(version) ? moduleRelease(family, submodule, version) : undefined;
    return older && accepts(older, call);
  });
  return { ...resolution, release: accepting === undefined ? undefined : moduleRelease(family, submodule, accepting) };
}

function constraintOf({ body }: Declaration, { via, ref, fork }: ModuleIdentity): Constraint | undefined {
  if (fork?.release !== undefined) return parseConstraint(fork.release, "module");
  if (fork && via !== "registry") return undefined;
  const text =
    via === "registry"
      ? body.get("version").string("")
      : ref === undefined
        ? ""
        : normalVersion(ref.replace(/^(refs\/)?tags\//, ""));
  return text === undefined ? undefined : parseConstraint(text, "module");
}
