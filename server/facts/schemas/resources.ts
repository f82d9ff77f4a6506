import type { Constraint } from "./constraint";

/** The custom resources that a component defines. Their schemas are in the table `schema-NAME`. */
export interface CustomResources {
  readonly groups: readonly string[];
  /** Where the generator finds the definitions. */
  readonly source: {
    readonly repository: string;
    readonly tagPrefix: string;
    readonly since: string;
    readonly files: RegExp;
    /** Matches the paths whose contents are left out of the table, and so go unchecked. */
    readonly omit?: RegExp;
  };
  /** The tags are versions of the program, which its chart does not share. */
  readonly followsProgram?: true;
  /** The chart value that has a withdrawn API version served again. */
  readonly servingSwitch?: readonly string[];
  /** The kinds that others have replaced. */
  readonly successors?: Readonly<Record<string, string>>;
  readonly constraints?: () => readonly Constraint[];
}
