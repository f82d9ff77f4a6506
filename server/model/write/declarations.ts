import { together, type Patch } from "../../edit/change";
import { raw, type BlockCode } from "../../edit/code";
import {
  addTopLevelBlocks,
  relabelBlock,
  removeMembers,
  removeTopLevel,
  replaceExpression,
} from "../../edit/hcl/verbs";
import { parseTerraformFile } from "../../evaluate/directory";
import type { Declaration, DeclarationKind, Module } from "../../evaluate/module";
import { nameOf, usesOf, type Use } from "../../evaluate/uses";
import { firstFree } from "./entries";
import { stepsOf } from "./rewrite";

/** Adds top-level blocks after a declaration, in its file. */
export function addBlocks(near: Declaration, ...blocks: readonly BlockCode[]): Patch {
  return addTopLevelBlocks(near.place.file, near.block, blocks);
}

/** Removes a block with its attached comments and its mentions in `depends_on`. Other uses are the caller's to replace. */
export function removeDeclaration(declaration: Declaration): Patch {
  const { file } = declaration.place;
  const mentions = usesOf(declaration).filter(({ attribute }) => attribute.name === "depends_on");
  return together(
    removeTopLevel(file, declaration.block, parseTerraformFile(file).comments),
    ...mentions.map(removeMention),
  );
}

/** Gives a block another type or name, in its header and in every reference to it. */
export function relabel(declaration: Declaration, labels: { readonly type?: string; readonly name?: string }): Patch {
  const { block, kind, place } = declaration;
  const { type = declaration.type, name = declaration.name } = labels;
  const address = nameOf({ ...declaration, kind, type, name });
  const references = usesOf(declaration).map(({ at }) => {
    const head = stepsOf(at.node)[address.length - 1];
    return head && replaceExpression({ file: at.file, start: head.start, end: head.end }, raw(address.join(".")));
  });
  return together(relabelBlock(place.file, block, block.labels.length === 2 ? [type, name] : [name]), ...references);
}

/** `base`, or `base_2` and so on if the module has such a block. `type` counts for resources and data sources only. */
export function freshName(module: Module, kind: DeclarationKind, type: string, base: string): string {
  const blocks = module.files.flatMap((file) => parseTerraformFile(file).blocks);
  const rivals = blocks.filter((block) => block.type === kind && (block.labels.length < 2 || block.labels[0] === type));
  return firstFree(base, (name) => rivals.some(({ labels }) => labels.at(-1) === name));
}

function removeMention({ at, attribute, block }: Use): Patch {
  const list = attribute.value;
  if (list.kind !== "tuple") return undefined;
  return list.items.length > 1 ? removeMembers(at.file, list, [at.node]) : removeMembers(at.file, block, [attribute]);
}
