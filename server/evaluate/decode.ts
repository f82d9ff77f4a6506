import { memoisedWeakly } from "../common/memo";
import type { Range, SourceFile, Span, SyntaxProblem } from "../syntax/source";
import type { YamlAnchor, YamlMap, YamlNode, YamlScalar } from "../syntax/yaml/nodes";
import { placeholdersIn } from "../syntax/yaml/placeholders";
import { parseWithHoles, type TemplateStream } from "../syntax/yaml/template";
import { derived, listValue, mapValue, NULL, stringValue, unknown } from "./build";
import { lazy } from "./lazy";
import type { Root, Unresolved } from "./module";
import { Openings } from "./openings";
import { RenderedText } from "./rendered-text";
import { joinPieces, segmentsOf } from "./text";
import { PartialList } from "./truth";
import type { Entry, Origin, PartialString, Piece, StringValue, Value, YamlEntry, YamlOrigin } from "./value";

const LONG_NODE = 4_000;

const readingOf = memoisedWeakly((text: StringValue | PartialString) => new Decoder(text).read());

/** A file's text, as a value that can be traced back to it. */
export function fileValue(file: SourceFile): StringValue {
  const source = { file, start: 0, end: file.text.length };
  return { kind: "string", value: file.text, pieces: [{ text: file.text, source }] };
}

/** The same for a file that no Terraform reads, in which some other tool may fill in `${…}`, `$NAME` and `{{ … }}`. */
export function looseFileValue(file: SourceFile): Value {
  const pieces: Piece[] = [];
  let position = 0;
  const keepUpTo = (end: number): void => {
    pieces.push({ text: file.text.slice(position, end), source: { file, start: position, end } });
  };
  for (const { start, end } of placeholdersIn(file.text)) {
    keepUpTo(start);
    position = end;
    const value = derived("placeholder", stringValue(file.text.slice(start, end)));
    pieces.push({ value, source: { file, start, end } });
  }
  keepUpTo(file.text.length);
  return joinPieces(pieces);
}

/** The structure in a string of JSON or YAML, each part with the place where it was written. */
export function decode(value: Value): Value {
  noteUnparsed(value, value.origin?.module?.root);
  const { items, isComplete } = decodeDocuments(value);
  if (isComplete && items.length <= 1) return items[0] ?? NULL;
  return value.kind === "unknown" ? value : { ...derived("decode", value), origin: value.origin };
}

/** The same for a text of several documents. One that does not parse makes the result incomplete. */
export function decodeDocuments(value: Value): PartialList<Value> {
  if ((value.kind === "string" || value.kind === "unknown") && value.encodes) return new PartialList([value.encodes]);
  if (value.kind === "unknown") return PartialList.unknown();
  if (value.kind !== "string" && value.kind !== "partial") return new PartialList([value]);
  return readingOf(value).documents;
}

/** For a text that is surely meant to be YAML or JSON, lists the parts that are not checked as they do not parse. */
export function noteUnparsed(value: Value, root: Root | undefined): void {
  if (!root || !isWritten(value)) return;
  for (const { at, message } of readingOf(value).unparsed) root.noteUnresolved(at, message);
}

/** Where a text surely does not parse: it is known, or its unknown parts are attributes, which hold one line. */
export function syntaxErrorIn(value: Value): Span | undefined {
  if (!isWritten(value) || !segmentsOf(value).every((part) => typeof part === "string" || part.reference))
    return undefined;
  return readingOf(value).error;
}

/** Whether Terraform's parser may read the text otherwise than Helm's, which `decode` follows. */
export function isDisputed(value: Value): boolean {
  return isWritten(value) && readingOf(value).isDisputed;
}

function isWritten(value: Value): value is StringValue | PartialString {
  return value.kind === "partial" || (value.kind === "string" && !value.encodes);
}

/** The parser's own words stay out, since they can quote a sensitive value. */
export function unparsedMessage({ isLimit, message }: SyntaxProblem): string {
  return isLimit ? message : "This does not parse as YAML or JSON as far as it is known, so it is not checked.";
}

interface DecodedStream {
  readonly documents: PartialList<Value>;
  readonly unparsed: readonly Unresolved[];
  /** The first mistake that no unknown part explains. */
  readonly error?: Span;
  readonly isDisputed: boolean;
}

// These two run for every node. An object that is spread or extended takes several times the time and memory.

/** For a value that has just been made. */
function placed(value: Value, origin: Origin | undefined): Value {
  if (value.kind === "string") return { kind: "string", value: value.value, pieces: value.pieces, origin };
  if (value.kind !== "map") return Object.assign(value, { origin });
  const { type, entries, loose, rest } = value;
  return { kind: "map", type, entries, loose, rest, origin };
}

function writtenAt(key: YamlOrigin, valueRange: Range, container: YamlOrigin): YamlEntry & YamlOrigin {
  const { syntax, node, module, anchors, file, start, end, host } = key;
  return { syntax, node, module, anchors, file, start, end, host, valueRange, container };
}

/** Most scalars are one piece, whose text and span the node and the origin hold already. */
function sharing(piece: Piece, text: string, origin: Origin | undefined): Piece {
  if (!("text" in piece) || piece.text !== text || piece.printed) return piece;
  const { source } = piece;
  const isAtOrigin = source?.file === origin?.file && source?.start === origin?.start && source?.end === origin?.end;
  return { text, source: isAtOrigin ? origin : source };
}

class Decoder {
  private readonly rendered: RenderedText;
  private readonly stream: TemplateStream;
  private readonly openings: Openings;
  /** An alias is its anchor's node, which must not be converted again for each use. */
  private readonly anchored = new Map<YamlNode, Value>();
  private readonly anchors: readonly YamlAnchor[];

  constructor(private readonly whole: StringValue | PartialString) {
    const rendered = (this.rendered = new RenderedText(whole));
    const stream = (this.stream = parseWithHoles(rendered.text, rendered.holes));
    const lines = rendered.holes.filter(({ start, end }) => start === end);
    this.openings = new Openings(rendered.text, [...stream.openings, ...stream.skipped, ...rendered.spills], lines);
    this.anchors = stream.anchors?.map((anchor) => this.located(anchor)) ?? [];
  }

  read(): DecodedStream {
    const { documents, problems, doubts, skipped, openings, disputed } = this.stream;
    const values = documents.map((node) => this.value(node));
    const unparsed = [...problems, ...doubts].flatMap((problem) => {
      const at = this.rendered.locate(problem);
      return at ? [{ at, message: unparsedMessage(problem) }] : [];
    });
    // A parse error that skipping a key could not avoid makes its whole document unknown.
    const isWhole = problems.length === 0 && doubts.length === skipped.length;
    const mayBeAnything = values.length === 0 && openings.length + skipped.length > 0;
    const mistake = problems.find(({ isLimit }) => !isLimit);
    const error = mistake && this.rendered.locate(mistake);
    return {
      documents: new PartialList(values, isWhole && !mayBeAnything),
      unparsed,
      error,
      isDisputed: disputed.length > 0,
    };
  }

  private value(node: YamlNode): Value {
    const value = this.anchored.get(node) ?? this.convert(node);
    if (node.anchor !== undefined) this.anchored.set(node, value);
    return value;
  }

  private convert(node: YamlNode): Value {
    const located = this.origin(node);
    const printed = this.rendered.printedAt(node.start);
    const origin = (printed?.entry ? printed.entry.container : printed?.origin) ?? located;
    if (node.kind === "scalar") return this.scalar(node, origin);
    const rest = this.openings.mayExtend(node) ? [unknown()] : undefined;
    if (node.kind === "map") return placed(mapValue(this.entries(node, located), "object", rest), origin);
    const items = node.items.map((item) => this.value(item));
    return placed(listValue(items, "tuple", rest), origin);
  }

  private entries({ pairs }: YamlMap, container: YamlOrigin | undefined): Entry[] {
    return pairs.map((pair) => {
      const at = this.origin(pair.key);
      const printed = this.rendered.printedAt(pair.key.start);
      const valueRange = this.rendered.locate(pair.value);
      const written = at && container && valueRange && writtenAt(at, valueRange, container);
      const key = this.scalar({ ...pair.key, value: pair.key.source }, printed?.origin ?? written ?? at);
      return this.entry(key, pair.value, printed?.entry?.written ?? written);
    });
  }

  /** Most of a long text, such as the schema in a CRD, is never looked at. */
  private entry(key: Value, node: YamlNode, written: Entry["written"]): Entry {
    if (node.end - node.start < LONG_NODE) return { key, value: this.value(node), written };
    const convert = lazy(() => this.value(node));
    return {
      key,
      get value() {
        return convert();
      },
      written,
    };
  }

  private scalar(node: YamlScalar, origin: Origin | undefined): Value {
    const mayGoOn = node.value === null || node.style === "literal" || node.style === "folded";
    if (mayGoOn && this.openings.mayChange(node)) return { ...unknown(), origin };
    const pieces = this.piecesOf(node)?.map((piece) => sharing(piece, node.source, origin));
    const [only] = pieces?.length === 1 ? pieces : [];
    const interpolated = only && "value" in only ? only.value : undefined;
    if (interpolated?.kind === "unknown" && interpolated.encodes && node.style === "plain") return interpolated.encodes;
    if (
      interpolated &&
      typeof node.value === "string" &&
      interpolated.kind !== "number" &&
      interpolated.kind !== "bool"
    ) {
      return interpolated;
    }
    const place = interpolated?.origin ?? origin;
    if (node.value === null) return { kind: "null", origin: place };
    if (typeof node.value === "number") return { kind: "number", value: node.value, origin: place };
    if (typeof node.value === "boolean") return { kind: "bool", value: node.value, origin: place };
    return placed(pieces ? joinPieces(pieces) : this.rendered.restore(node.value), place);
  }

  /** The pieces of a scalar whose lines stand in the text as they are, with no escape and no folding. */
  private piecesOf({ source, style, start, end }: YamlScalar): Piece[] | undefined {
    const written = this.rendered.text.slice(start, end);
    if (style !== "literal") {
      const quote = style === "plain" ? 0 : 1;
      const isVerbatim = style !== "folded" && written.length === source.length + 2 * quote;
      return isVerbatim ? this.rendered.slice({ start: start + quote, end: end - quote }) : undefined;
    }
    const pieces: Piece[] = [];
    let position = written.indexOf("\n");
    for (const [index, line] of source.split("\n").entries()) {
      position = written.indexOf(line, position);
      if (position < 0) return undefined;
      const range: Range = { start: start + position, end: start + position + line.length };
      pieces.push(...(index > 0 ? [{ text: "\n" }] : []), ...this.rendered.slice(range));
      position += line.length;
    }
    return pieces;
  }

  private origin(node: YamlNode): YamlOrigin | undefined {
    const span = this.rendered.locate(node);
    if (!span) return undefined;
    const { file, start, end, host } = span;
    return { syntax: "yaml", node, module: this.whole.origin?.module, anchors: this.anchors, file, start, end, host };
  }

  private located({ mark, value, aliases }: YamlAnchor): YamlAnchor {
    const locate = (range: Range): Range => this.rendered.locate(range) ?? range;
    return {
      mark: locate(mark),
      value: locate(value),
      aliases: aliases.map((alias) => ({ ...alias, ...locate(alias) })),
    };
  }
}
