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
