import { detached } from "../cache";
import type { Range } from "../source";
import { shapeOf, type Shape } from "./grammar";
import { failAtSlip } from "./slips";
import { failAtToken, type Token, type TokenType } from "./tokens";

/**
 * Walks the tokens and, within an expression, the grammar's tree beside them. The tree gives the structure, and the
 * tokens give text and ranges. Every token must be taken, so nothing that the grammar passed over goes unnoticed.
 */
export class Reader {
  private index = 0;
  private shape: Shape | undefined;
  private readonly parents: (Shape | undefined)[] = [];

  constructor(
    readonly text: string,
    private readonly tokens: readonly Token[],
  ) {}

  /** The type of the current node, or nothing past the last child. */
  get node(): string | undefined {
    return this.shape?.type;
  }

  /** Has the grammar parse the tokens up to the end of the argument, and goes to the root of its tree. */
  startExpression(): void {
    const end = this.expressionEnd();
    const shape = shapeOf(this.tokens.slice(this.index, end));
    if (typeof shape === "number") failAtSlip(this.text, this.tokens, { start: this.index, end }, this.index + shape);
    this.shape = shape;
  }

  private expressionEnd(): number {
    for (let index = this.index, braces = 0; ; index++) {
      const type = this.tokens[index]?.type ?? "end";
      if (type === "{") braces++;
      else if (type === "newline" || type === "end" || (type === "}" && braces-- === 0)) return index;
    }
  }

  /** Goes to the node's first child, or to a later one. */
  enter(skipped = 0): void {
    this.parents.push(this.shape);
    this.shape = this.shape?.firstChild;
    for (let count = 0; count < skipped; count++) this.next();
  }

  next(): void {
    this.shape = this.shape?.next;
  }

  /** Goes to the node after the parent. */
  leave(): void {
    this.shape = this.parents.pop()?.next;
  }

  at(node: string): boolean {
    return this.node === node;
  }

  sees(type: TokenType): boolean {
    return this.tokens[this.index]?.type === type;
  }

  /** Takes a token and stays on the same node. */
  accept(type: TokenType): Token | undefined {
    return this.sees(type) ? this.tokens[this.index++] : undefined;
  }

  expect(type: TokenType, description?: string): Token {
    return this.accept(type) ?? this.fail(description ?? `\`${type}\``);
  }

  /** Takes a token together with its leaf in the tree. */
  leaf(type: TokenType, description?: string): Token {
    this.next();
    return this.expect(type, description);
  }

  /** A node outlives the revision of the file that it was read from, so it must not keep that alive. */
  textOf({ start, end }: Range): string {
    return detached(this.text.slice(start, end));
  }

  fail(expected: string): never {
    return failAtToken(this.text, this.tokens, this.index, expected);
  }
}
