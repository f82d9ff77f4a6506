import type { Declaration } from "../../evaluate/module";
import { errorsIn } from "../../model/plan/errors";
import { type Stack, stackOfRoot } from "../../model/stack";
import { directoryOfRoot, type RootSpec } from "../../project/spec";
import type { Finding } from "../../rules/finding";
import { PLAN_RULES } from "../../rules/plan";
import type { Rule } from "../../rules/rule";
import { runRules } from "../../rules/run";
import { type Span, spanKey } from "../../syntax/source";
import type { Project } from "../project";
import { applySuppressions } from "../suppression/apply";
import type { Run } from "../units/runs";
import { skippedStacksOf } from "../units/stacks";
import { directoryOf, type Unit } from "../units/unit";
import { type Deliverable, deliverablesOf } from "./deliveries";
import { fingerprintOf } from "./fingerprint";

/** What the gate compares of one stack, before and after a change. It keeps no evaluation alive. */
export interface State {
  readonly key: string;
  readonly spec: RootSpec;
  /** The ids of the roots whose instances it holds: its own, and the linked ones that the change is aimed at. */
  readonly roots: readonly string[];
  readonly findings: readonly Fault[];
  readonly latent: readonly Fault[];
  /** What Terraform would refuse, as clauses. */
  readonly errors: readonly string[];
  /** By id. */
  readonly instances: ReadonlyMap<string, Instance>;
  readonly deliverables: readonly Deliverable[];
}

export type Fault = Pick<Finding, "rule" | "severity" | "subject" | "message" | "blockId">;

/** An instance of a resource, a data source, a provider, an output of the root, or a module whose source is not read. */
export interface Instance {
  readonly id: string;
  readonly rootId: string;
  readonly isDataSource: boolean;
  /** Other roots can read it: an output, or a module that a root with no outputs of its own consists of. */
  readonly isExported: boolean;
  readonly fingerprint: string;
  /** Its block, and those that override it. */
  readonly blocks: readonly Span[];
  /** Itself and the calls that lead to it, outermost last. */
  readonly lineage: readonly Ancestor[];
}

export interface Ancestor {
  readonly id: string;
  readonly address: string;
  /** The same for the instances of one block, and for the calls of one local module. */
  readonly text: string;
}

/** Of each stack that the runs cover, and of each that `--var-file` or the configuration left out of them. */
export function statesOf(project: Project, unit: Unit, runs: readonly Run[], aimedAt: readonly Unit[]): State[] {
  const all = [...runs, ...project.runs.run(skippedStacksOf(project, unit))];
  const { configurations, rules } = project.repository;
  const configured = configurations.of(directoryOf(unit)).rules;
  const arePlanRulesOn = PLAN_RULES.every((rule) => rules.includes(rule) && !configured.has(rule.id));
  return all.map((run) => stateOf(run, arePlanRulesOn, aimedAt));
}

function stateOf(
  { key, spec, stack, findings, latent }: Run,
  arePlanRulesOn: boolean,
  aimedAt: readonly Unit[],
): State {
  const alone = stack.roots.length === 1 ? stack : stackOfRoot(stack.root, stack.today);
  const isPlanRule = ({ rule }: Finding): boolean => PLAN_RULES.some(({ id }) => id === rule);
  const found = findings.filter(isPlanRule);
  const isAsFound = arePlanRulesOn && !found.some(({ firstApplyOnly }) => firstApplyOnly);
  const unplannable = isAsFound ? found : planFindingsOf(alone);
  // What the user has suppressed is meant to stay as it is, so a change to it cures nothing.
  const others = applySuppressions(findings).kept.filter((finding) => !isPlanRule(finding));
  const roots = stack.roots.filter((root) => root === stack.root || aimedAt.includes(directoryOfRoot(root.id)));
  const declarations = roots.flatMap(({ module, modules }) => [
    ...(["resource", "data", "provider", "module"] as const).flatMap((kind) =>
      modules.flatMap((each) => each.declarations(kind)),
    ),
    ...module.declarations("output"),
  ]);
  return {
    key,
    spec,
    roots: roots.map(({ id }) => id),
    findings: [...others, ...unplannable].map(faultOf),
    latent: latent.map(faultOf),
    deliverables: deliverablesOf(stack),
    errors: errorsIn(alone),
    instances: new Map(declarations.filter(({ child }) => !child).map((each) => [each.id, instanceOf(each)])),
  };
}

/** At their own severity, whatever the configuration makes of them. */
function planFindingsOf(stack: Stack): readonly Finding[] {
  const onError = (_: Rule, error: unknown): never => {
    throw error;
  };
  return runRules(stack, { rules: PLAN_RULES, onError }).findings;
}

function faultOf({ rule, severity, severityIfUsed, subject, message, blockId }: Finding): Fault {
  return { rule, severity: severityIfUsed ?? severity, subject, message, blockId };
}

function instanceOf(declaration: Declaration): Instance {
  const { id, kind, layers, module } = declaration;
  return {
    id,
    rootId: module.root.id,
    isExported: kind === "output" || (kind === "module" && module.root.module.declarations("output").length === 0),
    isDataSource: kind === "data",
    fingerprint: fingerprintOf(declaration),
    blocks: layers.map(({ file, node }) => ({ file, start: node.start, end: node.end })),
    lineage: lineageOf(declaration),
  };
}

function lineageOf({ id, address, child, place, module }: Declaration): Ancestor[] {
  return [{ id, address, text: child?.directory ?? spanKey(place) }, ...(module.call ? lineageOf(module.call) : [])];
}
