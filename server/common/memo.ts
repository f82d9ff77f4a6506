/** So many answers are kept, as the keys can be what a user types. */
const CAPACITY = 2_000;

/** Remembers the answers of a pure function of one text. */
export function memoised<T>(compute: (key: string) => T): (key: string) => T {
  const answers = new Map<string, T>();
  return (key) => {
    const known = answers.get(key);
    if (known !== undefined || answers.has(key)) return known as T;
    if (answers.size === CAPACITY) answers.clear();
    const answer = compute(key);
    answers.set(key, answer);
    return answer;
  };
}

/** Remembers the answer about an object for as long as that object lives. */
export function memoisedWeakly<Of extends object, T>(compute: (of: Of) => T): (of: Of) => T {
  const answers = new WeakMap<Of, T>();
  return (of) => {
    const known = answers.get(of);
    if (known !== undefined || answers.has(of)) return known as T;
    const answer = compute(of);
    answers.set(of, answer);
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
