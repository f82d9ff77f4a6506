import type { YamlSite } from "../../edit/yaml/site";
import { parseTerraformFile } from "../../evaluate/directory";
import type { Field } from "../../evaluate/field";
import type { Module } from "../../evaluate/module";
import type { HclOrigin, Place, YamlOrigin } from "../../evaluate/value";
import { membersNamed } from "../../model/terraform/overrides";
import type { Attribute, Block, Expression, ObjectExpression, ObjectItem, Tuple } from "../../syntax/hcl/nodes";
import { nodesAt } from "../../syntax/hcl/walk";
import { covers, type Range, textOf } from "../../syntax/source";
import { aliasOf } from "./aliases";

/** Where a slot is written. The span is that of the expression in it, which may only refer to the value. */
export type Site = HclSite | YamlSlot;

export interface HclSite extends Place {
  readonly syntax: "hcl";
  readonly module: Module;
  readonly node: Expression;
  readonly member: Attribute | ObjectItem | Expression;
  /** Missing for the top level of a tfvars file. */
  readonly container?: Block | ObjectExpression | Tuple;
}

export interface YamlSlot extends Place, YamlSite {
  readonly syntax: "yaml";
  readonly member: Range;
  readonly container: EditableYaml;
}

export type EditableYaml = YamlOrigin & YamlSite;

/** Nested blocks have no site, as they have no expression. */
export function siteOf(field: Field): Site | undefined {
  const written = field.entry?.written;
  if (!written) return typeof field.key === "number" ? itemSite(field, field.key) : undefined;
  if (written.syntax === "hcl") {
    const { node: member, file, module, container } = written;
    if (member.kind === "block") return undefined;
    const { value: node } = member;
    return { syntax: "hcl", file, module, start: node.start, end: node.end, node, member, container };
  }
  const container = editableYaml(written.container, field.parent);
  const { start, end } = aliasOf(field)?.alias ?? written.valueRange;
  if (!container || start < written.end) return undefined;
  const { file, module, host } = container;
  return { syntax: "yaml", file, module, host, start, end, member: { start: written.start, end }, container };
}

/** The YAML of a field, unless it is computed or lies within quotes. */
export function editableYaml(origin: YamlOrigin, field: Field | undefined): EditableYaml | undefined {
  for (let around = field; around; around = around.parent) {
    if (isWithinQuotes(around)) return undefined;
  }
  return origin.host === "computed" || cutsDirective(origin) ? undefined : { ...origin, host: origin.host };
}

/** Whether the field shows the structure inside a string. */
export function isDecoded(field: Field): boolean {
  const kind = field.entry?.value.kind;
  const isText = kind === "string" || kind === "partial";
  return field.readAs === "encoded" || (isText && field.value !== field.entry?.value);
}

/** The block that a field is the body of. */
export function blockOf(field: Field): (HclOrigin & { readonly node: Block }) | undefined {
  const origin = field.value?.kind === "map" ? field.value.origin : undefined;
  return origin?.syntax === "hcl" && origin.node.kind === "block" ? { ...origin, node: origin.node } : undefined;
}

/** The nested blocks that a field stands for, all of a type or one of them, and the block that holds them. */
export function nestedBlocksOf(field: Field): (Place & { container: Block; blocks: readonly Block[] }) | undefined {
  const isOne = typeof field.key === "number";
  const slot = isOne ? field.parent : field;
  const written = slot?.entry?.written;
  if (written?.syntax !== "hcl" || written.node.kind !== "block" || written.container?.kind !== "block")
    return undefined;
  const { container } = written;
  const blocks = membersNamed(container, slot?.name)
    .filter((member) => member.kind === "block")
    .filter((block) => !isOne || block === blockOf(field)?.node);
  return blocks.length > 0 ? { ...written, container, blocks } : undefined;
}

function itemSite(field: Field, index: number): Site | undefined {
  const list = field.parent?.value;
  if (list?.kind !== "list" || !field.value) return undefined;
  const { origin } = list;
  const item = list.items[index];
  if (origin?.syntax === "yaml") {
    const container = editableYaml(origin, field.parent);
    const at = aliasOf(field)?.alias ?? (item?.origin?.syntax === "yaml" ? item.origin : undefined);
    if (!container || !at || !covers(container, at)) return undefined;
    const { file, module, host } = container;
    return { syntax: "yaml", file, module, host, start: at.start, end: at.end, member: at, container };
  }
  if (origin?.node.kind === "tuple" && list.type !== "set")
    return tupleSite(origin, origin.node, origin.node.items[index]);
  const at = item?.reference?.at ?? item?.origin;
  if (at?.syntax !== "hcl") return undefined;
  const nodes = nodesAt(parseTerraformFile(at.file), at.start);
  const tuple = nodes[nodes.indexOf(at.node) - 1];
  return tuple?.kind === "tuple" && at.node.kind !== "block" ? tupleSite(at, tuple, at.node) : undefined;
}

function tupleSite({ file, module }: HclOrigin, container: Tuple, node: Expression | undefined): HclSite | undefined {
  return node && { syntax: "hcl", file, module, start: node.start, end: node.end, node, member: node, container };
}

function isWithinQuotes(field: Field): boolean {
  const outer = isDecoded(field) ? field.entry?.value.origin : undefined;
  return outer?.syntax === "yaml" && outer.node.kind === "scalar" && outer.node.style !== "literal";
}

/** Whether it starts or ends inside a `%{if}` or `%{for}`, so that a line added to it might too. */
function cutsDirective(origin: YamlOrigin): boolean {
  const count = (pattern: RegExp): number => textOf(origin).match(pattern)?.length ?? 0;
  return origin.host !== "file" && count(/%\{~?\s*(?:if|for)\b/g) !== count(/%\{~?\s*end/g);
}
