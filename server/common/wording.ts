const MOST_NAMED = 3;

/** `a, b and c`, or `a, b, c and 7 more`. */
export function listOf(names: readonly string[], conjunction = "and"): string {
  const isLong = names.length > MOST_NAMED + 1;
  const shown = isLong ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`] : names;
  return [shown.slice(0, -1).join(", "), ...shown.slice(-1)].filter(Boolean).join(` ${conjunction} `);
}

/** A sentence to append, or nothing. */
export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? "" : ` Did you mean "${suggestion}"?`;
}

export function describeError(error: unknown): string {
  return error instanceof Error ? (error.stack ?? error.message) : String(error);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** The English words that a label may start with. Any other first word is a name, such as `module.eks` or `coredns`. */
const LEADING_WORDS = /^(the|an?|its|node group|add-on|access entry|service account|release|chart|provider) /;

/** Capitalises a message that starts with a label, unless that starts with a name from the code. */
export function asSentence(message: string): string {
  return LEADING_WORDS.test(message) ? message.charAt(0).toUpperCase() + message.slice(1) : message;
}

/** The version that the files ask for, and the one in the tables that stands for it, if that is another. */
export function judgedVersion(wanted: string, judged: string): string {
  return wanted === judged ? wanted : `${wanted} (judged by ${judged})`;
}
