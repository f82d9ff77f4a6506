import type { Listing, Unreadable } from "../evaluate/files";
import { LIMITS } from "../facts/limits";
import type { SourceFile, SyntaxProblem } from "../syntax/source";

/** All that a check asks of the machine. Paths are absolute, with `/`. */
export interface Host {
  /** Follows no symbolic link, because the caller must first see where it leads. */
  read(path: string): SourceFile | Unreadable | "link";
  list(directory: string): Listing | Unreadable;
  kindOf(path: string): "file" | "directory" | Unreadable;
  /** Where the path leads once its symbolic links are followed. It need not exist. */
  realPathOf(path: string): string;
  /** The date that calendar rules use, as `YYYY-MM-DD`. */
  today(): string;
  /** The first error that HashiCorp's parser finds in the text. */
  validateHcl(text: string): Promise<SyntaxProblem | undefined>;
}

export const MISSING: Unreadable = { unreadable: "missing", why: "does not exist" };

export const TOO_LARGE: Unreadable = {
  unreadable: "limit",
  why: `is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`,
};
