import { minVersion } from "semver";

/** What this machine lacks, if that is the cause of an error of `init`, and the configuration is not. */
export function whatIsMissing({ summary, detail, where }) {
  const text = detail.replace(/\s+/g, " ");
  if (/^(Error accessing remote module registry|Module not found|Failed to download module)/.test(summary)) {
    return `a remote module cannot be had: ${summary}`;
  }
  if (summary === "Unsupported Terraform Core version") return `a module needs another Terraform: ${where}`;
  if (!/^Failed to (install provider|query available provider packages)/.test(summary)) return undefined;
  const constraints = /no available releases match the given constraints (.+?)(?: To see|$)/.exec(text)?.[1];
  if (constraints && !minVersion(constraints.split(",").map(asRange).join(" "))) return undefined;
  return `a provider cannot be had: ${text.replace(/^.*? for provider | To see .*/g, "")}`;
}

function asRange(constraint) {
  const [, operator = "=", version] = /([~<>=!]+)?\s*([\d.]+)/.exec(constraint);
  const [major, minor = 0, patch] = version.split(".").map(Number);
  const full = `${major}.${minor}.${patch ?? 0}`;
  if (operator === "~>") return patch === undefined ? `>=${full} <${major + 1}.0.0` : `~${full}`;
  return operator === "!=" ? "" : `${operator}${full}`;
}
