import { checkNesting, checkTokenCount, fail } from "./problem";
import type { YamlMap, YamlNode, YamlPair, YamlScalar, YamlSequence } from "./yaml/nodes";

const SPACE = /[ \t\r\n]*/y;
const PLAIN = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null/y;

/** Decides what becomes of an object's repeated keys. */
type PairFilter = (pairs: readonly YamlPair[]) => readonly YamlPair[];

/** Reads strict JSON into the nodes of YAML, of which it is a subset, many times faster than the YAML library. */
export function readJson(text: string, keep: PairFilter = (pairs) => pairs): YamlNode {
  return new JsonReader(text, keep).document();
}

/** The same for objects that follow one another, as `kubectl` reads them. */
export function readJsonStream(text: string, keep: PairFilter): YamlNode[] {
  return new JsonReader(text, keep).stream();
}

class JsonReader {
  private offset = 0;
  private count = 0;

  constructor(
    private readonly text: string,
    private readonly keep: PairFilter,
  ) {}

  document(): YamlNode {
    const value = this.value(1);
    if (this.peek() !== undefined) this.expected("the end of the file");
    return value;
  }

  stream(): YamlNode[] {
    const values = [this.value(1)];
    while (this.peek() === "{") values.push(this.value(1));
    return this.peek() === undefined ? values : this.expected("the end of the file");
  }

  private value(depth: number): YamlNode {
    const next = this.peek();
    const range = { start: this.offset, end: this.offset + 1 };
    checkTokenCount(++this.count, "file", range);
    if (next === '"') return this.string();
    if (next !== "{" && next !== "[") return this.plain();
    checkNesting(depth, range);
    return next === "{" ? this.object(depth) : this.array(depth);
  }

  private object(depth: number): YamlMap {
    const start = this.offset;
    const pairs = this.list("}", (): YamlPair => {
      if (this.peek() !== '"') this.expected("a quoted key");
      const key = this.string();
      if (!this.skip(":")) this.expected('":"');
      const value = this.value(depth + 1);
      return { start: key.start, end: value.end, key, value };
    });
    return { kind: "map", start, end: this.offset, flow: true, pairs: this.keep(pairs) };
  }

  private array(depth: number): YamlSequence {
    const start = this.offset;
    const items = this.list("]", () => this.value(depth + 1));
    return { kind: "sequence", start, end: this.offset, flow: true, items };
  }

  private list<T>(closer: string, readItem: () => T): T[] {
    const items: T[] = [];
    this.offset++;
    if (this.skip(closer)) return items;
    do items.push(readItem());
    while (this.skip(","));
    return this.skip(closer) ? items : this.expected(`"," or "${closer}"`);
  }

  private string(): YamlScalar {
    const { text, offset: start } = this;
    let last = start + 1;
    while (last < text.length && text[last] !== '"' && text[last] !== "\n") last += text[last] === "\\" ? 2 : 1;
    if (text[last] !== '"') fail({ start, end: Math.min(last, text.length) }, "This string is not closed on its line.");
    const end = (this.offset = last + 1);
    try {
      const value = JSON.parse(text.slice(start, end)) as string;
      return { kind: "scalar", start, end, value, source: value, style: "double" };
    } catch {
      return fail({ start, end }, "This string holds an invalid escape or a control character.");
    }
  }

  private plain(): YamlScalar {
    const start = (PLAIN.lastIndex = this.offset);
    const source = PLAIN.exec(this.text)?.[0] ?? this.expected("a value");
    this.offset += source.length;
    const value = JSON.parse(source) as number | boolean | null;
    return { kind: "scalar", start, end: this.offset, value, source, style: "plain" };
  }

  private peek(): string | undefined {
    SPACE.lastIndex = this.offset;
    SPACE.test(this.text);
    this.offset = SPACE.lastIndex;
    return this.text[this.offset];
  }

  private skip(character: string): boolean {
    const found = this.peek() === character;
    if (found) this.offset++;
    return found;
  }

  private expected(what: string): never {
    return fail({ start: this.offset, end: Math.min(this.offset + 1, this.text.length) }, `Expected ${what} here.`);
  }
}
