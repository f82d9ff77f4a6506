import { join } from "node:path";
import { Language, Parser, type Node, type TreeCursor } from "web-tree-sitter";
import { failAtToken, type Token, type TokenType } from "./tokens";

let parser: Parser | undefined;

export async function loadGrammar(directory: string): Promise<void> {
  await Parser.init({ locateFile: () => join(directory, "web-tree-sitter.wasm") });
  const language = await Language.load(join(directory, "tree-sitter-hcl.wasm"));
  parser = new Parser().setLanguage(language);
}

/**
 * The grammar is given tokens in a plain spelling, never the source. It knows nothing of line breaks, misreads some
 * numbers, heredocs and keywords, and builds a node for every space and for every character of a string.
 */
const SPELLINGS: Partial<Record<TokenType, string>> = {
  name: "x",
  number: "x",
  string: "x",
  text: "",
  "string-end": "",
  template: '"',
  "template-end": '"',
  "sequence-end": "}",
  newline: "",
  separator: ",",
  end: "",
};

const WORDS = new Set(["x", "0", "for", "in", "if", "-"]);

function spell(tokens: readonly Token[]): string[] {
  let previous = "";
  return tokens.map(({ type }) => {
    const spelling = type === "number" && previous === "." ? "0" : (SPELLINGS[type] ?? type);
    if (spelling === "") return spelling;
    const wouldFuse = WORDS.has(spelling) && WORDS.has(previous);
    previous = spelling;
    return wouldFuse ? ` ${spelling}` : spelling;
  });
}

/** Parses tokens, after a prefix that makes a body of them, and lends a cursor on the tree. */
export function withTree<T>(
  text: string,
  tokens: readonly Token[],
  prefix: string,
  read: (cursor: TreeCursor) => T,
): T {
  const spellings = spell(tokens);
  const tree = parser?.parse(prefix + spellings.join(""));
  if (!tree) throw new Error("loadParsers() has not finished.");
  const cursor = tree.walk();
  try {
    if (!tree.rootNode.hasError) return read(cursor);
    let remaining = firstErrorOffset(tree.rootNode) - prefix.length;
    const index = spellings.findIndex((spelling) => (remaining -= spelling.length) < 0);
    return failAtToken(text, tokens, index < 0 ? tokens.length - 1 : index);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function firstErrorOffset(node: Node): number {
  const faulty = node.children.find((child) => child.hasError);
  return faulty ? firstErrorOffset(faulty) : node.startIndex;
}
