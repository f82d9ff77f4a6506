import { describeError } from "../common/wording";
import { UserError } from "../host/user-error";
import { printable, printableLines } from "./terminal";

/** Why the command could not run. Only a fault of the product's own shows a stack. */
export function describeFailure(error: unknown): string {
  if (error instanceof UserError) return `error: ${printable(error.message)}`;
  return `internal error: ${printableLines(describeError(error))}`;
}
