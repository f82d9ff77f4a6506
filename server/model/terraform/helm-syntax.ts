import { basename } from "node:path/posix";
import { type Edit, inFile, insertion } from "../../edit/change";
import { parseTerraformFile } from "../../evaluate/directory";
import type { Module } from "../../evaluate/module";
import type { Place } from "../../evaluate/value";
import { type Use, usesIn } from "../../evaluate/uses";
import { HELM_SETTINGS, type HelmSetting } from "../../facts/providers";
import type { Block } from "../../syntax/hcl/nodes";
import { nodesAt } from "../../syntax/hcl/walk";
import type { Range, SourceFile } from "../../syntax/source";
import { concept, type Deployment, type Subject, type Survey } from "../deployment";
import { type Patch, together } from "../write";
import { stepsOf } from "../write/rewrite";
import { blocksOf } from "./helm-syntax/source";
import { toArguments } from "./helm-syntax/to-arguments";
import { toBlocks } from "./helm-syntax/to-blocks";
import { getsAtLeast, workingRange } from "./provider-versions";
import type { PublishedCall } from "./published";
import { configurationOf, writtenCallsOf } from "./written";

/** Helm provider 2 takes blocks, and provider 3 takes arguments. */
export type HelmForm = "blocks" | "arguments";

/** A `provider "helm"`, `helm_release` or `helm_template` as it is written, with instances or not. */
export interface HelmBlock extends Subject {
  readonly module: Module;
  readonly file: SourceFile;
  readonly block: Block;
  readonly settings: readonly HelmSetting[];
}

/** A setting, or a reading of a release's `metadata`, that only the other form allows. */
export interface Misfit {
  readonly name: string;
  readonly at: Place;
}

/** The form that the root's helm provider takes, unless something out of view decides it. */
export const helmFormOf = concept((deployment: Deployment): HelmForm | undefined => {
  const isThree = getsAtLeast(deployment, "helm", "3.0.0");
  return isThree === undefined ? undefined : isThree ? "arguments" : "blocks";
});

/** The calls of published modules that are written with blocks. A release newer than the tables may not be. */
export function callsWithBlocksOf(deployment: Deployment): PublishedCall[] {
  return writtenCallsOf(deployment).filter(
    ({ release, resolution }) => release && !resolution.mayBeNewer && workingRange(release, "helm").highestMajor < 3,
  );
}

/** JSON files are left out: they write both forms alike. */
export const helmBlocksOf = concept((deployment: Deployment): HelmBlock[] =>
  configurationOf(deployment).modules.flatMap((module) =>
    module.files
      .filter(({ path }) => !path.endsWith(".json"))
      .flatMap((file) => parseTerraformFile(file).blocks.flatMap((block) => helmBlock(module, file, block) ?? [])),
  ),
);

/** What a provider that takes this form rejects, settings first. */
export function misfitsOf(helm: HelmBlock, form: HelmForm): Misfit[] {
  const { module, file, block, settings } = helm;
  const misfit = (name: string, { start, end }: Range): Misfit => ({ name, at: { file, start, end, module } });
  const inBody = (body: Block, setting: HelmSetting): Misfit[] => {
    const blocks = blocksOf(body, setting);
    if (form === "arguments") return blocks.slice(0, 1).map(({ header }) => misfit(setting.block, header));
    const written = body.attributes.filter(({ name }) => name === setting.argument);
    const nested = blocks.flatMap((inner) => setting.nested?.flatMap((each) => inBody(inner, each)) ?? []);
    return [...written.map(({ name, nameRange }) => misfit(name, nameRange)), ...nested];
  };
  const readers = readersOf(helm, form).filter(({ use }) => !isForgiven(use) && hasInstance(helm));
  return [
    ...settings.flatMap((setting) => inBody(block, setting)).sort((a, b) => a.at.start - b.at.start),
    ...readers.map(({ use }) => ({ name: "metadata", at: use.at })),
  ];
}

/** Rewrites blocks of one root, and the readers of their `metadata`, to a form. Comments and order stay. */
export function convertHelmSyntax(blocks: readonly HelmBlock[], form: HelmForm): Patch {
  const readers = blocks.flatMap((helm) =>
    readersOf(helm, form).flatMap(({ use, edit }) => inFile(use.at.file, [edit])),
  );
  const copied = new Set<Edit>();
  const bodies = blocks.map((helm) => {
    const { file } = helm;
    const here = readers.filter((reader) => reader.file.path === file.path);
    const edits =
      form === "arguments" ? toArguments(file, helm.block, helm.settings, here) : blocksIn(helm, helm.block);
    const inside = here.filter(({ start, end }) => edits?.some((edit) => edit.start < start && end <= edit.end));
    for (const reader of inside) copied.add(reader);
    return edits && inFile(file, edits);
  });
  return together(
    ...bodies,
    readers.filter((reader) => !copied.has(reader)),
  );
}

/** Whether another root calls the block's module with a provider that takes the other form. */
export function isNeededAsItIs(deployment: Deployment, { module }: HelmBlock, form: HelmForm): boolean {
  if (!module.call) return false;
  const others = [...deployment.elsewhere(formsByDirectory(basename(module.directory)))];
  return others.some(({ answer }) => answer.directory === module.directory && answer.form !== form);
}

const surveys = new Map<string, Survey<{ directory: string; form: HelmForm }>>();

function formsByDirectory(name: string): Survey<{ directory: string; form: HelmForm }> {
  const survey = surveys.get(name) ?? {
    words: [name],
    ask(deployment) {
      const form = helmFormOf(deployment);
      return form ? configurationOf(deployment).modules.map(({ directory }) => ({ directory, form })) : [];
    },
  };
  surveys.set(name, survey);
  return survey;
}

function helmBlock(module: Module, file: SourceFile, block: Block): HelmBlock | undefined {
  const settings = HELM_SETTINGS.get(`${block.type} ${block.labels[0] ?? ""}`);
  if (!settings) return undefined;
  const name = [...(block.type === "data" ? ["data"] : []), ...block.labels].join(".");
  const label = block.type === "provider" ? 'provider "helm"' : name;
  const { call } = module;
  const place = { file, module, start: block.header.start, end: block.header.end };
  return { label, place, module, file, block, settings, ...(call?.isCertain && { declaration: call }) };
}

/** An `exec` may be an argument inside a `kubernetes` that is a block already. */
function blocksIn(helm: HelmBlock, body: Block, settings = helm.settings): Edit[] | undefined {
  const nested = settings.flatMap((setting) =>
    blocksOf(body, setting).map((inner) => blocksIn(helm, inner, setting.nested ?? [])),
  );
  const all = [toBlocks(helm.file, body, settings), ...nested];
  return all.every((edits) => edits !== undefined) ? all.flat() : undefined;
}

const metadataUsesIn = concept((module: Module): Use[] =>
  usesIn(module).filter(
    ({ path, at }) => path[0] === "helm_release" && path.includes("metadata") && !at.file.path.endsWith(".json"),
  ),
);

/** `metadata` is a list of one in provider 2, and an object in provider 3. */
function readersOf({ module, block }: HelmBlock, form: HelmForm): { use: Use; edit: Edit }[] {
  const uses = block.type === "resource" ? metadataUsesIn(module) : [];
  return uses
    .filter(({ path }) => path[1] === block.labels[1])
    .flatMap((use) => {
      const steps = stepsOf(use.at.node).slice(2);
      const metadata = steps.find((step) => step.kind === "get" && step.name === "metadata");
      const next = steps.find((step) => "target" in step && step.target === metadata);
      if (!metadata || next?.kind !== (form === "arguments" ? "index" : "get")) return [];
      if (next.kind === "index" && next.key.kind !== "literal") return [];
      const edit =
        form === "arguments" ? { start: metadata.end, end: next.end, text: "" } : insertion(metadata.end, "[0]");
      return [{ use, edit }];
    });
}

function isForgiven({ at }: Use): boolean {
  const around = nodesAt(parseTerraformFile(at.file), at.start);
  return around.some((node) => node.kind === "call" && (node.name === "try" || node.name === "can"));
}

function hasInstance({ module, block }: HelmBlock): boolean {
  const [type, name] = block.labels;
  return module.declarations("resource").some((each) => each.isCertain && each.type === type && each.name === name);
}
