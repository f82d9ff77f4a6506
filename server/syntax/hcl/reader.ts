import type { TreeCursor } from "web-tree-sitter";
import type { Range } from "../source";
import { failAtToken, type Token, type TokenType } from "./tokens";

/**
 * Walks the grammar's tree and the tokens side by side. The tree gives the structure, and the tokens give text and
 * ranges. Every token must be taken, so a line break that the grammar did not see is refused where HCL refuses it.
 */
export class Reader {
  /** The type of the node under the cursor, or "" past the last child. */
  node: string;
  private index = 0;

  constructor(
    readonly text: string,
    private readonly tokens: readonly Token[],
    private readonly cursor: TreeCursor,
  ) {
    this.node = cursor.nodeType;
  }

  /** Goes to the node's first child, or to a later one. */
  enter(skipped = 0): void {
    this.cursor.gotoFirstChild();
    for (let count = 0; count < skipped; count++) this.cursor.gotoNextSibling();
    this.node = this.cursor.nodeType;
  }

  next(): void {
    this.node = this.cursor.gotoNextSibling() ? this.cursor.nodeType : "";
  }

  /** Goes to the node after the parent. */
  leave(): void {
    this.cursor.gotoParent();
    this.next();
  }

  at(node: string): boolean {
    return this.node === node;
  }

  sees(type: TokenType): boolean {
    return this.tokens[this.index]?.type === type;
  }

  /** Takes a token and leaves the cursor where it is. */
  accept(type: TokenType): Token | undefined {
    return this.sees(type) ? this.tokens[this.index++] : undefined;
  }

  expect(type: TokenType, description = `\`${type}\``): Token {
    return this.accept(type) ?? this.fail(description);
  }

  /** Takes a token together with its leaf in the tree. */
  leaf(type: TokenType, description?: string): Token {
    this.next();
    return this.expect(type, description);
  }

  textOf({ start, end }: Range): string {
    return this.text.slice(start, end);
  }

  fail(expected?: string): never {
    return failAtToken(this.text, this.tokens, this.index, expected);
  }
}
