import { HASHICORP_PROVIDERS } from "../../facts/providers";
import type { Constraint } from "../../facts/version";
import type { Deployment } from "../deployment";
import { assign, type Patch, together } from "../write";
import { constraintWithin, syntaxFor } from "./fit-versions";
import { intersection, type ProviderRequirement, providerVersion, workingRange } from "./provider-versions";

/** Constraints on one provider that no version meets. */
export interface Conflict {
  readonly provider: string;
  /** The one to change: the root's, else a local module's, else a published module's. */
  readonly requirement: ProviderRequirement;
  readonly rivals: readonly ProviderRequirement[];
}

export function conflictsOf(deployment: Deployment): Conflict[] {
  return HASHICORP_PROVIDERS.flatMap((provider) => {
    const { constraint, requirements } = providerVersion(deployment, provider);
    const firm = constraint.isEmpty ? requirements.filter((each) => !mayBeLifted(each)) : [];
    for (const requirement of firm) {
      const rivals = firm.filter((other) => other !== requirement && excludes(other.constraint, requirement));
      if (rivals.length > 0 && !requirement.constraint.isEmpty) return [{ provider, requirement, rivals }];
    }
    return [];
  });
}

/** Moves the root's constraint to the nearest major that all modules work with, and helm's syntax along with it. */
export function alignProvider(deployment: Deployment, conflict: Conflict): { text: string; patch: Patch } | undefined {
  const { provider, requirement } = conflict;
  const { requirements } = providerVersion(deployment, provider);
  const inRoot = requirements.filter(({ call, field }) => !call && field.keyPlace.module === deployment.root.module);
  const ofModules = requirements.filter((each) => !inRoot.includes(each));
  const accepted = intersection(
    ofModules.map(({ call, constraint }) => (call?.release ? workingRange(call.release, provider) : constraint)),
  );
  const wanted = constraintWithin(accepted, requirement.constraint.highestMajor);
  if (!wanted || !inRoot.includes(requirement) || !excludes(accepted, requirement)) return undefined;
  const { text, major } = wanted;
  const moved = inRoot.filter((each) => excludes(accepted, each)).map(({ field }) => assign(field, text));
  return { text, patch: together(...moved, syntaxFor(deployment, provider, major)) };
}

function excludes(range: Constraint, { constraint }: ProviderRequirement): boolean {
  return range.intersect(constraint).isEmpty;
}

/** A release that is newer than the tables may have raised its upper bound. It will not have lowered the other. */
function mayBeLifted({ call, constraint }: ProviderRequirement): boolean {
  const isStandIn = call?.resolution.mayBeNewer === true && call.release?.version === call.resolution.installed;
  return isStandIn && constraint.hasUpperBound;
}
