import { join } from "node:path";
import { loadGrammar } from "./hcl/grammar";
import { locateValidator } from "./hcl/validator";

let loading: Promise<void> | undefined;

/** After this, all parsing is synchronous. The directory holds the wasm files, and the bundles under `js/`. */
export function loadParsers(wasmDirectory: string = join(__dirname, "..")): Promise<void> {
  if (!loading) locateValidator(join(wasmDirectory, "js", "validator.js"));
  return (loading ??= loadGrammar(wasmDirectory));
}
