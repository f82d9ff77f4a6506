import { LIMITS } from "../facts/limits";
import type { Range, SyntaxProblem } from "./source";

/** Unwinds a parser to its entry point, which returns the problem. It never leaves this folder. */
class Failure extends Error {
  constructor(readonly problem: SyntaxProblem) {
    super(problem.message);
  }
}

export function fail({ start, end }: Range, message: string, kind?: Pick<SyntaxProblem, "isMissingAnchor">): never {
  throw new Failure({ start, end, message, ...kind });
}

/** How a message quotes the text of its own range. A report masks exactly this where the text is a secret. */
export function quoted(text: string): string {
  return `\`${text.slice(0, 40).trim()}\``;
}

export function failAtLimit({ start, end }: Range, message: string): never {
  throw new Failure({ start, end, message, isLimit: true });
}

export function checkNesting(depth: number, at: Range): void {
  if (depth > LIMITS.nesting) failAtLimit(at, `This is nested more than ${LIMITS.nesting} levels deep.`);
}

export function checkTokenCount(count: number, unit: "block" | "file", at: Range): void {
  const limit = LIMITS.tokens[unit];
  if (count > limit) failAtLimit(at, `This ${unit} has more than ${limit} tokens.`);
}

export type Attempt<T> = { result: T; problem?: undefined } | { result?: undefined; problem: SyntaxProblem };

export function attempt<T>(parse: () => T): Attempt<T> {
  try {
    return { result: parse() };
  } catch (error) {
    if (error instanceof Failure) return { problem: error.problem };
    throw error;
  }
}
