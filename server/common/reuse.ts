/**
 * Reuse of results from one key to the next. While the user types, one part of one file is *edited*, and whatever reads
 * that part says so. A kept result that has read it, however indirectly, lasts until the next key. Any other lasts.
 */

/** Counts keys. */
let version = 1;
/** Counts reads of the edited part, so work has read it if the count has grown. */
let reads = 0;
/** The count at the start of the work that `separately` runs. */
let readsAtStart = 0;
let replay: Replay | undefined;

/** The version of a result that has not read the edited part. */
const LASTING = 0;

export function noteEditChanged(): void {
  version++;
}

export function noteEditRead(): void {
  reads++;
}

/** A copy whose named properties are looked up at each read. */
export function following<T extends object>(node: T, getters: Record<string, () => unknown>): T {
  const copy = { ...node };
  for (const [name, get] of Object.entries(getters)) Object.defineProperty(copy, name, { get, enumerable: true });
  return copy;
}

export interface Kept<T> {
  readonly value: T;
  readonly version: number;
}

export function keep<Input, T>(compute: (input: Input) => T, input: Input): Kept<T> {
  const before = reads;
  const value = compute(input);
  return { value, version: reads === before ? LASTING : version };
}

/** Whether the result still holds. Whoever then uses it has read what it read. */
export function isCurrent(kept: Kept<unknown>): boolean {
  if (kept.version === LASTING) return true;
  if (kept.version === version) reads++;
  return kept.version === version;
}

/** For work that gives its caller nothing, or is one of many whose results are only gathered. */
export function separately<T>(work: () => T): T {
  const [outerReads, outerStart] = [reads, readsAtStart];
  readsAtStart = reads;
  try {
    return work();
  } finally {
    reads = outerReads;
    readsAtStart = outerStart;
  }
}

/**
 * For a cheap question that few keys change the answer to, such as whether a file holds some word. The caller does not
 * count as a reader. The question is asked again at each keystroke, and another answer ends the reuse.
 */
export function assuming<T>(ask: () => T): T {
  if (!replay?.isRecording) return ask();
  const before = reads;
  const answer = ask();
  if (reads === before) return answer;
  reads = before;
  const text = JSON.stringify(answer);
  replay.assumptions.push(() => JSON.stringify(ask()) === text);
  return answer;
}

/** For a result that is stored where it cannot be replaced. If it reads the edited part, that ends the reuse. */
export function irreplaceably<T>(compute: () => T): T {
  const before = reads;
  try {
    return compute();
  } finally {
    if (replay && reads !== before) replay.isSpoilt = true;
  }
}

/** Whether to go ahead with an effect, such as a notice. The text tells it from every other. */
export function admitsEffect(effect: string): boolean {
  return replay?.admit(effect) ?? true;
}

/** Runs the same work at each keystroke, for as long as what it assumed holds and it has the same effects. */
export class Replay {
  isRecording = true;
  isSpoilt = false;
  readonly assumptions: (() => boolean)[] = [];
  private readonly effects = new Set<string>();
  /** The effects that came after a read of the edited part, and so might not come again. */
  private readonly doubtful = new Set<string>();
  private awaited = new Set<string>();
  private version = version;

  /** The first run always gives its result. A later one gives nothing if the work must start afresh. */
  run<T>(work: () => T): T | undefined {
    const outer = replay;
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- The functions above act on the replay under way.
    replay = this;
    try {
      if (this.version !== version && !separately(() => this.advance())) return undefined;
      const result = separately(work);
      const isSound = this.isRecording || (!this.isSpoilt && this.awaited.size === 0);
      this.isRecording = false;
      return isSound ? result : undefined;
    } finally {
      replay = outer;
    }
  }

  admit(effect: string): boolean {
    if (this.isRecording) {
      this.effects.add(effect);
      if (reads !== readsAtStart) this.doubtful.add(effect);
    }
    if (!this.effects.has(effect)) this.isSpoilt = true;
    // So the result that has this effect is not kept, and must have it again.
    if (this.doubtful.has(effect)) noteEditRead();
    this.awaited.delete(effect);
    return this.isRecording;
  }

  private advance(): boolean {
    this.awaited = new Set(this.doubtful);
    // A recording that was interrupted would go on with another text.
    this.isSpoilt ||= this.isRecording || !this.assumptions.every((holds) => holds());
    if (!this.isSpoilt) this.version = version;
    return !this.isSpoilt;
  }
}
