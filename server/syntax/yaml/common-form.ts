import type * as JsYaml from "js-yaml";
import { allowInterruption } from "../../common/interruption";
import { once } from "../../common/memo";
import { LIMITS } from "../../facts/limits";
import { attempt, fail } from "../problem";
import type { Range } from "../source";
import { lastOfEachKey } from "./convert";
import type { YamlMap, YamlNode, YamlPair, YamlScalar, YamlSequence, YamlStream } from "./nodes";
import { typePlainScalar } from "./scalars";

declare const require: (name: "js-yaml") => typeof JsYaml;

const jsYaml = once(() => require("js-yaml"));

// On these the two libraries may differ.
// eslint-disable-next-line no-control-regex
const UNCOMMON = /[\0-\x08\v\f\x0e-\x1f\uFEFF]|\r(?!\n)|\t\r?$/m;
const UNCOMMON_ESCAPE = /\\(?:\/|\r?\n[ \t]*\r?\n)/;
const BLOCK_HEADER = /[|>][1-9]?-?(?= *\r?\n)/y;
const COMMENT = /(?<![^ \n])#[^\r\n]*/y;

/** Far within the limits, so that the other library alone decides what is too much. */
const LONGEST_TEXT = LIMITS.fileBytes / 2;
const LONGEST_KEY = 1_000;
const DEEPEST = LIMITS.nesting / 2;
const MOST_PARTS = LIMITS.tokens.file / 5;

/** A map this deep and this long, such as the schema in a CRD, is seldom looked into. Its tree is not kept. */
const BULK = { depth: 5, length: 4_000 };

/**
 * Reads YAML as nearly all of it is written with js-yaml, which takes a tenth of the time of `yaml` and little memory.
 * It gives nothing for the rest, such as anchors, tags and every mistake. A test holds it to the result of `yaml`.
 */
export function readCommonForm(text: string): YamlStream | undefined {
  return text.length > LONGEST_TEXT || UNCOMMON.test(text) ? undefined : read(text, deferring(text));
}

function read(text: string, keep: (map: YamlMap) => YamlMap): YamlStream | undefined {
  try {
    const events = jsYaml().parseEvents(text, { maxDepth: DEEPEST });
    return attempt(() => new EventReader(text, events, keep).stream()).result;
  } catch (error) {
    if (error instanceof jsYaml().YAMLException) return undefined;
    throw error;
  }
}

/** Gives stand-ins for maps. The text is read again if the pairs of one are ever asked for. */
function deferring(text: string): (map: YamlMap) => YamlMap {
  const maps = new Map<number, YamlMap>();
  return ({ kind, start, end, flow }) => ({
    kind,
    start,
    end,
    flow,
    get pairs() {
      if (!maps.has(start)) read(text, (map) => (maps.set(map.start, map), map));
      return maps.get(start)?.pairs ?? [];
    },
  });
}

/** Events tell where a scalar's content is. The punctuation and the comments are found by following them through the text. */
class EventReader {
  private index = 0;
  private offset = 0;
  /** Nodes and lines, each of which `yaml` counts as at most five tokens. */
  private parts = 0;
  private readonly comments: Range[] = [];
  private readonly library = jsYaml();

  constructor(
    private readonly text: string,
    private readonly events: readonly JsYaml.Event[],
    private readonly keepBulk: (map: YamlMap) => YamlMap,
  ) {}

  stream(): YamlStream {
    const documents: YamlNode[] = [];
    while (this.index < this.events.length) {
      const event = this.events[this.index++];
      if (event?.type === this.library.EVENT_ID.DOCUMENT && event.explicitStart) {
        if (this.skipSpace() > 0 && this.text[this.offset - 1] !== "\n") this.giveUp();
        this.pass("---");
      }
      while (!this.pops()) {
        const document = this.node(1);
        if (document.start === document.end) continue;
        documents.push(document.kind === "scalar" || document.flow ? this.giveUp() : document);
      }
    }
    if (this.skipSpace() < this.text.length) this.giveUp();
    return { documents, problems: [], comments: this.comments, disputed: [], anchors: [], repeatedKeys: [] };
  }

  private node(depth: number): YamlNode {
    const { COLLECTION_STYLE, EVENT_ID } = this.library;
    const event = this.events[this.index++];
    this.count();
    if (!event || !("tagStart" in event) || event.tagStart >= 0 || event.anchorStart >= 0) this.giveUp();
    if (event.type === EVENT_ID.SCALAR) return this.scalar(event);
    const flow = event.style === COLLECTION_STYLE.FLOW;
    return event.type === EVENT_ID.MAPPING ? this.map(flow, depth) : this.sequence(flow, depth);
  }

  /** After a comment, `yaml` takes that comment's indentation for a scalar's. */
  private value(depth: number): YamlNode {
    const comments = this.comments.length;
    const value = this.node(depth);
    return value.kind === "scalar" && this.comments.length > comments ? this.giveUp() : value;
  }

  private map(flow: boolean, depth: number): YamlMap {
    const start = this.skipSpace();
    const pairs = this.list(flow ? "{}" : "", (): YamlPair => {
      const key = this.node(depth + 1);
      const length = key.end - key.start;
      if (key.kind !== "scalar" || key.source === "<<" || length === 0 || length > LONGEST_KEY) this.giveUp();
      if (this.text[this.offset++] !== ":") this.giveUp();
      const value = this.value(depth + 1);
      return { start: key.start, end: value.end, key, value };
    });
    if (pairs.length > 1 && lastOfEachKey(pairs) !== pairs) this.giveUp();
    const map: YamlMap = { kind: "map", start, end: this.offset, flow, pairs };
    return depth >= BULK.depth && map.end - start >= BULK.length ? this.keepBulk(map) : map;
  }

  private sequence(flow: boolean, depth: number): YamlSequence {
    const start = this.skipSpace();
    const items = this.list(flow ? "[]" : "", () => {
      if (!flow) this.pass("-");
      return this.value(depth + 1);
    });
    return { kind: "sequence", start, end: this.offset, flow, items };
  }

  private list<T>([opener, closer]: string, readItem: () => T): T[] {
    const items: T[] = [];
    if (opener) this.pass(opener);
    while (!this.pops()) {
      items.push(readItem());
      if (closer && this.text[this.skipSpace()] !== closer) this.pass(",");
    }
    if (closer) this.pass(closer);
    // An array that has grown keeps room for sixteen more items.
    return items.slice();
  }

  private scalar(event: JsYaml.ScalarEvent): YamlScalar {
    const isEmpty = event.valueStart < 0;
    const start = isEmpty ? this.offset : this.skipSpace();
    const style = this.styleOf(event);
    if (!isEmpty) this.offset = this.endOf(event, style);
    const source = isEmpty ? "" : this.library.getScalarValue(this.text, event);
    const value = style === "plain" ? typePlainScalar(source) : source;
    return { kind: "scalar", start, end: this.offset, value, source, style };
  }

  private styleOf({ style }: JsYaml.ScalarEvent): YamlScalar["style"] {
    const { PLAIN, SINGLE_QUOTED, DOUBLE_QUOTED, LITERAL_BLOCK } = this.library.SCALAR_STYLE;
    if (style === PLAIN) return "plain";
    if (style === SINGLE_QUOTED) return "single";
    return style === DOUBLE_QUOTED ? "double" : style === LITERAL_BLOCK ? "literal" : "folded";
  }

  private endOf({ valueStart, valueEnd }: JsYaml.ScalarEvent, style: YamlScalar["style"]): number {
    if (style !== "literal" && style !== "folded") {
      const quote = style === "plain" ? 0 : 1;
      if (style === "double" && UNCOMMON_ESCAPE.test(this.text.slice(valueStart, valueEnd))) this.giveUp();
      return this.offset + quote === valueStart ? valueEnd + quote : this.giveUp();
    }
    let end = valueEnd;
    while (end > valueStart && " \r\n".includes(this.text.charAt(end - 1))) end--;
    BLOCK_HEADER.lastIndex = this.offset;
    return end > valueStart && BLOCK_HEADER.test(this.text) ? end : this.giveUp();
  }

  private pops(): boolean {
    const isEnd = this.events[this.index]?.type === this.library.EVENT_ID.POP;
    if (isEnd) this.index++;
    return isEnd;
  }

  private pass(mark: string): void {
    if (!this.text.startsWith(mark, this.skipSpace())) this.giveUp();
    this.offset += mark.length;
  }

  /** Comments too. Gives the offset after them. */
  private skipSpace(): number {
    for (; ; this.offset++) {
      const next = this.text[this.offset];
      if (next === "\n") this.count();
      else if (next === "#") this.skipComment();
      else if (next !== " " && next !== "\r") return this.offset;
    }
  }

  /** Stops on its last character. */
  private skipComment(): void {
    COMMENT.lastIndex = this.offset;
    if (!COMMENT.test(this.text)) this.giveUp();
    this.comments.push({ start: this.offset, end: COMMENT.lastIndex });
    this.offset = COMMENT.lastIndex - 1;
  }

  private count(): void {
    allowInterruption();
    if (++this.parts > MOST_PARTS) this.giveUp();
  }

  private giveUp(): never {
    return fail({ start: this.offset, end: this.offset }, "This is left to the other library.");
  }
}
