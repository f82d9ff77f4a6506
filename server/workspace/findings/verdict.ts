import { distinctBy, sortedSet } from "../../common/collections";
import type { Unresolved } from "../../evaluate/module";
import type { Finding } from "../../rules/finding";
import type { Rule } from "../../rules/rule";
import { runRules } from "../../rules/run";
import { plainSpan, type Span, spanKey } from "../../syntax/source";
import { withFirstApply, withSeverityFrom } from "../configuration/configuration";
import type { Project } from "../project";
import { applySuppressions } from "../suppression/apply";
import { deploymentsOf } from "../units/deployments";
import { directoryOf, isLooseYaml, type Unit } from "../units/unit";
import { startOfFile } from "./notices";
import { combineVariants } from "./variants";

/** What the rules say of one unit. It holds spans and text only, so it keeps no evaluation alive. */
export interface Verdict {
  /** Unmerged, without the suppressed ones. */
  readonly findings: readonly Finding[];
  readonly usedSuppressions: readonly string[];
  readonly unresolved: readonly Unresolved[];
  readonly secrets: readonly Span[];
  /** The paths of all that the unit is made of. */
  readonly files: readonly string[];
  readonly clusters: number;
}

export function judge(project: Project, unit: Unit): Verdict {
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

function runRulesOn(project: Project, unit: Unit): Omit<Verdict, "files" | "clusters"> {
  const directory = directoryOf(unit);
  const configuration = project.repository.configurations.of(directory);
  const rules = project.repository.rules.filter(({ id }) => configuration.rules.get(id) !== "off");
  const onError = ({ id }: Rule, error: unknown): void => project.reportCrash(directory, error, `The rule ${id}`);

  const deployed = deploymentsOf(project, unit);
  const trials = deployed.map(({ deployment, varFile }) => {
    const { findings, unresolved } = runRules(deployment, { rules, onError });
    const paths = [directory, ...deployment.root.varFiles.map(({ path }) => path)];
    const exists = paths.some((path) => configuration.clusterExists(path));
    return {
      varFile,
      findings: findings.map((finding) => withFirstApply(withSeverityFrom(configuration, finding), exists)),
      unresolved: [...deployment.root.unresolved, ...unresolved],
    };
  });
  const roots = deployed.map(({ deployment }) => deployment.root);
  const { kept, used } = applySuppressions(combineVariants(trials, directory, roots[0]?.varFiles.length !== 0));
  // With only named files, nobody runs the root without one, so what that leaves unknown is no news.
  const meant = roots.length > 1 && roots[0]?.varFiles.length === 0 ? trials.slice(1) : trials;
  return {
    findings: kept,
    usedSuppressions: used,
    unresolved: meant.flatMap(({ unresolved }) => unresolved),
    secrets: distinctBy(
      roots.flatMap(({ secrets }) => secrets),
      spanKey,
    ).map(plainSpan),
  };
}
