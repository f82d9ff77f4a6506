import type { ModuleFamily, ModuleRelease } from "./modules";
import type { InterfaceChange } from "./renames/change";
import { EKS_CHANGES } from "./renames/eks";
import { EKS_SUBMODULE_CHANGES } from "./renames/eks-submodules";
import { EXTERNAL_DNS_CHANGES } from "./renames/external-dns";
import { IAM_CHANGES } from "./renames/iam";
import { atLeast } from "./version";

export type { InterfaceChange, Removal, Renames } from "./renames/change";

type NameKind = "arguments" | "outputs";

/** Oldest first, for each submodule. */
export const INTERFACE_CHANGES: readonly InterfaceChange[] = [
  ...EKS_CHANGES,
  ...EKS_SUBMODULE_CHANGES,
  ...IAM_CHANGES,
  ...EXTERNAL_DNS_CHANGES,
];

/**
 * The release's own name for an argument or output that is known by any of its names.
 * Without `kind`, arguments come first. A name that was reused for something else has its newest meaning.
 */
export function spellingIn(release: ModuleRelease, name: string, kind?: NameKind): string | undefined {
  if (kind === undefined) return spellingIn(release, name, "arguments") ?? spellingIn(release, name, "outputs");
  const has = (known: string): boolean => (kind === "outputs" ? release.hasOutput(known) : release.hasVariable(known));
  let spelling = name;
  for (const change of changesAfter(release).reverse()) {
    spelling = Object.entries(change[kind] ?? {}).find(([, to]) => to === spelling)?.[0] ?? spelling;
  }
  for (const change of changesUpTo(release)) {
    if (!has(spelling)) spelling = renamed(change, kind, spelling);
  }
  return has(spelling) ? spelling : undefined;
}

export interface RemovedArgument {
  /** The first release without it. */
  readonly since: string;
  readonly advice: string;
}

/** What became of an argument that this release has under no name. */
export function removalIn(release: ModuleRelease, name: string): RemovedArgument | undefined {
  if (spellingIn(release, name, "arguments") !== undefined) return undefined;
  let spelling = name;
  let found: RemovedArgument | undefined;
  for (const change of changesUpTo(release)) {
    spelling = renamed(change, "arguments", spelling);
    const removal = change.removed?.find(({ names }) => names.some((pattern) => matches(pattern, spelling)));
    if (removal) found = { since: change.since, advice: removal.advice };
  }
  return found;
}

/** The change that gave a submodule another folder. */
export function moveOf(family: ModuleFamily, submodule: string): InterfaceChange | undefined {
  return INTERFACE_CHANGES.find(
    (change) => change.family === family && change.submodule === submodule && change.movedTo !== undefined,
  );
}

/** The changes that lie between this release and the newest, oldest first. */
export function changesAfter({ family, submodule, version }: ModuleRelease): InterfaceChange[] {
  return INTERFACE_CHANGES.filter(
    (change) => change.family === family && change.submodule === submodule && !atLeast(version, change.since),
  );
}

function changesUpTo({ family, submodule, version }: ModuleRelease): InterfaceChange[] {
  return INTERFACE_CHANGES.filter(
    (change) =>
      change.family === family && (change.movedTo ?? change.submodule) === submodule && atLeast(version, change.since),
  );
}

function renamed(change: InterfaceChange, kind: NameKind, name: string): string {
  return Object.entries(change[kind] ?? {}).find(([from]) => from === name)?.[1] ?? name;
}

function matches(pattern: string, name: string): boolean {
  return pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
}
