import { escapeRegExp } from "../../common/regexp";
import { together, type Patch } from "../../edit/change";
import type { Code } from "../../edit/code";
import { removeMembers, removeTopLevel, renameMember, replaceBlock, wrapExpression } from "../../edit/hcl/verbs";
import { removeFrom, replaceKey, replaceValue } from "../../edit/yaml/verbs";
import type { Field } from "../../evaluate/field";
import { textOf } from "../../syntax/source";
import { literalOf } from "./code-of";
import { canHold, flowOf, type Flow } from "./flow";
import { nestedBlocksOf, siteOf, type Site } from "./site";
import { isRightForTwins } from "./twins";

/** Renames a key where it is written, for all of its readers. Its value and comments stay. */
export function renameKey(field: Field, name: string): Patch {
  const site = siteOf(field);
  const key = field.entry?.written;
  const isTaken = field.parent?.get(name).entry?.written !== undefined;
  if (!site || !key || isTaken || !isOpaque(flowOf(site, field), field)) return undefined;
  if (site.syntax === "yaml")
    return textOf(key).includes("${") ? undefined : replaceKey({ ...key, host: site.host }, name);
  const { member } = site;
  return member.kind === "attribute" || member.kind === "item" ? renameMember(site.file, member, name) : undefined;
}

/** Removes an entry, a list item, a nested block or all blocks of a type. What is absent needs no change. */
export function remove(field: Field): Patch {
  if (!field.value) return [];
  const nested = nestedBlocksOf(field);
  if (nested) return removeMembers(nested.file, nested.container, nested.blocks);
  const site = siteOf(field);
  if (!site || !isRemovable(site, field)) return undefined;
  if (site.syntax === "yaml") return removeFrom(site.container, site.container.node, site.member);
  if (site.container) return removeMembers(site.file, site.container, [site.member]);
  return site.member.kind === "attribute" ? removeTopLevel(site.file, site.member) : undefined;
}

/** Puts code around a slot's expression where it is written, as `(type) => [type]` makes a list of it. */
export function wrap(field: Field, around: (current: Code) => Code): Patch {
  const site = siteOf(field);
  const flow = site && flowOf(site, field);
  if (!site || !flow || !isOpaque(flow, field) || !canHold(flow, around(null))) return undefined;
  if (site.syntax === "hcl") return wrapExpression(site, around);
  const current = textOf(site).includes("${") ? undefined : literalOf(field.value);
  return current === undefined ? undefined : replaceValue(site, around(current));
}

/** Replaces all nested blocks of a type by one argument, which takes the place of the first. */
export function replaceBlocks(blocks: Field, name: string, code: Code): Patch {
  const nested = nestedBlocksOf(blocks);
  const [first, ...others] = nested?.blocks ?? [];
  if (!nested || !first) return undefined;
  return together(replaceBlock(nested.file, first, name, code), removeMembers(nested.file, nested.container, others));
}

/** `base`, or `base_2` and so on if the map has that key. */
export function freshKey(map: Field, base: string): string {
  const taken = new Set(map.entries().items.map(({ name }) => name));
  return firstFree(base, (key) => taken.has(key));
}

export function firstFree(base: string, isTaken: (name: string) => boolean): string {
  let name = base;
  for (let number = 2; isTaken(name); number++) name = `${base}_${number}`;
  return name;
}

function isRemovable(site: Site, field: Field): boolean {
  const flow = flowOf(site, field);
  return flow.isPrivate && (typeof field.key === "number" || isOpaque(flow, field)) && isRightForTwins(field);
}

/** Whether nothing on the way to the field depends on its key or its type. */
function isOpaque({ isTyped, readers }: Flow, { name = "" }: Field): boolean {
  const key = escapeRegExp(name);
  const byKey = new RegExp(`(?<!\\b(?:var|local))\\.${key}(?![\\w-])|[[,]\\s*"${key}"\\s*[\\]),]`);
  return !isTyped && !readers.some((reader) => byKey.test(textOf(reader)));
}
