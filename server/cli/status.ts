import type { Finding } from "../rules/finding";

export const EXIT = { clean: 0, problems: 1, failed: 2 } as const;

export function statusOf(findings: readonly Finding[]): number {
  return findings.some(({ severity }) => severity === "error" || severity === "warning") ? EXIT.problems : EXIT.clean;
}
