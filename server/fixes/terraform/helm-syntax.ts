import { distinctBy } from "../../common/collections";
import { type Edit, inFile } from "../../edit/change";
import type { Place } from "../../evaluate/value";
import { HELM_OBJECTS, HELM_REMOVED, type HelmSetting } from "../../facts/providers";
import { hasInstance, type HelmBlock, helmBlock, type HelmForm, isJson } from "../../model/terraform/helm-syntax";
import { membersNamed, otherLayersOf } from "../../model/terraform/overrides";
import type { Block } from "../../syntax/hcl/nodes";
import { type Range, spanKey } from "../../syntax/source";
import { type Patch, together } from "../write";
import { type StaleReader, staleReadersOf } from "../write/reshape-readers";
import { blocksOf } from "./helm-syntax/source";
import { toArguments } from "./helm-syntax/to-arguments";
import { toBlocks } from "./helm-syntax/to-blocks";

/** A setting, or a reader of a release's attribute, that only the other form allows. */
export interface Misfit {
  readonly name: string;
  readonly at: Place;
  readonly isReader?: boolean;
}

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
