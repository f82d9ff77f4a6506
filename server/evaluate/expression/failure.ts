/** These are thrown on ordinary input, by every `try` that falls back, so they skip the costly stack trace. */
class Signal extends Error {
  constructor(message: string) {
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = limit;
  }
}

/** Terraform would report an error here, whatever the unknowns turn out to be. Only this is caught by `try`. */
export class Failure extends Signal {}

/** Ends the whole expression. */
export class LimitReached extends Signal {}

/** The operation's result cannot be known. Whoever applied the operation makes an unknown of its operands. */
class Undecided extends Signal {}

/** The message never quotes a value, which might be a secret. */
export function fail(message: string): never {
  throw new Failure(message);
}

let undecidedSignal: Undecided | undefined;

export function undecided(): never {
  throw (undecidedSignal ??= new Undecided("The result depends on an unknown value."));
}

export function orFailure<T>(action: () => T): T | Failure {
  try {
    return action();
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

export function ifDecided<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof Undecided) return undefined;
    throw error;
  }
}
