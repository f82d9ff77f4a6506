import { relative } from "node:path/posix";
import type { Span } from "../syntax/source";
import { rangeOf } from "../syntax/lines";
import { gitRootOf } from "../workspace/files/boundary";
import { isWithin, toInternalPath } from "../workspace/paths";
import { printable } from "./terminal";

export function workingDirectory(): string {
  return toInternalPath(".");
}

export function relativePath(path: string): string {
  return relative(workingDirectory(), path);
}

/** The path as git and GitHub know it: from the top of its repository. */
export function repositoryPath(path: string): string {
  const current = gitRootOf(workingDirectory());
  // A submodule's files count as those of the repository that the command runs in.
  const top = current !== undefined && isWithin(current, path) ? current : gitRootOf(path);
  return relative(top ?? workingDirectory(), path);
}

/** `path:line:column`, which terminals make a link of. */
export function placeOf(span: Span): string {
  const { line, character } = rangeOf(span).start;
  // GitHub's runner obeys a line that starts with "::".
  const path = relativePath(span.file.path).replace(/^(?=[\s:])/, "./");
  return `${printable(path)}:${line + 1}:${character + 1}`;
}
