#!/usr/bin/env node
import { createRequire } from "node:module";
import { join } from "node:path";
import type * as V8 from "node:v8";
import { runBundle } from "./code-cache";

/** A changed flag voids Node's own code cache, so it waits until the start is over. */
const START_MS = 100;

/**
 * Node 20 optimises so eagerly that a check of a second or two spends half of its processor time compiling.
 * Later versions have a cheap middle tier, and no such flag.
 */
function optimiseLater(): void {
  (createRequire(__filename)("node:v8") as typeof V8).setFlagsFromString("--interrupt-budget=1000000");
}

runBundle(join(__dirname, "command.js"));
if (process.argv[2] === "check" && process.versions.node.startsWith("20.")) setTimeout(optimiseLater, START_MS).unref();
