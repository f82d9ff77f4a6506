import { isCurrent, keep, type Kept } from "./reuse";

/** The cache is bounded, because its keys can be whatever a user types. */
const CAPACITY = 2_000;
const LATEST_CHARACTERS = 600_000;

/** Makes a table, or a pattern with Unicode classes, on first use. A check needs few of them, and making them all would slow its start. */
export function once<T extends object>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** Remembers the answers of a pure function of one text. */
export function memoised<T>(compute: (key: string) => T, capacity = CAPACITY): (key: string) => T {
  const answers = new Map<string, Kept<T>>();
  return (key) => {
    let answer = answers.get(key);
    if (answer && isCurrent(answer)) return answer.value;
    if (answers.size === capacity) answers.clear();
    answers.set(key, (answer = keep(compute, key)));
    return answer.value;
  };
}

/** Remembers the answer about an object for as long as that object lives. */
export function memoisedWeakly<Of extends object, T>(compute: (of: Of) => T): (of: Of) => T {
  const answers = new WeakMap<Of, Kept<T>>();
  return (of) => {
    let answer = answers.get(of);
    if (!answer || !isCurrent(answer)) answers.set(of, (answer = keep(compute, of)));
    return answer.value;
  };
}

/**
 * Memoises answers that are many times the size of a file's text. Those for the latest files are kept, up to a total of
 * characters. Any other is kept only while something still uses it.
 */
export function memoisedLately<Of extends { readonly text: string }, T extends object>(
  compute: (of: Of) => T,
  capacity = LATEST_CHARACTERS,
): (of: Of) => T {
  const answers = new WeakMap<Of, Kept<WeakRef<T>>>();
  const latest = new Map<Of, { readonly answer: T; readonly length: number }>();
  let size = 0;
  return (of) => {
    const kept = answers.get(of);
    let answer = kept && isCurrent(kept) ? kept.value.deref() : undefined;
    if (!answer) {
      const fresh = keep(compute, of);
      answer = fresh.value;
      answers.set(of, { ...fresh, value: new WeakRef(answer) });
    }
    size += of.text.length - (latest.get(of)?.length ?? 0);
    latest.set(of, { answer, length: of.text.length });
    if (size <= capacity) return answer;
    // Half goes at a time, since finding a map's first entry after each deletion is slow.
    for (const [oldest, { length }] of latest) {
      if (size <= capacity / 2) break;
      latest.delete(oldest);
      size -= length;
    }
    return answer;
  };
}

/** The few answers that were asked for last. */
export class Recent<T> {
  private readonly answers = new Map<string, T>();

  constructor(private readonly capacity: number) {}

  get(key: string, compute: () => T): T {
    return this.set(key, this.answers.get(key) ?? compute());
  }

  peek(key: string): T | undefined {
    return this.answers.get(key);
  }

  set(key: string, answer: T): T {
    this.answers.delete(key);
    this.answers.set(key, answer);
    const [oldest = key] = this.answers.keys();
    if (this.answers.size > this.capacity) this.answers.delete(oldest);
    return answer;
  }
}
