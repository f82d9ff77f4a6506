import { basename } from "node:path/posix";
import { distinctBy } from "../../common/collections";
import { type Edit, inFile } from "../../edit/change";
import { parseTerraformFile } from "../../evaluate/directory";
import type { Module } from "../../evaluate/module";
import type { Place } from "../../evaluate/value";
import { HELM_OBJECTS, HELM_REMOVED, HELM_SETTINGS, type HelmSetting } from "../../facts/providers";
import type { Block } from "../../syntax/hcl/nodes";
import { type Range, type SourceFile, spanKey } from "../../syntax/source";
import { concept, type Deployment, type Subject, type Survey } from "../deployment";
import { type Patch, together } from "../write";
import { membersNamed, otherLayersOf } from "../write/overrides";
import { type StaleReader, staleReadersOf } from "../write/reshape-readers";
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

/** A setting, or a reader of a release's attribute, that only the other form allows. */
export interface Misfit {
  readonly name: string;
  readonly at: Place;
  readonly isReader?: boolean;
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
      .filter((file) => !isJson(file))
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
  const readers = hasInstance(helm) ? readersOf(helm, form) : [];
  return [
    ...settings.flatMap((setting) => inBody(block, setting)).sort((a, b) => a.at.start - b.at.start),
    ...readers.flatMap(({ name, failsAt: at }) => (at ? [{ name, at, isReader: true }] : [])),
  ];
}

/** Rewrites blocks of one root to a form, with their override files and their readers. Comments and order stay. */
export function convertHelmSyntax(chosen: readonly HelmBlock[], form: HelmForm): Patch {
  const blocks = distinctBy(chosen.flatMap(layersOf), ({ place }) => spanKey(place));
  const isRemoved = ({ block }: HelmBlock): boolean =>
    HELM_REMOVED.some((name) => membersNamed(block, name).length > 0);
  if (form === "arguments" && blocks.some(isRemoved)) return undefined;
  const stale = blocks.flatMap((helm) => readersOf(helm, form));
  const readers = distinctBy(
    stale.flatMap(({ changes }) => changes),
    (change) => `${spanKey(change)} ${change.text}`,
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

function layersOf(helm: HelmBlock): HelmBlock[] {
  const { module, block } = helm;
  return [
    helm,
    ...otherLayersOf(module, { file: helm.file, node: block }).flatMap(({ file, node }) =>
      isJson(file) ? [] : (helmBlock(module, file, node) ?? []),
    ),
  ];
}

/** `metadata` and `postrender` are lists in provider 2, and objects in provider 3. */
function readersOf({ module, file, block }: HelmBlock, form: HelmForm): StaleReader[] {
  if (block.type === "provider") return [];
  return staleReadersOf(module, { file, node: block }, HELM_OBJECTS, form === "arguments" ? "object" : "list");
}

function isJson({ path }: SourceFile): boolean {
  return path.endsWith(".json");
}

function hasInstance({ module, block }: HelmBlock): boolean {
  const [type, name] = block.labels;
  return module.declarations("resource").some((each) => each.isCertain && each.type === type && each.name === name);
}
