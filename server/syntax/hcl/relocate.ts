import type { Range } from "../source";
import type { Attribute, Block, Expression, ObjectItem, TemplatePart, TemplateText } from "./nodes";
import { compact } from "./tokens";

/** Copies trees to other offsets. Fields are spelled out for the common nodes, as a keystroke moves thousands. */
export abstract class Relocation {
  protected abstract offset(from: number): number;

  protected text({ start, end, value }: TemplateText, into: TemplatePart[]): void {
    into.push({ kind: "text", start: this.offset(start), end: this.offset(end), value });
  }

  readonly range = ({ start, end }: Range): Range => ({ start: this.offset(start), end: this.offset(end) });

  readonly block = (block: Block): Block => ({
    kind: "block",
    start: this.offset(block.start),
    end: this.offset(block.end),
    type: block.type,
    labels: block.labels,
    labelRanges: block.labelRanges.map(this.range),
    header: this.range(block.header),
    braces: this.range(block.braces),
    attributes: block.attributes.map(this.attribute),
    blocks: block.blocks.map(this.block),
  });

  readonly attribute = ({ start, end, name, nameRange, value }: Attribute): Attribute => ({
    kind: "attribute",
    start: this.offset(start),
    end: this.offset(end),
    name,
    nameRange: this.range(nameRange),
    value: this.expression(value),
  });

  readonly expression = (node: Expression): Expression => {
    const start = this.offset(node.start);
    const end = this.offset(node.end);
    const move = this.expression;
    switch (node.kind) {
      case "literal":
        return { kind: "literal", start, end, value: node.value };
      case "variable":
        return { kind: "variable", start, end, name: node.name };
      case "template":
        return { kind: "template", start, end, form: node.form, parts: this.parts(node.parts) };
      case "tuple":
        return { kind: "tuple", start, end, items: node.items.map(move) };
      case "object":
        return { kind: "object", start, end, items: node.items.map(this.item) };
      case "get":
        return {
          kind: "get",
          start,
          end,
          target: move(node.target),
          name: node.name,
          nameRange: this.range(node.nameRange),
        };
      case "index":
        return { kind: "index", start, end, target: move(node.target), key: move(node.key) };
      case "splat":
        return { kind: "splat", start, end, target: move(node.target), each: move(node.each) };
      case "splat-item":
        return { kind: "splat-item", start, end };
      case "call":
        return { ...node, start, end, arguments: node.arguments.map(move) };
      case "conditional":
        return {
          ...node,
          start,
          end,
          condition: move(node.condition),
          whenTrue: move(node.whenTrue),
          whenFalse: move(node.whenFalse),
        };
      case "binary":
        return { ...node, start, end, left: move(node.left), right: move(node.right) };
      case "unary":
        return { ...node, start, end, operand: move(node.operand) };
      case "parentheses":
        return { kind: "parentheses", start, end, inner: move(node.inner) };
      case "for":
        return {
          ...node,
          start,
          end,
          collection: move(node.collection),
          key: node.key && move(node.key),
          value: move(node.value),
          condition: node.condition && move(node.condition),
        };
    }
  };

  private readonly item = ({ start, end, key, value }: ObjectItem): ObjectItem => ({
    kind: "item",
    start: this.offset(start),
    end: this.offset(end),
    key: this.expression(key),
    value: this.expression(value),
  });

  parts(parts: readonly TemplatePart[]): TemplatePart[] {
    const moved: TemplatePart[] = [];
    for (const part of parts) {
      if (part.kind === "text") this.text(part, moved);
      else moved.push(this.sequence(part));
    }
    return compact(moved);
  }

  private sequence(part: Exclude<TemplatePart, TemplateText>): TemplatePart {
    const { start, end } = this.range(part);
    switch (part.kind) {
      case "interpolation":
        return { kind: "interpolation", start, end, expression: this.expression(part.expression) };
      case "template-if":
        return {
          ...part,
          start,
          end,
          condition: this.expression(part.condition),
          whenTrue: this.parts(part.whenTrue),
          whenFalse: this.parts(part.whenFalse),
        };
      case "template-for":
        return { ...part, start, end, collection: this.expression(part.collection), body: this.parts(part.body) };
    }
  }
}

/** A block that is shifted again starts from the parsed one, so that no chain of copies builds up. */
const shifts = new WeakMap<Block, { readonly original: Block; readonly distance: number }>();

export class Shift extends Relocation {
  constructor(readonly distance: number) {
    super();
  }

  protected offset(from: number): number {
    return from + this.distance;
  }

  /** Moves what the block holds only if that is read. A key shifts all the blocks below it, and few are looked into. */
  lazily(block: Block): Block {
    const { original = block, distance = 0 } = shifts.get(block) ?? {};
    const whole = new Shift(distance + this.distance);
    let attributes: Attribute[] | undefined;
    let blocks: Block[] | undefined;
    const moved: Block = {
      ...whole.block({ ...original, attributes: [], blocks: [] }),
      get attributes() {
        return (attributes ??= original.attributes.map(whole.attribute));
      },
      get blocks() {
        return (blocks ??= original.blocks.map(whole.block));
      },
    };
    shifts.set(moved, { original, distance: whole.distance });
    return moved;
  }
}
