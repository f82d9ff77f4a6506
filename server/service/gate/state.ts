import type { Declaration } from "../../evaluate/module";
import { errorsIn } from "../../model/plan/errors";
import { declarationsOf } from "../../model/terraform/declarations";
import type { Finding } from "../../rules/finding";
import { PLAN_RULES } from "../../rules/plan";
import { runRules } from "../../rules/run";
import { type Span, spanKey } from "../../syntax/source";
import type { Project } from "../project";
import { applySuppressions } from "../suppression/apply";
import { deployedAmong, type Run } from "../units/runs";
import { otherStacksOf } from "../units/stacks";
import type { Unit } from "../units/unit";
import { fingerprintOf } from "./fingerprint";

/** What the gate compares of one stack, before and after a change. It keeps no evaluation alive. */
export interface State {
  readonly varFile?: string;
  /** False for a root with none of its named tfvars files. */
  readonly isDeployed: boolean;
  readonly findings: readonly Fault[];
  readonly latent: readonly Fault[];
  /** What Terraform would refuse, as clauses. */
  readonly errors: readonly string[];
  /** By address. */
  readonly instances: ReadonlyMap<string, Instance>;
}

export type Fault = Pick<Finding, "rule" | "severity" | "subject" | "message" | "address">;

/** An instance of a resource, a data source, a provider, an output of the root, or a module whose source is not read. */
export interface Instance {
  readonly address: string;
  readonly isDataSource: boolean;
  readonly fingerprint: string;
  /** Its block, and those that override it. */
  readonly blocks: readonly Span[];
  /** Itself and the calls that lead to it, outermost last. */
  readonly lineage: readonly Ancestor[];
}

export interface Ancestor {
  readonly address: string;
  /** The same for the instances of one block, and for the calls of one local module. */
  readonly text: string;
}

/** Of each stack that the runs cover, and of each that `--var-file` or the configuration left out of them. */
export function statesOf(project: Project, unit: Unit, runs: readonly Run[]): State[] {
  const deployed = deployedAmong(runs);
  const others = project.runs.run(unit, otherStacksOf(project, unit));
  return [...runs.map((run) => stateOf(run, deployed.includes(run))), ...others.map((run) => stateOf(run, true))];
}

function stateOf({ stack, varFile, findings, latent }: Run, isDeployed: boolean): State {
  const { findings: unplannable } = runRules(stack, {
    rules: PLAN_RULES,
    onError(_, error) {
      throw error;
    },
  });
  // What the user has suppressed is meant to stay as it is, so a change to it cures nothing.
  const others = applySuppressions(findings).kept.filter(({ rule }) => !PLAN_RULES.some(({ id }) => id === rule));
  const declarations = [
    ...(["resource", "data", "provider", "module"] as const).flatMap((kind) => declarationsOf(stack, kind)),
    ...stack.root.module.declarations("output"),
  ];
  return {
    varFile,
    isDeployed,
    findings: [...others, ...unplannable].map(faultOf),
    latent: latent.map(faultOf),
    errors: errorsIn(stack),
    instances: new Map(declarations.filter(({ child }) => !child).map((each) => [each.address, instanceOf(each)])),
  };
}

function faultOf({ rule, severity, subject, message, address }: Finding): Fault {
  return { rule, severity, subject, message, address };
}

function instanceOf(declaration: Declaration): Instance {
  const { address, kind, layers } = declaration;
  return {
    address,
    isDataSource: kind === "data",
    fingerprint: fingerprintOf(declaration),
    blocks: layers.map(({ file, node }) => ({ file, start: node.start, end: node.end })),
    lineage: lineageOf(declaration),
  };
}

function lineageOf({ address, child, place, module }: Declaration): Ancestor[] {
  return [{ address, text: child?.directory ?? spanKey(place) }, ...(module.call ? lineageOf(module.call) : [])];
}
