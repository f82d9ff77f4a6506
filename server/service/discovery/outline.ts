import { sortedSet } from "../../common/collections";
import { readDirectory } from "../../evaluate/directory";
import type { FileStore } from "../files/store";

/** What parsing a directory says of its place among the others. It rarely changes with a keystroke. */
export interface Outline {
  /** The paths of its configuration files, unreadable ones too. */
  readonly files: readonly string[];
  readonly looksLikeRoot: boolean;
  /** The real directories of its local modules. */
  readonly calls: readonly string[];
}

export function readOutline(store: FileStore, directory: string): Outline {
  const { files, unreadable, looksLikeRoot, localCalls } = readDirectory(store, directory);
  return {
    files: [...files.map(({ file }) => file), ...unreadable].map(({ path }) => path),
    looksLikeRoot,
    calls: sortedSet(localCalls.flatMap((called) => store.locate(called) ?? [])),
  };
}
