import type { SourceFile } from "../syntax/source";
import type { Definitions } from "./definitions";
import type { Field } from "./field";
import type { FileSource } from "./files";
import type { Builtin } from "./functions/invocation";
import type { Declaration, Module, Root } from "./module";
import type { Loader } from "./module-instance";
import type { Scope } from "./scope";
import type { HclOrigin, MapValue, Value } from "./value";
import type { Inputs } from "./variables";

/** A program that prepares a root and then runs Terraform in it, as Terragrunt does. The root has no module yet. */
export type Runner = (root: Loader) => Run;

/** A root's own module, and its variables. */
export interface Setup {
  /** Where the module's files lie. For a remote module, that is the runner's directory. */
  readonly moduleDirectory: string;
  /** With what a runner generates. A remote module is one implied call. */
  readonly definitions: Definitions;
  readonly inputs: Inputs;
  readonly varFiles: readonly SourceFile[];
}

/** What a runner has prepared. */
export interface Run extends Setup {
  /** Where the runner's own configuration lies. */
  readonly directory: string;
  /** The file that makes it a root. */
  readonly entryFile: string;
  /** The files as Terraform finds them, with what the runner copies in. */
  readonly files: FileSource;
  /** Everything that it passes, by name, whether or not the module declares it. */
  readonly given: MapValue;
  /** The names of those that are written for this module, and not for every module alike. */
  readonly ownInputs: ReadonlySet<string>;
  /** The paths of the files that it writes. */
  readonly generated: readonly string[];
  /** What it filled into generated Terraform, by the names that stand for it there. */
  readonly interpolated: ReadonlyMap<string, Value>;
  /** Where it has Terraform keep the state. */
  readonly backend?: { readonly type: Field; readonly config: Field };
  /** The releases of Terraform that it agrees to run. */
  readonly terraformConstraint?: Field;
  /** The directories of the roots that must be applied before it. */
  prerequisites(): readonly string[];
  /** The name under which its configuration can read the outputs of another root. */
  nameOf(other: Root): string | undefined;
  /** Where its configuration reads the outputs of other roots. */
  outputUses(): readonly OutputUse[];
  /** What an expression sees in each file of its configuration that has been read so far. */
  scopes(): readonly Scope[];
  /** Evaluates all of the runner's configuration, which completes what the root has noted. */
  evaluateEverything(): void;
}

/** How the expressions of a runner's configuration differ from Terraform's. */
export interface Dialect {
  /** Those that it adds. */
  readonly functions: ReadonlyMap<string, Builtin>;
  /** What `file()` and similar functions see. */
  readonly files: FileSource;
}

/** As in `dependency.vpc.outputs.vpc_id`. */
export interface OutputUse {
  /** The root whose output it is. */
  readonly root: Root;
  readonly name: string;
  /** The expression up to the output's name. */
  readonly at: HclOrigin;
  /** A mock stands in for the output if it does not exist. */
  readonly hasDefault: boolean;
}

/** Whether the module only stands for a file of the runner's configuration. */
export function isOfRunner(module: Module | undefined): boolean {
  return module?.dialect !== undefined;
}

/** The call that stands for a remote module which a runner runs as the root. */
export function impliedCallIn(module: Module): Declaration | undefined {
  return module.declarations("module").find(({ block }) => block.isImplied);
}
