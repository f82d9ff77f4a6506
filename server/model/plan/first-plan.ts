import { afterApplyWithin } from "../../evaluate/after-apply";
import { argumentsOf } from "../../evaluate/arguments";
import type { Field } from "../../evaluate/field";
import type { Declaration, Module, Root } from "../../evaluate/module";
import { not, type Truth } from "../../evaluate/truth";
import { type Use, usesIn } from "../../evaluate/uses";
import type { Reference } from "../../evaluate/value";
import { identifyModule } from "../../facts/modules";
import { computedOutputsOf, type Condition, isComputed } from "../../facts/plan-time";
import { concept, type Deployment } from "../deployment";
import { PublishedCall } from "../terraform/published";
import { instancesNamed, nameIn, nameOf, referencesBy } from "./graph";

/** The root as Terraform sees it while it plans the first apply. Its declarations are not those of `deployment.root`. */
export const firstPlanOf = concept(({ root }: Deployment): Root => root.asFirstPlan(isKnownAfterApply));

function isKnownAfterApply({ target, path }: Reference): boolean {
  const [attribute] = path;
  if (attribute === undefined) return false;
  if (target.kind === "module") return isCreated(target) && isComputedOutput(target, String(attribute));
  const isArgument = target.body.get(attribute).entry !== undefined;
  if (target.kind === "data") return !isArgument && deferralOf(target) !== undefined;
  return isCreated(target) && isComputed(target.type, path) && !(isArgument && path.length === 1);
}

function isComputedOutput(declaration: Declaration, output: string): boolean {
  const call = asPublished(declaration);
  const rows = call?.release ? computedOutputsOf(call.release) : [];
  return rows.some(({ outputs, when }) => outputs.includes(output) && call && meets(call, when));
}

export const asPublished = concept((declaration: Declaration): PublishedCall | undefined => {
  const identity = identifyModule(declaration.body.get("source").string() ?? "");
  return identity && new PublishedCall(declaration, identity);
});

export function meets(call: PublishedCall, conditions: readonly Condition[] = []): boolean {
  return conditions.every(([input, is]) => CONDITIONS[is](call.setting(input)) === true);
}

const CONDITIONS: Readonly<Record<Condition[1], (input: Field) => Truth>> = {
  true: (input) => input.bool(false),
  null: (input) => input.isAbsent,
  "not empty": (input) => not((input.value?.kind === "map" ? input.entries() : input.items()).isEmpty),
};

/** Whether the first apply surely creates the resource, or something in the module. */
function isCreated(declaration: Declaration): boolean {
  const { kind, isCertain, child } = declaration;
  if (!isCertain || kind === "data") return false;
  if (child) return [...child.declarations("resource"), ...child.declarations("module")].some(isCreated);
  return (kind === "resource" || asPublished(declaration)?.isEnabled === true) && !isImported(declaration);
}

function isImported(declaration: Declaration): boolean {
  const { call } = declaration.module;
  return call ? isImported(call) : importsInto(declaration.module).has(nameOf(declaration));
}

const importsInto = concept((module: Module): Set<string> => {
  const targets = usesIn(module).filter(({ block, attribute }) => block.type === "import" && attribute.name === "to");
  return new Set(targets.map(nameIn));
});

/** Why Terraform reads a data source only while it applies. */
export type Deferral =
  | { readonly by: "depends_on"; readonly holder: Declaration; readonly awaited: Declaration }
  | { readonly by: "argument"; readonly awaited: Declaration };

/** Data sources whose arguments are being evaluated. One that is met again lies on a cycle. */
const underWay = new WeakSet<Declaration>();

export const deferralOf = concept((lookUp: Declaration): Deferral | undefined => {
  if (underWay.has(lookUp)) return undefined;
  underWay.add(lookUp);
  const waiting = deferralByDependsOn(lookUp);
  if (waiting) return waiting;
  // A resource that an argument names directly counts as if `depends_on` listed it.
  const named = createdAmong(referencesBy(lookUp)).find(({ kind }) => kind === "resource");
  const [unknown] = argumentsOf(lookUp).flatMap(({ value }) => (value && afterApplyWithin(value)) ?? []);
  const awaited = named ?? unknown?.cause.target;
  return awaited && { by: "argument", awaited };
});

/** `depends_on` on a module call holds back every data source inside it. */
export function deferralByDependsOn(holder: Declaration): Deferral | undefined {
  const [awaited] = createdAmong(referencesBy(holder).filter(({ attribute }) => attribute.name === "depends_on"));
  if (awaited) return { by: "depends_on", holder, awaited };
  return holder.module.call && deferralByDependsOn(holder.module.call);
}

function createdAmong(uses: readonly Use[]): Declaration[] {
  return uses.flatMap((use) => instancesNamed(use.at.module, nameIn(use)).find(isCreated) ?? []);
}
