/** A text that the value is or matches, or whether there is a value at all. */
export type Condition = string | RegExp | boolean;

/** What a schema cannot say of an object. Paths are keys joined by dots (`\.` within a key, `*` for each key), and go through lists. */
export type Constraint = Scope & Demand;

interface Scope {
  readonly kinds: readonly string[];
  /** Only this version of the kind's API, such as `v1`. */
  readonly version?: string;
  /** Only for a release of the component that is known to be before this one. */
  readonly before?: string;
  /** Only for a release of the component that is known to be this one or later. */
  readonly since?: string;
  /** The maps that it holds for. The other paths start there. With none, the object itself. */
  readonly in?: string;
  readonly when?: Readonly<Record<string, Condition>>;
  /** Conditions on the whole object, whatever map the constraint holds for. */
  readonly whenObject?: Readonly<Record<string, Condition>>;
  /** What `in` leads to is a string that holds YAML. */
  readonly isEncoded?: true;
  /** It holds for the kubernetes provider's typed resources too, as every constraint with an `effect` does. */
  readonly isTypedToo?: true;
  /** Completes "…, so". With none, the object is refused. */
  readonly effect?: string;
}

type Demand =
  /** One of these must be there. `usual` is the value that a fix gives the first. */
  | { readonly needs: readonly [string, ...string[]]; readonly usual?: string }
  /** Where the list has several items, each must have this key. */
  | { readonly list: string; readonly eachNeeds: string }
  /** No two items of the list may agree in all of these keys. */
  | { readonly list: string; readonly unique: readonly string[] }
  | { readonly atMostOne: readonly string[] }
  /** A list of `values` that `mayGrow` only finds misspellings. */
  | { readonly field: string; readonly values: readonly string[]; readonly mayGrow?: true }
  /** `form` completes "must be". A fix applies the replacement `respell`, if the result fits the pattern. */
  | {
      readonly field: string;
      readonly pattern: RegExp;
      readonly form: string;
      readonly respell?: readonly [from: RegExp, to: string];
      /** Whether another item of the same list does what this one was meant to. */
      readonly isCoveredBy?: (text: string, other: string) => boolean;
    }
  /** A number or a duration that may not exceed another, nor equal it if `isStrict`. */
  | { readonly field: string; readonly atMost: string; readonly isStrict?: true }
  | { readonly field: string; readonly reservedKeys: RegExp }
  /** A port's number or its name. Digits in quotes are read as a name, and refused. */
  | { readonly port: string }
  /** `advice` says what to do instead. */
  | { readonly refuses: string; readonly advice: string };
