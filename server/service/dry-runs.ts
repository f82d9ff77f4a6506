import { distinctBy } from "../common/collections";
import { memoisedWeakly } from "../common/memo";
import { evaluateEverything } from "../evaluate/arguments";
import type { CheckedStack } from "../features/upgrades/kubernetes/assessment";
import { isWithin } from "../host/paths";
import type { Stack } from "../model/stack";
import type { RootSpec } from "../project/spec";
import { asIfUsed } from "../rules/finding";
import { directoryName } from "./findings/merge";
import type { Rewrite } from "./fixing/rewrite";
import { objectionsIn, ImpactAnalysis } from "./gate/impact";
import type { Project } from "./project";
import type { Scope } from "./scope";
import { applySuppressions } from "./suppression/apply";
import { stacksOfSpec } from "./units/stacks";
import { isLooseYaml, type Unit } from "./units/unit";

/** A root in one environment, on which other texts can be tried out. Use it only while the files stay as they are. */
export interface DryRun<T> {
  readonly spec: RootSpec;
  /** The ids of the roots that its stack is made of. */
  readonly roots: readonly string[];
  /** It is a folder of YAML whose cluster is not known, and no Terraform root. */
  readonly isYaml: boolean;
  /** What was asked of its stack as the files are. */
  readonly answer: T;
  /** Asks about its stacks, as the rules judge them if the files hold these texts. Ask all of it before returning. */
  judge<Answer>(texts: ReadonlyMap<string, string>, ask: (all: readonly CheckedStack[]) => Answer): Promise<Answer>;
  /** How many places of its unit `check` cannot read. */
  unread(): number;
  /** What the gate finds in its repository. */
  trial(rewrites: readonly Rewrite[]): GateResult;
}

export interface GateResult {
  /** To the texts themselves, as clauses. */
  readonly objections: readonly string[];
  /** Each deployed root that reads them, in each environment. */
  readonly readers: readonly Reader[];
}

export interface Reader {
  readonly id: string;
  /** Such as `live/prod`, or `infra with prod.tfvars`. */
  readonly name: string;
  readonly isChanged: boolean;
  readonly objections: readonly string[];
}

export async function dryRunsOf<T>(
  scope: Scope,
  paths: readonly string[],
  ask: (stack: Stack) => T,
): Promise<DryRun<T>[]> {
  const analysisOf = memoisedWeakly((project: Project) => new ImpactAnalysis(project));
  const byUnit = new Map<Unit, DryRun<T>[]>();
  for await (const { target, unit } of scope.unitsOf(await scope.soundTargetsOf(paths))) {
    if (byUnit.has(unit)) continue;
    const { project } = target;
    const variants = project.runs.stacksOf(unit).filter(({ isMember, spec }) => !isMember && spec.isDeployed);
    const dryRuns = distinctBy(variants, ({ spec }) => spec.id).map(({ spec, stack }): DryRun<T> => ({
      spec,
      roots: [spec.id, ...stack.roots.slice(1).map(({ id }) => id)],
      isYaml: isLooseYaml(unit),
      answer: ask(stack),
      judge: (texts, question) =>
        scope.step(() => project.repository.files.withTexts(texts, () => question(judged(project, unit, spec)))),
      unread: () => project.result(unit).unresolved.length,
      trial: (rewrites) => gateResultOf(project, analysisOf(project), rewrites),
    }));
    byUnit.set(unit, dryRuns);
  }
  return [...byUnit.values()].flat();
}

function judged(project: Project, unit: Unit, spec: RootSpec): CheckedStack[] {
  const variants = stacksOfSpec(project, unit, spec);
  for (const { stack } of variants) stack.roots.forEach(evaluateEverything);
  return project.runs
    .run(variants)
    .map(({ stack, findings }) => ({ stack, findings: applySuppressions(findings).kept.map(asIfUsed) }));
}

function gateResultOf(
  { repository, ownership }: Project,
  analysis: ImpactAnalysis,
  rewrites: readonly Rewrite[],
): GateResult {
  const own = rewrites.filter(({ before }) => isWithin(repository.directory, before.path));
  const { objections, outcomes } = analysis.of(own);
  const paths = new Set(own.map(({ before }) => before.path));
  const readers = outcomes
    .filter(({ spec }) => spec.isDeployed)
    .map((outcome) => {
      const { id, directory, environment } = outcome.spec;
      // The gate compares what Terraform and GitOps tools apply, and not the manifests that only lie beside a root.
      const manifests = ownership.yaml.alternativesFor(outcome.unit, outcome.spec).flat();
      const hasManifest = manifests.some((each) => "path" in each && paths.has(each.path));
      return {
        id,
        name: directoryName(repository.directory, directory) + (environment ? ` with ${environment.label}` : ""),
        isChanged:
          hasManifest || outcome.changed.length + outcome.deliveredBystanders.length + outcome.cured.length > 0,
        objections: objectionsIn(outcome),
      };
    });
  return { objections: outcomes.length > 0 ? [] : objections, readers };
}
