import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

/**
 * Runs a bundle, which is one function in ASCII, with the bytecode that the build left beside it, and returns a way to make such a cache.
 * V8 refuses one from another version of itself, but of the source it checks only the length. So a cache starts with
 * the source that it was made from.
 */
export function runBundle(path: string): () => Buffer {
  const source = readFileSync(path);
  const script = new Script(source.toString("latin1"), {
    filename: path,
    cachedData: bytecodeOf(source, `${path}.cache`),
  });
  const run = script.runInThisContext() as (require: NodeJS.Require, file: string, directory: string) => void;
  run(require, path, dirname(path));
  return () => Buffer.concat([source, script.createCachedData()]);
}

function bytecodeOf(source: Buffer, path: string): Buffer | undefined {
  try {
    const cache = readFileSync(path);
    return source.equals(cache.subarray(0, source.length)) ? cache.subarray(source.length) : undefined;
  } catch {
    // The bundle runs as well without.
    return undefined;
  }
}
