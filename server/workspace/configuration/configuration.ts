import type { Finding } from "../../rules/finding";
import type { Severity } from "../../rules/rule";

export const CONFIGURATION_FILE = ".eks-preflight.yaml";

/** What one `.eks-preflight.yaml` says. Paths are absolute. */
export interface Configuration {
  readonly rules: ReadonlyMap<string, Severity | "off">;
  /** Whether a pattern names this very path. The directories above it are asked about separately. */
  excludes(path: string): boolean;
  isRoot(directory: string): boolean;
  varFilesOf(directory: string): readonly string[];
}

export const DEFAULT_CONFIGURATION: Configuration = {
  rules: new Map(),
  excludes: () => false,
  isRoot: () => false,
  varFilesOf: () => [],
};

export function withSeverityFrom({ rules }: Configuration, finding: Finding): Finding {
  const severity = rules.get(finding.rule);
  return severity === undefined || severity === "off" ? finding : { ...finding, severity };
}
