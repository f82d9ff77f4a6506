import type { Field } from "../evaluate/field";
import type { Place, Reference } from "../evaluate/value";
import type { Subject } from "./stack";

/** Something that is written wrongly, with its own wording and cure. For checks that are lists of small cases. */
export interface Mistake {
  readonly subject: Subject;
  readonly field: Field;
  /** The key is at fault, and not its value. */
  readonly isInKey?: true;
  /** What the message says after the subject's name. */
  readonly problem: string;
  /** A part of the error text that users meet. */
  readonly sign?: string;
  /** Where it is not the rule's own. */
  readonly severity?: "warning" | "info";
  readonly related?: { readonly at: Place; readonly message: string };
  readonly cure?: Correction;
}

/** A change to the field at fault, or to the one `at`. */
export type Correction = { readonly at?: Field } & (
  | { readonly set: string | boolean }
  | { readonly append: string }
  | { readonly replace: string; readonly by: string }
  | { readonly rename: string }
  | { readonly refer: Reference }
  | { readonly remove: true }
);
