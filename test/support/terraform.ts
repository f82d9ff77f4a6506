import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** From `$TERRAFORM` or PATH. Tests that need it are skipped without it, except in CI. */
export const terraformPath = findTerraform();

function findTerraform() {
  const name = process.platform === "win32" ? "terraform.exe" : "terraform";
  const onPath = (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, name));
  const found = process.env.TERRAFORM || onPath.find((path) => existsSync(path));
  if (found) return found;
  const advice = "Put terraform on PATH, or set TERRAFORM to its path.";
  if (process.env.CI) throw new Error(`CI compares with Terraform, which is missing. ${advice}`);
  console.warn(`Skipping the tests that compare with Terraform. ${advice}`);
  return undefined;
}

/** Gives `status`, `stdout` and `stderr`. It throws only when Terraform cannot be started. */
export function runTerraform(args: string[], { input, cwd }: { input?: string; cwd?: string } = {}) {
  const env = { ...process.env, CHECKPOINT_DISABLE: "1" };
  const result = spawnSync(terraformPath!, args, { input, cwd, env, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (result.error) throw result.error;
  return result;
}
