import { isOverrideFile } from "../common/file-kinds";
import { assuming } from "../common/reuse";
import type { Attribute, Block, BrokenItem } from "../syntax/hcl/nodes";
import type { SourceFile } from "../syntax/source";
import { type Directory, literalText, type TerraformFile } from "./directory";
import type { DeclarationKind, HiddenBlock } from "./module";
import type { MapValue } from "./value";

export interface Written<Node> {
  readonly file: SourceFile;
  readonly node: Node;
}

/** A top-level block, followed by the blocks of override files that are merged into it. */
export interface Definition {
  readonly kind: DeclarationKind;
  readonly type: string;
  readonly name: string;
  readonly layers: readonly [Written<Block>, ...Written<Block>[]];
  /** The arguments of an implied block, which a runner has evaluated. */
  readonly body?: MapValue;
  /** An earlier resource, data source or module call with the same address. Terraform refuses the two. */
  readonly repeats?: Definition;
}

export interface LocalDefinition extends Written<Attribute> {
  readonly container: Block;
}

/** What a directory declares, before anything is evaluated. All calls of a module share it. */
export interface Definitions {
  /** With the very trees that the blocks come from. Parsing a file again may give other nodes. */
  readonly files: readonly TerraformFile[];
  readonly blocks: readonly Definition[];
  readonly locals: ReadonlyMap<string, LocalDefinition>;
  /** Of the locals outside override files, as often as each is declared. */
  readonly localNames: readonly string[];
  readonly hidden: readonly HiddenBlock[];
}

const LABEL_COUNTS: Readonly<Record<DeclarationKind, number>> = {
  resource: 2,
  data: 2,
  module: 1,
  provider: 1,
  variable: 1,
  output: 1,
  terraform: 0,
  import: 0,
};

const HAS_INSTANCES = new Set(["resource", "data", "module"]);
const OTHER_BLOCK_TYPES = new Set(["locals", "moved", "removed", "check", "ephemeral", "action"]);

export function definitionsIn({ files, unreadable }: Pick<Directory, "files" | "unreadable">): Definitions {
  const blocks: (Definition & { layers: Written<Block>[] })[] = [];
  const locals = new Map<string, LocalDefinition>();
  const localNames: string[] = [];
  const firsts = new Map<string, Definition>();
  const hidden: HiddenBlock[] = unreadable.map(() => ({}));
  const add = (definition: (typeof blocks)[number]): void => {
    const address = `${definition.kind} ${definition.type} ${definition.name}`;
    const repeats = firsts.get(address);
    if (!repeats && HAS_INSTANCES.has(definition.kind)) firsts.set(address, definition);
    blocks.push(repeats ? { ...definition, repeats } : definition);
  };
  for (const { file, document, isOverride = isOverrideFile(file.path) } of files) {
    hidden.push(...document.broken.flatMap((item) => assuming(() => hiddenBy(item, file))));
    for (const block of document.blocks) {
      const { type: kind, labels } = block;
      if (kind === "locals") {
        for (const node of block.attributes) locals.set(node.name, { file, node, container: block });
        if (!isOverride) localNames.push(...block.attributes.map(({ name }) => name));
      } else if (isDeclarationKind(kind) && labels.length === LABEL_COUNTS[kind]) {
        const base =
          isOverride && labels.length > 0 ? blocks.find((each) => isSameObject(block, each.layers[0].node)) : undefined;
        const [type = kind, name = ""] = labels.length === 2 ? labels : [kind, ...labels];
        if (base) base.layers.push({ file, node: block });
        else add({ kind, type, name, layers: [{ file, node: block }] });
      } else if (!OTHER_BLOCK_TYPES.has(kind)) {
        hidden.push(...assuming(() => hiddenBy({ ...block, header: [kind, ...labels] }, file)));
      }
    }
  }
  return { files, blocks, locals, localNames, hidden };
}

/** The argument as the last layer that has it writes it. */
export function argumentOf({ layers }: Definition, name: string): Written<Attribute> | undefined {
  for (const { file, node: block } of layers.toReversed()) {
    const node = block.attributes.find((attribute) => attribute.name === name);
    if (node) return { file, node };
  }
  return undefined;
}

export function isRepeated({ layers }: Pick<Definition, "layers">): boolean {
  return layers.some(({ node }) => node.attributes.some(({ name }) => name === "count" || name === "for_each"));
}

function isDeclarationKind(type: string): type is DeclarationKind {
  return Object.hasOwn(LABEL_COUNTS, type);
}

/** Whether an override file's block and another stand for the same object. Providers differ by their alias. */
export function isSameObject(one: Block, other: Block): boolean {
  const aliasOf = ({ type, attributes }: Block): string | undefined =>
    type === "provider" ? literalText(attributes.find(({ name }) => name === "alias")?.value) : undefined;
  return (
    one.type === other.type && one.labels.join("\0") === other.labels.join("\0") && aliasOf(one) === aliasOf(other)
  );
}

/** A block that has no argument yet declares nothing that matters, so starting one hides no finding. */
function hiddenBy({ header, start, end }: Omit<BrokenItem, "problem">, file: SourceFile): HiddenBlock[] {
  const text = file.text.slice(start, end);
  const [kind = "", label] = header;
  if (!/[={]/.test(text) || OTHER_BLOCK_TYPES.has(kind)) return [];
  if (!isDeclarationKind(kind)) return /\{[^]*[=:]/.test(text) ? [{}] : [];
  if (kind !== "module") return [{ kind, label }];
  // A source that is still being typed counts as what it says so far.
  const source = /\bsource\s*=\s*"([^"\n]*)/.exec(text)?.[1];
  return source !== undefined || text.includes("./") ? [{ kind, label, source }] : [];
}
