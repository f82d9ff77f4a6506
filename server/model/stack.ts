import { memoisedWeakly } from "../common/memo";
import type { Declaration, Root } from "../evaluate/module";
import type { Place } from "../evaluate/value";
import type { SourceFile } from "../syntax/source";

/** What rules judge at once: one evaluation of a root, and the YAML that belongs to it. */
export interface Stack {
  /** For YAML whose cluster is unknown, a root that declares nothing. */
  readonly root: Root;
  /** Manifests and values files that no Terraform reads, and that belong here by where they lie. */
  readonly yamlFiles: readonly SourceFile[];
  /** `YYYY-MM-DD`. */
  readonly today: string;
  /**
   * What the workspace's other stacks say. Only those whose files hold one of the survey's words are
   * evaluated, and their answers are cached. It is the costly question, so ask it last.
   */
  elsewhere<T>(survey: Survey<T>): Iterable<Surveyed<T>>;
}

export interface Survey<T> {
  readonly words: readonly string[];
  /** The asking root answers too, once for each of its tfvars files. */
  readonly includesAsker?: true;
  /** Answers are plain data and spans, so that the stack can be dropped. It may not call `elsewhere`. */
  ask(stack: Stack): readonly T[];
}

export interface Surveyed<T> {
  /** The other stack's directory. */
  readonly directory: string;
  readonly answer: T;
}

/** Anything that a finding can be about. */
export interface Subject {
  /** How a message names it: `module.eks`, `Ingress shop/web`. */
  readonly label: string;
  readonly place: Place;
  /** The Terraform block that makes it, if one does. */
  readonly declaration?: Declaration;
}

/** Defines a question about a stack, or about a part of one, whose answer is computed once. */
export const cached = memoisedWeakly;

export function subjectOf(declaration: Declaration): Subject {
  return { label: declaration.address, place: declaration.place, declaration };
}
