import { isHclFile, isJsonFile } from "../common/file-kinds";
import { stringValue } from "../evaluate/build";
import { sketch } from "../evaluate/text";
import { identifyModule } from "../facts/modules";
import type { Name, Owner } from "../schema/name";
import type { Block, Expression, HclNode } from "../syntax/hcl/nodes";
import { parseHcl } from "../syntax/hcl/parse";
import { nodesAt } from "../syntax/hcl/walk";
import { lineEndAt, lineStartAt } from "../syntax/lines";
import type { Range, SourceFile, Span } from "../syntax/source";
import { sourceIn } from "../terragrunt/source";
import { isAt } from "./view";

export interface FoundName extends Name {
  readonly span: Span;
}

const UNKNOWN: Owner = { kind: "unknown" };
/** Functions whose result keeps the keys of their arguments. */
const KEEPS_KEYS = new Set(["merge", "concat", "flatten", "tomap", "tolist", "toset", "try", "coalesce"]);
/** A key with a domain, such as an annotation's, in YAML or JSON. */
const QUALIFIED_KEY = /(?<=(?:^|[{,])[\s-]*["']?)[a-z\d][a-z\d.-]*\/(?:[\w.-]|\$\{[^{}]*\})+(?=["']?\s*:(?:[\s"]|$))/g;

/** The argument, nested block or key at an offset, as far as this file alone shows. */
export function writtenNameAt(file: SourceFile, offset: number): FoundName | undefined {
  if (!isHcl(file)) return qualifiedKeyAt(file, offset);
  const nodes = nodesAt(parseHcl(file.text), offset);
  const isInHeredoc = nodes.some((node) => node.kind === "template" && node.form === "heredoc");
  return isInHeredoc ? qualifiedKeyAt(file, offset) : hclNameAt(file, offset, nodes);
}

function isHcl({ path }: SourceFile): boolean {
  return isHclFile(path) && !isJsonFile(path);
}

function hclNameAt(file: SourceFile, offset: number, nodes: readonly HclNode[]): FoundName | undefined {
  const [top] = nodes;
  const isInputs = top?.kind === "attribute" && top.name === "inputs" && file.path.endsWith(".hcl");
  let owner = top?.kind === "block" ? ownerOf(top) : isInputs ? ownerOfInputs(file) : UNKNOWN;
  const path: string[] = [];
  for (const [index, node] of nodes.entries()) {
    if (index === 0 && (node.kind === "block" || isInputs)) continue;
    if (node.kind === "call" && !KEEPS_KEYS.has(node.name)) owner = UNKNOWN;
    if (node.kind === "index" || node.kind === "get") owner = UNKNOWN;
    if (node.kind === "for") {
      if (!isAt(node.value, offset)) owner = UNKNOWN;
      if (node.key) path.push("…");
    }
    const step = stepOf(node);
    if (!step) continue;
    path.push(step.key);
    if (isAt(step.range, offset)) return { owner, path, span: { file, start: step.range.start, end: step.range.end } };
  }
  return undefined;
}

function stepOf(node: HclNode): { key: string; range: Range } | undefined {
  if (node.kind === "attribute") return { key: node.name, range: node.nameRange };
  if (node.kind === "item") return { key: sketchOf(node.key), range: node.key };
  if (node.kind !== "block" || node.type === "content") return undefined;
  const [[label], [range]] = [node.labels, node.labelRanges];
  if (node.type === "dynamic" && label && range) return { key: label, range };
  return { key: node.type, range: { start: node.start, end: node.start + node.type.length } };
}

function ownerOf({ type, labels, attributes }: Block): Owner {
  if (type !== "module") return { kind: "block", header: [type, ...labels.slice(0, 1)] };
  return calledBy(sourceAmong(attributes));
}

/** A Terragrunt unit's inputs go to the module that its `terraform` block names. */
function ownerOfInputs({ text }: SourceFile): Owner {
  const settings = parseHcl(text).blocks.find(({ type }) => type === "terraform");
  const source = sourceIn(stringValue(sourceAmong(settings?.attributes ?? [])), "/");
  return source?.kind === "remote" ? calledBy(sketch(source.address)) : UNKNOWN;
}

function sourceAmong(attributes: Block["attributes"]): string {
  const source = attributes.find(({ name }) => name === "source");
  return source ? sketchOf(source.value) : "";
}

function calledBy(source: string): Owner {
  const module = identifyModule(source);
  return module ? { kind: "call", family: module.family, submodule: module.submodule } : UNKNOWN;
}

function sketchOf(expression: Expression): string {
  if (expression.kind === "parentheses") return sketchOf(expression.inner);
  if (expression.kind !== "template") return "…";
  return expression.parts.map((part) => (part.kind === "text" ? part.value : "…")).join("");
}

/** Read from the line, because Helm and Terraform templates are not YAML until they are rendered. */
function qualifiedKeyAt(file: SourceFile, offset: number): FoundName | undefined {
  const lineStart = lineStartAt(file, offset);
  const line = file.text.slice(lineStart, lineEndAt(file, offset)).replace(/(?:^|\s)#.*/, "");
  for (const { 0: key, index } of line.matchAll(QUALIFIED_KEY)) {
    const span = { file, start: lineStart + index, end: lineStart + index + key.length };
    if (isAt(span, offset)) return { owner: UNKNOWN, path: [key], span };
  }
  return undefined;
}
