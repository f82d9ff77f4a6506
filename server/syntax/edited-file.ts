import { noteEditChanged, noteEditRead } from "../common/reuse";
import { type EditedPart, editedPartOf, partLike, withPartReplaced } from "./hcl/edited-part";
import type { HclDocument } from "./hcl/nodes";
import { parseHcl } from "./hcl/parse";
import { sharedEndsOf } from "./hcl/reuse";
import type { SourceFile, Span } from "./source";

/** How many characters the edited part can gain. */
const ROOM = 2_000;

/**
 * A file that is being typed into, as one object from keystroke to keystroke. Spaces follow the edited part, and give
 * way as it grows, so all other offsets and nodes stay the same. A file that is not HCL is edited as a whole.
 */
export class EditedFile implements SourceFile {
  readonly path: string;
  readonly document?: HclDocument;
  private padded: string;
  /** Where the spaces end. */
  private readonly tailStart: number;

  private constructor(
    private real: SourceFile,
    private part?: EditedPart,
  ) {
    this.path = real.path;
    this.tailStart = part ? part.end + ROOM : Infinity;
    this.padded = this.pad();
    const current = (): EditedPart => {
      noteEditRead();
      return this.part as EditedPart;
    };
    this.document = part && withPartReplaced(parseHcl(this.padded), part, current);
  }

  static whole(file: SourceFile): EditedFile {
    return new EditedFile(file);
  }

  /** Nothing unless the change from the earlier text lies within one value, comment or broken block. */
  static ofHcl(file: SourceFile, earlier: string): EditedFile | undefined {
    const part = partChanged(earlier, file.text);
    const edited = part && new EditedFile(file, part);
    return edited?.document && edited;
  }

  get text(): string {
    noteEditRead();
    return this.padded;
  }

  /** Takes the file's next text, if that differs only within the edited part. */
  follow(next: SourceFile): boolean {
    if (next.text !== this.real.text) {
      const part = this.part && this.nextPart(this.part, next.text);
      if (this.part && !part) return false;
      this.part = part;
      noteEditChanged();
    }
    this.real = next;
    this.padded = this.pad();
    return true;
  }

  /** The text of a span. One that lies beside the edited part does not count as a read of it. */
  slice(start: number, end: number): string {
    if (end > (this.part?.start ?? 0) && start < this.tailStart) noteEditRead();
    return this.real.text.slice(this.realOffset(start), this.realOffset(end));
  }

  /** A copy of plain data, in which each span of this file lies in the real one. */
  withRealSpans<T>(data: T): T {
    if (typeof data !== "object" || data === null) return data;
    if (Array.isArray(data)) return data.map((item: unknown) => this.withRealSpans(item)) as T;
    if (isSpan(data)) {
      const [start, end] = [this.realOffset(data.start), this.realOffset(data.end)];
      return data.file === this ? ({ file: this.real, start, end } as T) : data;
    }
    const copy = { ...data };
    for (const name in copy) copy[name] = this.withRealSpans(copy[name]);
    return copy;
  }

  private realOffset(offset: number): number {
    if (!this.part || offset <= this.part.end) return offset;
    return this.part.end + Math.max(0, offset - this.tailStart);
  }

  private nextPart(part: EditedPart, text: string): EditedPart | undefined {
    const earlier = this.real.text;
    const next = partChanged(earlier, text);
    if (!next || !partLike(part, next) || next.end > this.tailStart) return undefined;
    const isSameAround =
      text.slice(0, next.start) === earlier.slice(0, part.start) && text.slice(next.end) === earlier.slice(part.end);
    return isSameAround ? next : undefined;
  }

  private pad(): string {
    const { text } = this.real;
    return this.part ? text.slice(0, this.part.end).padEnd(this.tailStart) + text.slice(this.part.end) : text;
  }
}

function isSpan(data: object): data is Span {
  return "file" in data && "start" in data;
}

function partChanged(earlier: string, text: string): EditedPart | undefined {
  const { prefix, suffix } = sharedEndsOf(earlier, text);
  return editedPartOf(parseHcl(text), { start: prefix, end: text.length - suffix });
}
