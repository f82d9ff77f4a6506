import { join } from "node:path/posix";
import { isOverrideFile, literalText, parseTerraformFile } from "../../evaluate/directory";
import type { Field } from "../../evaluate/field";
import { isUnreadable } from "../../evaluate/files";
import type { Module } from "../../evaluate/module";
import type { Place } from "../../evaluate/value";
import { HASHICORP_PROVIDERS, PUBLISHER_WITHOUT_HELM } from "../../facts/providers";
import { majorOf, parseConstraint } from "../../facts/version";
import { Constraint } from "../../facts/version/constraint";
import type { Deployment } from "../deployment";
import type { PublishedCall } from "./published";
import { configurationOf, unreadSourcesOf, writtenCallsOf } from "./written";

export interface ProviderRequirement {
  readonly text: string;
  readonly constraint: Constraint;
  /** The user's own constraint, or the pin of the published module that has it. */
  readonly field: Field;
  readonly call?: PublishedCall;
}

export interface ProviderVersion {
  readonly requirements: readonly ProviderRequirement[];
  /** What all of them admit. */
  readonly constraint: Constraint;
  /** False when a module that we cannot read, or a caller, may narrow it further. */
  readonly isComplete: boolean;
  readonly locked?: { readonly version: string; readonly at: Place };
  /** The major that `terraform init` takes, or Infinity for whichever is the newest. */
  readonly major: number;
}

/** Which versions of a provider, such as `aws` or `helm`, the root can get. */
export function providerVersion(deployment: Deployment, provider: string): ProviderVersion {
  const calls = writtenCallsOf(deployment);
  const { modules } = configurationOf(deployment);
  const requirements = [
    ...modules.flatMap((module) => writtenIn(module, provider)).flatMap((field) => required(field.string(), field)),
    ...calls.flatMap((call) => required(call.release?.providerConstraint(provider), call.pin, call)),
  ];
  const constraint = requirements.reduce((all, each) => all.intersect(each.constraint), new Constraint({}));
  const locked = lockedVersion(deployment, provider);
  const isComplete =
    deployment.root.isRoot &&
    unreadSourcesOf(deployment).every((source) => provider === "helm" && PUBLISHER_WITHOUT_HELM.test(source)) &&
    modules.every(({ hidden }) => hidden.every(({ kind }) => kind && kind !== "terraform" && kind !== "module"));
  const major = locked && constraint.allows(locked.version) ? majorOf(locked.version) : constraint.highestMajor;
  return { requirements, constraint, isComplete, locked, major };
}

function required(text: string | undefined, field: Field, call?: PublishedCall): ProviderRequirement[] {
  const constraint = text === undefined ? undefined : parseConstraint(text, "provider");
  return text !== undefined && constraint ? [{ text, constraint, field, call }] : [];
}

/** A module's entry for a provider in `required_providers`. An override file has the last word. */
export function requiredProviderIn(module: Module, provider: string): Field | undefined {
  const entries = module
    .declarations("terraform")
    .flatMap(({ body }) => body.get("required_providers").items().items)
    .map((block) => block.get(provider))
    .filter(({ isAbsent }) => !isAbsent);
  return entries.findLast(({ keyPlace }) => isOverrideFile(keyPlace.file.path)) ?? entries[0];
}

/** Before Terraform 0.13, the entry was the constraint itself. */
export function constraintIn(entry: Field): Field {
  return entry.value?.kind === "map" ? entry.get("version") : entry;
}

function writtenIn(module: Module, provider: string): Field[] {
  const entry = requiredProviderIn(module, provider);
  const source = entry?.get("source").string()?.toLowerCase();
  const isNamesake = HASHICORP_PROVIDERS.includes(provider) && source?.endsWith(`hashicorp/${provider}`) === false;
  if (isNamesake && source !== provider) return [];
  const inBlocks = module.declarations("provider").filter(({ name }) => name === provider);
  return [...(entry ? [constraintIn(entry)] : []), ...inBlocks.map(({ body }) => body.get("version"))];
}

function lockedVersion({ root }: Deployment, provider: string): ProviderVersion["locked"] {
  const file = root.files.read(join(root.module.directory, ".terraform.lock.hcl"));
  if (isUnreadable(file)) return undefined;
  const block = parseTerraformFile(file).blocks.find(({ labels }) => labels[0]?.endsWith(`/${provider}`));
  const written = block?.attributes.find(({ name }) => name === "version")?.value;
  const version = literalText(written);
  return written && version !== undefined
    ? { version, at: { file, start: written.start, end: written.end } }
    : undefined;
}
