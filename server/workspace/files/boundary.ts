import { existsSync, realpathSync } from "node:fs";
import { join, relative } from "node:path/posix";
import { childOf, isWithin, toInternalPath, toNativePath, upwardsFrom } from "../paths";

/** The directory beyond which nothing is read or written. */
export class Boundary {
  private readonly realDirectory: string;

  constructor(readonly directory: string) {
    this.realDirectory = realPathOf(directory);
  }

  /** Where the path leads once its symbolic links are followed, or `undefined` if that is outside. It need not exist. */
  resolve(path: string): string | undefined {
    if (!isWithin(this.directory, path)) return undefined;
    const real = realPathOf(path);
    return isWithin(this.realDirectory, real) ? join(this.directory, relative(this.realDirectory, real)) : undefined;
  }
}

/** The git repository that holds the directory, else the outermost of the folders that does, else itself. */
export function boundaryDirectoryOf(directory: string, folders: readonly string[]): string {
  return gitRootOf(directory) ?? folders.toSorted().find((folder) => isWithin(folder, directory)) ?? directory;
}

export function gitRootOf(path: string): string | undefined {
  return [...upwardsFrom(path)].find((directory) => existsSync(toNativePath(childOf(directory, ".git"))));
}

export function realPathOf(path: string): string {
  for (const existing of upwardsFrom(path)) {
    try {
      return join(toInternalPath(realpathSync.native(toNativePath(existing))), relative(existing, path));
    } catch {
      // It does not exist, or its links form a loop: the part above it still decides where it lies.
    }
  }
  return path;
}
