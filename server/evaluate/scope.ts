import type { SourceFile } from "../syntax/source";
import type { Module } from "./module";
import type { Value } from "./value";

/** All that an expression can see. */
export interface Scope {
  readonly file: SourceFile;
  readonly module: Module;
  /** Names that come before the module's: `each`, `count`, those of a `for`, the variables of a template. */
  readonly bindings?: Bindings;
  /** A `templatefile()` source sees its bindings and nothing else. */
  readonly isSealed?: boolean;
}

export interface Bindings {
  readonly name: string;
  readonly value: Value;
  readonly outer?: Bindings;
}

export function bind(scope: Scope, name: string, value: Value): Scope {
  return { ...scope, bindings: { name, value, outer: scope.bindings } };
}
