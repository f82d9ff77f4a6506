import { countLeading } from "../common/collections";
import { isHclFile } from "../common/file-kinds";
import { embeddedIn } from "../syntax/hcl/embedded";
import { nodesAt } from "../syntax/hcl/walk";
import { type Range, type SourceFile, type Span, textOf } from "../syntax/source";
import { parseTerraformFile } from "./directory";
import { type Hole, spanning } from "./openings";
import { joinPieces, sketch, textOfValue } from "./text";
import type { Depths, Origin, PartialString, Piece, Printed, StringValue, Value, YamlHost } from "./value";

/** A piece, and where it lies in the rendered text. */
export interface Chunk extends Range {
  readonly text: string;
  readonly source?: Span;
  readonly value?: Value;
  readonly printed?: Printed;
  readonly lines?: Depths;
}

const HOLE = /__unknown_(\d+)__/;

/** A string with a plain word in place of each unknown, so that it can be parsed, and the way back to its source. */
export class RenderedText {
  readonly text: string;
  /** Where the unknowns stand. One that stands for whole lines is empty. */
  readonly holes: Hole[] = [];
  /** The holes that start within a line and go on over others. */
  readonly spills: Range[] = [];
  readonly chunks: Chunk[] = [];
  private readonly hosts = new Map<SourceFile, YamlHost>();

  /** `tag` sets the words of one text apart from those of another. */
  constructor(
    private readonly whole: StringValue | PartialString,
    private readonly tag = "",
  ) {
    const pieces = flatten(whole);
    let text = "";
    let [lineStart, isLineBlank] = [0, true];
    pieces.forEach((piece, index) => {
      const known = "text" in piece ? piece.text : textOfValue(piece.value);
      const role =
        known === undefined ? roleOfHole(piece, isLineBlank, pieces[index - 1], pieces[index + 1]) : undefined;
      const rendered = known ?? (role === "lines" ? "" : this.nameAt(index));
      const { value, lines } = "value" in piece ? piece : {};
      this.chunks.push({
        text: rendered,
        source: piece.source,
        value,
        printed: "text" in piece ? piece.printed : undefined,
        lines,
        start: text.length,
        end: text.length + rendered.length,
      });
      if (role === "word-and-lines") this.spills.push({ start: text.length, end: text.length + rendered.length });
      if (role === "lines") this.addLines(text.length, lineStart, lines);
      else if (role) this.holes.push({ start: text.length, end: text.length + rendered.length });
      const afterBreak = rendered.lastIndexOf("\n") + 1;
      if (afterBreak > 0) lineStart = text.length + afterBreak;
      isLineBlank = (isLineBlank || afterBreak > 0) && rendered.slice(afterBreak).trim() === "";
      text += rendered;
    });
    this.text = text;
  }

  /** The source of a range. Where there is none, it is that of the whole string and the host is `computed`. */
  locate({ start, end }: Range): (Span & { readonly host: YamlHost }) | undefined {
    const first = this.chunks[this.indexAt(start < end ? start : start - 1)];
    const last = this.chunks[this.indexAt(end - 1)];
    if (first?.source && last?.source?.file === first.source.file) {
      const from = isVerbatim(first) ? first.source.start + start - first.start : first.source.start;
      const to = isVerbatim(last) ? last.source.start + end - last.start : last.source.end;
      if (from <= to) return { file: first.source.file, start: from, end: to, host: this.hostAt(first.source) };
    }
    const around = this.whole.origin ?? first?.source;
    return around && { file: around.file, start: around.start, end: around.end, host: "computed" };
  }

  /** What was printed from this offset on. */
  printedAt(offset: number): Printed | undefined {
    const chunk = this.chunks[this.indexAt(offset)];
    return chunk?.start === offset ? chunk.printed : undefined;
  }

  /** The source of the hole that stands for whole lines at this offset. */
  locateHole(offset: number): Span | undefined {
    return this.chunks.find(({ start, end, value }) => value && start === offset && end === offset)?.source;
  }

  /** The pieces that make up a range. */
  slice({ start, end }: Range): Piece[] {
    if (start === end) return [];
    return this.chunks.slice(this.indexAt(start), this.indexAt(end - 1) + 1).map((chunk) => {
      const [from, to] = [Math.max(start, chunk.start) - chunk.start, Math.min(end, chunk.end) - chunk.start];
      const { source, value, printed, lines } = chunk;
      if (value && to - from === chunk.text.length) return lines ? { value, source, lines } : { value, source };
      const part =
        source && isVerbatim(chunk)
          ? { file: source.file, start: source.start + from, end: source.start + to }
          : source;
      const text = chunk.text.slice(from, to);
      return printed && from === 0 ? { text, source: part, printed } : { text, source: part };
    });
  }

  /** Puts the unknowns back into text that the parser has unescaped or folded. */
  restore(text: string): Value {
    const parts = text.split(HOLE).map((part, index): Piece => {
      const value = index % 2 === 1 ? this.chunks[Number(part)]?.value : undefined;
      return value ? { value } : { text: part };
    });
    return joinPieces(parts);
  }

  /** The first of the lines starts where the hole stands. Holes that share a line count as one. */
  private addLines(start: number, lineStart: number, lines: Depths | undefined): void {
    const here = 2 * (start - lineStart);
    const depths = lines && {
      least: lines.least > here + 1 ? here : lines.least,
      most: lines.most < here ? here + 1 : lines.most,
    };
    const last = this.holes.at(-1);
    if (last && last.start >= lineStart) last.depths = depths && last.depths && spanning([last.depths, depths]);
    else this.holes.push({ start, end: start, depths });
  }

  /** The word that stands for a chunk if it is unknown. */
  nameAt(index: number): string {
    return `__unknown_${index}__${this.tag}`;
  }

  indexAt(offset: number): number {
    const index = countLeading(this.chunks, ({ end }) => end <= offset);
    return Math.max(0, Math.min(index, this.chunks.length - 1));
  }

  private hostAt(source: Span): YamlHost {
    const host = this.hosts.get(source.file) ?? hostOf(source, this.whole.origin);
    this.hosts.set(source.file, host);
    return host;
  }
}

/** An interpolated string of several lines has a structure of its own, so its pieces take its place. */
function flatten(string: StringValue | PartialString): Piece[] {
  const pieces = string.pieces ?? [{ text: sketch(string) }];
  return pieces.flatMap((piece) => {
    const inner = "value" in piece ? piece.value : undefined;
    const hasLines = (inner?.kind === "string" || inner?.kind === "partial") && sketch(inner).includes("\n");
    return hasLines ? flatten(inner) : [piece];
  });
}

function roleOfHole(
  hole: Piece,
  isLineBlank: boolean,
  before?: Piece,
  after?: Piece,
): "word" | "lines" | "word-and-lines" {
  if ("value" in hole && hole.lines) return isLineBlank ? "lines" : "word-and-lines";
  const startsLine =
    !before || (isLineBlank && "text" in before && /(^|\n)[ \t]*$/.test(before.text) && isAtLineStart(hole));
  const endsLine = !after || ("text" in after && /^[ \t]*\r?(\n|$)/.test(after.text));
  const isDirectiveOverLines = hole.source !== undefined && /^%\{[^]*\n/.test(textOf(hole.source));
  if (startsLine && (endsLine || isDirectiveOverLines)) return "lines";
  return isDirectiveOverLines ? "word-and-lines" : "word";
}

function isAtLineStart({ source }: Piece): boolean {
  if (!source) return true;
  const { text } = source.file;
  let start = source.start;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start === 0 || text[start - 1] === "\n";
}

export function isVerbatim({ text, source, value }: Chunk): boolean {
  return !value && source !== undefined && source.end - source.start === text.length;
}

function hostOf({ file, start }: Span, origin: Origin | undefined): YamlHost {
  if (origin?.syntax === "yaml") return origin.host;
  if (isHclFile(file.path)) {
    const templates = nodesAt(parseTerraformFile(file), start).filter((node) => node.kind === "template");
    // A heredoc within generated Terraform would need its escapes twice.
    return templates.at(-1)?.form === "heredoc" && !embeddedIn(file) ? "heredoc" : "computed";
  }
  const reads = origin?.module.root.fileReads.filter((read) => read.file.path === file.path) ?? [];
  return reads.some(({ at }) => at.node.kind === "call" && at.node.name === "templatefile") || isRendered(origin)
    ? "template"
    : "file";
}

function isRendered(origin: Origin | undefined): boolean {
  return origin?.node.kind === "call" && origin.node.name === "templatestring";
}
