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
