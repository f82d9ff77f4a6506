import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The program that the environment variable names, or else the one on PATH. */
export function findProgram(name, variable) {
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, name));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error(`This test needs ${name}: put it on PATH, or name it in ${variable}.`);
  return realpathSync(found);
}
