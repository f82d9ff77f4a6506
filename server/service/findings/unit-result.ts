import { distinctBy, sortedSet } from "../../common/collections";
import type { Unresolved } from "../../evaluate/module";
import type { Finding } from "../../rules/finding";
import { plainSpan, type Span, spanKey } from "../../syntax/source";
import type { Project } from "../project";
import { applySuppressions } from "../suppression/apply";
import { deployedAmong } from "../units/runs";
import { directoryOf, isLooseYaml, type Unit } from "../units/unit";
import { startOfFile } from "./notices";
import { combineVariants } from "./variants";

/** What the rules say of one unit. It holds spans and text only, so it keeps no evaluation alive. */
export interface UnitResult {
  /** Unmerged, without the suppressed ones. */
  readonly findings: readonly Finding[];
  readonly usedSuppressions: readonly string[];
  readonly unresolved: readonly Unresolved[];
  readonly secrets: readonly Span[];
  /** The paths of all that the unit is made of. */
  readonly files: readonly string[];
  readonly clusters: number;
}

export function judge(project: Project, unit: Unit): UnitResult {
  const { calls, evaluations, ownership, repository } = project;
  // This may evaluate other roots, so it comes before the unit's own evaluation, which only stays while it is the latest.
  const yamlFiles = ownership.yamlOf(unit);
  const { reads, clusters } = isLooseYaml(unit) ? { reads: [], clusters: 0 } : evaluations.summary(unit);
  const modules = isLooseYaml(unit) ? [] : [...calls.below(unit)];
  const configurationFiles = modules.flatMap((directory) => repository.outline(directory).files);
  const files = sortedSet([...configurationFiles, ...reads, ...yamlFiles]);
  try {
    return { ...runRulesOn(project, unit), files, clusters };
  } catch (error) {
    project.reportCrash(directoryOf(unit), error);
    const at = startOfFile(files[0] ?? unit);
    const message = "This directory is not checked, because of a fault in EKS Preflight. The log has the details.";
    return { findings: [], usedSuppressions: [], unresolved: [{ at, message }], secrets: [], files, clusters };
  }
}

function runRulesOn(project: Project, unit: Unit): Omit<UnitResult, "files" | "clusters"> {
  const directory = directoryOf(unit);
  const runs = project.runs.fresh(unit);
  const variants = runs.map(({ varFile, findings }) => ({
    varFile,
    findings: findings.map((finding) => project.gate.guard(finding, { unit, varFile })),
  }));
  const roots = runs.map(({ stack }) => stack.root);
  const { kept, used } = applySuppressions(combineVariants(variants, directory, roots[0]?.varFiles.length !== 0));
  return {
    findings: kept,
    usedSuppressions: used,
    unresolved: deployedAmong(runs).flatMap(({ unresolved }) => unresolved),
    secrets: distinctBy(
      roots.flatMap(({ secrets }) => secrets),
      spanKey,
    ).map(plainSpan),
  };
}
