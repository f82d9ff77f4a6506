import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// For a global install from a git URL, npm runs this script without the development dependencies.
if (!existsSync("node_modules/esbuild")) {
  execSync("npm ci --global=false --include=dev --ignore-scripts", { stdio: "inherit" });
}
await import("./build.mjs");
