import { Recent } from "../../common/memo";
import type { Rule } from "../../rules/rule";
import { type RunResult, runRules } from "../../rules/run";
import { withFirstApply, withSeverityFrom } from "../configuration/configuration";
import { WORKSPACE_LIMITS } from "../limits";
import type { Project } from "../project";
import { type StackVariant, stacksOf } from "./stacks";
import { directoryOf, type Unit } from "./unit";

/** What the rules say of one stack. Its findings' fixes have not been through the gate, and keep it alive. */
export interface Run extends StackVariant, RunResult {}

/** Runs the rules on units, and keeps the latest evaluations until a file changes. */
export class Runs {
  private readonly kept: () => Recent<readonly Run[]>;

  constructor(private readonly project: Project) {
    this.kept = project.repository.cache.untilChange(() => new Recent(WORKSPACE_LIMITS.keptEvaluations));
  }

  /** Always evaluates, so that a query which asks this comes to depend on every file that goes into it. */
  fresh(unit: Unit): readonly Run[] {
    return this.kept().set(unit, this.run(unit, stacksOf(this.project, unit)));
  }

  of(unit: Unit): readonly Run[] {
    return this.kept().get(unit, () => this.run(unit, stacksOf(this.project, unit)));
  }

  /** For a question that needs no findings: the evaluations that were judged, if they are still at hand. */
  stacksOf(unit: Unit): readonly StackVariant[] {
    return this.kept().peek(unit) ?? stacksOf(this.project, unit);
  }

  /** With the rules that the unit's configuration leaves on. */
  run(unit: Unit, deployed: readonly StackVariant[]): Run[] {
    const directory = directoryOf(unit);
    const configuration = this.project.repository.configurations.of(directory);
    const rules = this.project.repository.rules.filter(({ id }) => configuration.rules.get(id) !== "off");
    const onError = ({ id }: Rule, error: unknown): void =>
      this.project.reportCrash(directory, error, `The rule ${id}`);
    return deployed.map((each) => {
      const { findings, latent, unresolved } = runRules(each.stack, { rules, onError });
      const paths = [directory, ...each.stack.root.varFiles.map(({ path }) => path)];
      const exists = paths.some((path) => configuration.clusterExists(path));
      return {
        ...each,
        latent: latent.map((finding) => withSeverityFrom(configuration, finding)),
        findings: findings.map((finding) => withFirstApply(withSeverityFrom(configuration, finding), exists)),
        unresolved: [...each.stack.root.unresolved, ...unresolved],
      };
    });
  }
}

/** With only named tfvars files, nobody runs the root without one. */
export function deployedAmong<T extends StackVariant>(all: readonly T[]): readonly T[] {
  return all.length > 1 && all[0]?.stack.root.varFiles.length === 0 ? all.slice(1) : all;
}
