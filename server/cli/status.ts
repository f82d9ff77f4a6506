import type { Finding } from "../rules/finding";
import { isAtLeast, type Severity } from "../rules/rule";

export const EXIT = { clean: 0, problems: 1, failed: 2 } as const;

export function statusOf(findings: readonly Finding[], failOn: Severity): number {
  return findings.some(({ severity }) => isAtLeast(severity, failOn)) ? EXIT.problems : EXIT.clean;
}
