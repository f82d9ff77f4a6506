import { basename, relative } from "node:path/posix";
import { groupBy, sortedSet } from "../../common/collections";
import { Recent } from "../../common/memo";
import { listOf } from "../../common/wording";
import type { Change } from "../../edit/change";
import { layOut } from "../../edit/layout";
import type { Finding, Fix } from "../../rules/finding";
import { spanKey } from "../../syntax/source";
import { directoryName } from "../findings/merge";
import { syntaxProblemsIn } from "../findings/syntax";
import { type Rewrite, rewritesBy } from "../fixing/rewrite";
import { WORKSPACE_LIMITS } from "../limits";
import type { Project } from "../project";
import { deploymentsOf } from "../units/deployments";
import { directoryOf, type Unit } from "../units/unit";
import { compare, type Effects, keyOf } from "./compare";
import { type State, statesOf } from "./state";

/** What a change does to one of the deployments that read the changed text. */
interface Outcome extends Effects, Pick<State, "varFile" | "isDeployed"> {
  readonly unit: Unit;
}

/** Where a finding was made. */
export interface Origin {
  readonly unit: Unit;
  readonly varFile?: string;
}

/**
 * Every fix and upgrade goes through here. A change is applied in memory, and each deployment that reads the changed
 * text is evaluated and judged again, wherever in the repository it lies.
 */
export class Gate {
  private readonly kept: () => { states: Recent<State[]>; outcomes: Recent<Outcome[]> };

  constructor(private readonly project: Project) {
    const { keptStates } = WORKSPACE_LIMITS;
    this.kept = project.repository.cache.untilChange(() => ({
      states: new Recent(keptStates),
      outcomes: new Recent(keptStates),
    }));
  }

  /** The same finding, whose fixes are built and tried when they are asked for. It keeps no evaluation alive. */
  guard(finding: Finding, origin: Origin): Finding {
    const identity = identityOf(finding);
    return { ...finding, fixes: (isWanted) => this.fixesFor(identity, origin, isWanted) };
  }

  /** Why the rewrites must not be made, as clauses. There is none if they do no harm. */
  objectionsTo(rewrites: readonly Rewrite[]): string[] {
    return this.objections(rewrites, () => this.outcomesOf(rewrites, [], []));
  }

  private fixesFor(identity: string, origin: Origin, isWanted: (fix: Fix) => boolean = () => true): Fix[] {
    const { unit, varFile } = origin;
    try {
      const run = this.project.runs.of(unit).find((each) => each.varFile === varFile);
      const finding = run?.findings.find((each) => identityOf(each) === identity);
      if (!finding) return [];
      const forms = groupBy(finding.fixes(isWanted), ({ id }) => id);
      return [...forms.values()].flatMap((fixes) => this.firstAdmitted(fixes, finding, origin) ?? []).filter(isWanted);
    } catch (error) {
      this.project.reportCrash(directoryOf(unit), error, "A fix");
      return [];
    }
  }

  private firstAdmitted(forms: readonly Fix[], finding: Finding, origin: Origin): Fix | undefined {
    for (const fix of forms) {
      const edits = layOut(fix.changes);
      const rewrites = rewritesBy(edits);
      const outcomes = (): Outcome[] => this.outcomesOf(rewrites, edits, [origin.unit]);
      if (this.objections(rewrites, outcomes).length > 0) continue;
      const own = outcomes().find(({ unit, varFile }) => unit === origin.unit && varFile === origin.varFile);
      if (own?.cured.some((cured) => keyOf(cured) === keyOf(finding))) return this.described(fix, outcomes(), origin);
    }
    return undefined;
  }

  /** A fix that changes what had no fault is not safe. Its title names that, and whatever it changes in other roots. */
  private described(fix: Fix, outcomes: readonly Outcome[], origin: Origin): Fix {
    const deployed = outcomes.filter(({ isDeployed }) => isDeployed);
    const others = deployed.flatMap((outcome) =>
      (outcome.unit === origin.unit ? outcome.bystanders : outcome.changed).map(({ lineage }) =>
        [lineage.at(-1)?.address, this.nameOf(outcome, origin)].filter(Boolean).join(" "),
      ),
    );
    return {
      ...fix,
      title: others.length > 0 ? `${fix.title} (also changes ${listOf(sortedSet(others))})` : fix.title,
      safe: fix.safe && deployed.every(({ bystanders }) => bystanders.length === 0),
    };
  }

  private objections(rewrites: readonly Rewrite[], outcomes: () => readonly Outcome[]): string[] {
    if (rewrites.length === 0) return ["it changes nothing"];
    const broken = rewrites.filter(
      ({ before, after }) =>
        syntaxProblemsIn({ path: before.path, text: after }).length > syntaxProblemsIn(before).length,
    );
    if (broken.length > 0) return broken.map(({ before }) => `it would break the syntax of ${basename(before.path)}`);
    const reasons = outcomes()
      .filter(({ isDeployed }) => isDeployed)
      .flatMap(({ errors, gained }) => [
        ...errors.map((error) => `Terraform would refuse the result, in which ${error}`),
        ...gained.map(({ rule, message }) => `it would bring a finding of ${rule}: ${message.replace(/\.$/, "")}`),
      ]);
    return [...new Set(reasons)];
  }

  private outcomesOf(rewrites: readonly Rewrite[], edits: readonly Change[], knownReaders: readonly Unit[]): Outcome[] {
    const { project } = this;
    const { states, outcomes } = this.kept();
    const readers = rewrites.flatMap(({ before }) => project.ownership.allUnitsReading(before.path));
    const units = sortedSet([...knownReaders, ...readers]);
    const texts = new Map(rewrites.map(({ before, after }) => [before.path, after]));
    // Many findings can offer one and the same change.
    return outcomes.get(JSON.stringify([units, ...texts]), () => {
      const before = units.map((unit) => states.get(unit, () => statesOf(project, unit, project.runs.of(unit))));
      return project.repository.files.withTexts(texts, () =>
        units.flatMap((unit, index) =>
          statesOf(project, unit, project.runs.run(unit, deploymentsOf(project, unit))).flatMap((after) => {
            const { varFile, isDeployed } = after;
            const earlier = before[index]?.find((state) => state.varFile === varFile);
            return earlier ? { unit, varFile, isDeployed, ...compare(earlier, after, edits) } : [];
          }),
        ),
      );
    });
  }

  /** `in prod`, `with prod.tfvars`, both, or nothing for the deployment of the finding itself. */
  private nameOf({ unit, varFile }: Outcome, origin: Origin): string {
    const directory = directoryOf(unit);
    const isOther = unit !== origin.unit;
    return [
      isOther && `in ${directoryName(this.project.repository.directory, directory)}`,
      varFile !== undefined && (isOther || varFile !== origin.varFile) && `with ${relative(directory, varFile)}`,
    ]
      .filter(Boolean)
      .join(" ");
  }
}

/** Finds a finding again in another evaluation of the same files. */
function identityOf({ rule, subject, at, message }: Finding): string {
  return [rule, subject, spanKey(at), message].join("\0");
}
