import { join, relative } from "node:path/posix";
import type { Host } from "../../host/host";
import { childOf, isWithin, upwardsFrom } from "../../host/paths";

/** The directory beyond which nothing is read or written. */
export class Boundary {
  private readonly realDirectory: string;

  constructor(
    private readonly host: Host,
    readonly directory: string,
  ) {
    this.realDirectory = host.realPathOf(directory);
  }

  /** Where the path leads once its symbolic links are followed, or `undefined` if that is outside. It need not exist. */
  resolve(path: string): string | undefined {
    if (!isWithin(this.directory, path)) return undefined;
    const real = this.host.realPathOf(path);
    return isWithin(this.realDirectory, real) ? join(this.directory, relative(this.realDirectory, real)) : undefined;
  }
}

/** The git repository that holds the directory, else the outermost of the folders that does, else itself. */
export function boundaryDirectoryOf(host: Host, directory: string, folders: readonly string[]): string {
  return gitRootOf(host, directory) ?? folders.toSorted().find((folder) => isWithin(folder, directory)) ?? directory;
}

export function gitRootOf(host: Host, path: string): string | undefined {
  return [...upwardsFrom(path)].find((directory) => typeof host.kindOf(childOf(directory, ".git")) === "string");
}
