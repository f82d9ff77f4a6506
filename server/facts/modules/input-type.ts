import type { Json } from "../../common/json";

/** The type constraint of a module's variable. A set counts as a list, as Terraform converts either to the other. */
export type InputType =
  | "string"
  | "number"
  | "bool"
  | "any"
  | { readonly list: InputType }
  | { readonly map: InputType }
  | { readonly object: Readonly<Record<string, InputType>>; readonly required?: readonly string[] };

/** The type of a variable for which the tables list none. Most that default to null or have no default are strings. */
export function typeShownBy(fallback: Json | undefined): InputType {
  return typeof fallback === "boolean" ? "bool" : typeof fallback === "number" ? "number" : "string";
}
