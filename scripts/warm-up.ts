/** Runs the built command with this script's arguments, and keeps the bytecode of all that the run needed. */
import { renameSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { runBundle } from "../server/cli/code-cache";

const bundle = resolve("dist/js/command.js");
const makeCache = runBundle(bundle);

process.once("beforeExit", () => {
  writeFileSync(`${bundle}.new`, makeCache());
  renameSync(`${bundle}.new`, `${bundle}.cache`);
  // The example has faults.
  if (process.exitCode === 1) process.exitCode = 0;
});
