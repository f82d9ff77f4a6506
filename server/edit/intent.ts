import type { Block, Expression } from "../syntax/hcl/nodes";
import type { Range } from "../syntax/source";
import { BlockCode, CallCode, ObjectCode, type Code } from "./code";
import { printHcl } from "./hcl/print";
import { isList, isMap, pairsOf, type Pair } from "./shape";
import type { YamlCollection } from "./yaml/site";

/** Members to add to a container, or take from it. */
export type Intent = HclIntent | YamlIntent;

export interface Members {
  readonly pairs?: readonly Pair[];
  readonly items?: readonly Code[];
  readonly blocks?: readonly BlockCode[];
  readonly removed?: readonly Range[];
}

export interface HclIntent extends Members {
  readonly syntax: "hcl";
  readonly container: Block | Expression;
  /** What stands for the container in a new `concat()`, where that would not accept it as it is. */
  readonly operand?: Code;
}

export interface YamlIntent extends Members {
  readonly syntax: "yaml";
  readonly container: YamlCollection;
}

/** A nested block of which there is only one, so that two changes that each create it share it. */
export class SoleBlock extends BlockCode {}

/** What several intents for one container come to. */
export function gather(intents: readonly Intent[]): Required<Members> {
  const removed = new Map(intents.flatMap((intent) => intent.removed ?? []).map((range) => [range.start, range]));
  return {
    pairs: joinPairs(intents.flatMap((intent) => intent.pairs ?? [])),
    items: intents.map((intent) => intent.items ?? []).reduce(joinItems),
    blocks: joinBlocks(intents.flatMap((intent) => intent.blocks ?? [])),
    removed: [...removed.values()].sort((a, b) => a.start - b.start),
  };
}

function joinPairs(pairs: readonly Pair[]): Pair[] {
  const byKey = new Map<string, Pair>();
  for (const [key, value] of pairs) {
    const earlier = byKey.get(printHcl(key));
    byKey.set(printHcl(key), [key, earlier ? joinValues(earlier[1], value) : value]);
  }
  return [...byKey.values()];
}

function joinItems(earlier: readonly Code[], later: readonly Code[]): Code[] {
  const present = new Set(earlier.map(printHcl));
  return [...earlier, ...later.filter((item) => !present.has(printHcl(item)))];
}

/** Two changes that each create the same absent parent fill it together. Otherwise the later one wins. */
function joinValues(earlier: Code, later: Code): Code {
  if (isMap(earlier) && isMap(later)) return new ObjectCode(joinPairs([...pairsOf(earlier), ...pairsOf(later)]));
  if (isList(earlier) && isList(later)) return joinItems(earlier, later);
  if (!(earlier instanceof CallCode && later instanceof CallCode) || earlier.name !== later.name) return later;
  const args = later.args.map((argument, index) => joinValues(earlier.args[index] ?? null, argument));
  return new CallCode(later.name, args);
}

function joinBlocks(blocks: readonly BlockCode[]): BlockCode[] {
  const joined: BlockCode[] = [];
  for (const block of blocks) {
    const earlier = joined.find((other) => other instanceof SoleBlock && other.type === block.type);
    if (earlier && block instanceof SoleBlock) joined[joined.indexOf(earlier)] = joinBodies(earlier, block);
    else joined.push(block);
  }
  return joined;
}

function joinBodies(earlier: BlockCode, later: BlockCode): SoleBlock {
  const sections = [...earlier.sections, ...later.sections];
  const pairs = joinPairs(sections.flatMap((section) => (section instanceof BlockCode ? [] : pairsOf(section))));
  const blocks = joinBlocks(sections.filter((section) => section instanceof BlockCode));
  const fields = Object.fromEntries(pairs.flatMap(([key, value]) => (typeof key === "string" ? [[key, value]] : [])));
  return new SoleBlock(later.type, later.labels, [fields, ...blocks]);
}
