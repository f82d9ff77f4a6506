#!/usr/bin/env node
import { join } from "node:path";
import { keepHeapSmall, setV8Flag } from "../host/v8";
import { runBundle } from "./code-cache";

// A changed flag voids the code caches, ours and Node's, so the flags come after the start.
runBundle(join(__dirname, "command.js"));
if (process.argv[2] !== "lsp") {
  keepHeapSmall();
  // What the start makes lives on, and a young generation that grows by small steps would copy it again and again.
  setV8Flag("--semi-space-growth-factor=16");
  // Node 20 optimises so eagerly that a check of a second or two spends half of its processor time compiling.
  // Later versions have a cheap middle tier, and no such flag.
  if (process.argv[2] === "check" && process.versions.node.startsWith("20.")) setV8Flag("--interrupt-budget=1000000");
}
