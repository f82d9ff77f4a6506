import type { Span } from "../syntax/source";

/** A mistake that the user can put right. Its message names the cause. */
export class UserError extends Error {
  constructor(
    message: string,
    /** Set for a mistake in a file, such as the configuration. */
    readonly at?: Span,
  ) {
    super(message);
  }
}
