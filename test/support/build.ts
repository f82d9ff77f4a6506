import { execFileSync } from "node:child_process";

/** Tests drive the bundles that users get, so they are built first. */
export function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
