import { attempt, checkTokenCount, fail } from "../problem";
import type { Range } from "../source";
import { containDamage, parseItem, type Item } from "./items";
import { commentEnd } from "./lexer";
import type { Attribute, Block, BrokenItem, HclDocument } from "./nodes";
import { duplicateProblem } from "./read-body";
import { reuseItem, type Base } from "./reuse";
import { matchEnd } from "./tokens";

/** A parsed text, with what the parse of its next edit can reuse. */
export interface Revision {
  readonly text: string;
  readonly document: HclDocument;
  /** By their starts. */
  readonly items: ReadonlyMap<number, Item>;
  /** How many edits in a row led to this text. */
  readonly streak: number;
}

const SPACE = /(?:[ \t\n]+|\r\n){0,1000}/y;
/** Each failure may read to the end of the file. After this many, items are first cut off by their layout. */
const OPEN_ENDED_FAILURES = 4;
/** After this many, the text is evidently not HCL, and the rest of it is one broken item. */
const MAX_BROKEN_ITEMS = 200;

export function parseRevision(text: string, base: Base | undefined): Revision {
  const items = new Map<number, Item>();
  const broken: BrokenItem[] = [];
  const comments: Range[] = [];
  let start = skipTrivia(text, text.startsWith("\uFEFF") ? 1 : 0, comments);
  const { problem } = attempt(() => {
    for (let tokenCount = 0; start < text.length;) {
      checkTokenCount(tokenCount, "file", { start, end: start + 1 });
      const item = (base && reuseItem(text, start, base)) ?? parseAt(text, start, broken.length);
      if ("problem" in item) {
        if (broken.length === MAX_BROKEN_ITEMS) fail(item.problem, item.problem.message);
        broken.push(text[start] === "}" ? withClosedBlock(text, item, items) : item);
        tokenCount += item.end - start;
      } else {
        items.set(start, item);
        for (const comment of item.comments) comments.push(comment);
        tokenCount += item.tokenCount;
      }
      start = skipTrivia(text, item.end, comments);
    }
  });
  if (problem) broken.push({ start, end: text.length, header: [], problem });
  return {
    text,
    document: assemble(items.values(), broken, comments),
    items,
    streak: base ? base.revision.streak + 1 : 0,
  };
}

function skipTrivia(text: string, offset: number, comments: Range[]): number {
  for (let end = offset; ;) {
    const start = matchEnd(SPACE, text, end);
    const afterComment = commentEnd(text, start);
    if (afterComment === end) return end;
    if (afterComment > start) comments.push({ start, end: afterComment });
    end = afterComment;
  }
}

function parseAt(text: string, start: number, failures: number): Item | BrokenItem {
  return (failures < OPEN_ENDED_FAILURES ? parseItem(text, start).result : undefined) ?? containDamage(text, start);
}

/**
 * A stray `}` at the margin shows that the block above it was closed too early. That block lacks its later arguments,
 * which are left indented at the top level, so all of it counts as broken.
 */
function withClosedBlock(text: string, brace: BrokenItem, items: Map<number, Item>): BrokenItem {
  const earlier = [...items.values()];
  const index = earlier.findLastIndex(({ start }) => start === 0 || text[start - 1] === "\n");
  const block = earlier[index]?.node;
  if (block?.kind !== "block" || index === earlier.length - 1) return brace;
  for (const { start } of earlier.slice(index)) items.delete(start);
  return { ...brace, start: block.start, header: [block.type, ...block.labels] };
}

function assemble(items: Iterable<Item>, broken: BrokenItem[], comments: readonly Range[]): HclDocument {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[] = [];
  for (const { node } of items) {
    if (node.kind === "block") blocks.push(node);
    else if (!attributes.has(node.name)) attributes.set(node.name, node);
    else if (broken.length < MAX_BROKEN_ITEMS) {
      broken.push({ start: node.start, end: node.end, header: [node.name], problem: duplicateProblem(node) });
    }
  }
  broken.sort((one, other) => one.start - other.start);
  return { format: "native", attributes: [...attributes.values()], blocks, broken, comments };
}
