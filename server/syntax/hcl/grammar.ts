import { join } from "node:path";
import { Language, Parser, type Node, type TreeCursor } from "web-tree-sitter";
import { TextCache } from "../cache";
import type { Token, TokenType } from "./tokens";

/** A node of the grammar's tree, with no text or position. */
export interface Shape {
  readonly type: string;
  readonly firstChild: Shape | undefined;
  next: Shape | undefined;
}

/**
 * The grammar is given an expression's tokens in a plain spelling, such as `x(x.x,[x])`, never the source. It ignores
 * line breaks and misreads some numbers, heredocs and keywords, which the lexer has settled by then. Spellings also
 * repeat so often that few need parsing at all.
 */
const SPELLINGS = new Map<TokenType, string>([
  ["name", "x"],
  ["number", "x"],
  ["string", "x"],
  ["text", ""],
  ["string-end", ""],
  ["template", '"'],
  ["template-end", '"'],
  ["sequence-end", "}"],
  ["separator", ","],
]);
const WORDS = new Set(["x", "0", "for", "in", "if", "-"]);
const ASSIGNMENT = "x=";
/** The tokens say all there is to know about these. */
const OPAQUE = new Set(["variable_expr", "get_attr", "legacy_index"]);

const shapes = new TextCache<Shape | number>(1_000_000);
let parser: Parser | undefined;

export async function loadGrammar(directory: string): Promise<void> {
  await Parser.init({ locateFile: () => join(directory, "web-tree-sitter.wasm") });
  const language = await Language.load(join(directory, "tree-sitter-hcl.wasm"));
  parser = new Parser().setLanguage(language);
}

/** The structure of the expression that the tokens make, or the index of the token where they stop making one. */
export function shapeOf(tokens: readonly Token[]): Shape | number {
  const spellings = spell(tokens);
  const shape = shapes.get(spellings.join(""), parse);
  if (typeof shape !== "number") return shape;
  let remaining = shape;
  const index = spellings.findIndex((spelling) => (remaining -= spelling.length) < 0);
  return index < 0 ? tokens.length : index;
}

function spell(tokens: readonly Token[]): string[] {
  let previous = "";
  return tokens.map(({ type }) => {
    const spelling = type === "number" && previous === "." ? "0" : (SPELLINGS.get(type) ?? type);
    if (spelling === "") return spelling;
    const wouldFuse = WORDS.has(previous) && WORDS.has(spelling);
    previous = spelling;
    return wouldFuse ? ` ${spelling}` : spelling;
  });
}

/** Gives the shape, or the offset of the first error. */
function parse(spelling: string): Shape | number {
  const tree = parser?.parse(ASSIGNMENT + spelling);
  if (!tree) throw new Error("loadParsers() has not finished.");
  const cursor = tree.walk();
  try {
    if (tree.rootNode.hasError) return errorOffset(tree.rootNode) - ASSIGNMENT.length;
    const attribute = copy(cursor).firstChild?.firstChild;
    return attribute?.firstChild?.next?.next ?? 0;
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function copy(cursor: TreeCursor): Shape {
  const type = cursor.nodeType;
  if (OPAQUE.has(type) || !cursor.gotoFirstChild()) return { type, firstChild: undefined, next: undefined };
  const firstChild = copy(cursor);
  for (let last = firstChild; cursor.gotoNextSibling();) last = last.next = copy(cursor);
  cursor.gotoParent();
  return { type, firstChild, next: undefined };
}

/** An error at the very start is the grammar giving up on the whole, which it does where its last good child ends. */
function errorOffset(node: Node): number {
  const faulty = node.children.find((child) => child.hasError || child.isError);
  if (faulty) return errorOffset(faulty);
  return node.startIndex === 0 ? node.endIndex : node.startIndex;
}
