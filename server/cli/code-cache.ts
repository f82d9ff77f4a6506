import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

/**
 * Runs a bundle, which is one function in ASCII, with the bytecode that the build left beside it, and returns a way to make such a cache.
 * V8 refuses one from another version of itself, but of the source it checks only the length. So a cache starts
 * with the first line of its source, which holds a digest of the rest.
 */
export function runBundle(path: string): () => Buffer {
  const source = readFileSync(path);
  const stamp = source.subarray(0, source.indexOf("\n"));
  const script = new Script(source.toString("latin1"), {
    filename: path,
    cachedData: bytecodeOf(stamp, `${path}.cache`),
  });
  const run = script.runInThisContext() as (require: NodeJS.Require, file: string, directory: string) => void;
  run(require, path, dirname(path));
  return () => Buffer.concat([stamp, script.createCachedData()]);
}

function bytecodeOf(stamp: Buffer, path: string): Buffer | undefined {
  try {
    const cache = readFileSync(path);
    return stamp.equals(cache.subarray(0, stamp.length)) ? cache.subarray(stamp.length) : undefined;
  } catch {
    // The bundle runs as well without.
    return undefined;
  }
}
