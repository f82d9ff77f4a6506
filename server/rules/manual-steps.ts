import { MANUAL_STEPS } from "../facts/manual-steps";
import { runsCommand } from "../model/identity/commands";
import type { Stack } from "../model/stack";
import { type Finding, withSentence } from "./finding";
import { isAtLeast } from "./rule";

/** The files do not prove a fault that a provisioner, a script or a step of a guide may cure, so it is only an info. */
export function allowingForManualSteps(stack: Stack, finding: Finding): Finding {
  const steps = MANUAL_STEPS.filter(({ rules }) => rules.includes(finding.rule));
  if (steps.length === 0 || !isAtLeast(finding.severity, "warning")) return finding;
  const cures = (line: string): boolean =>
    steps.some(({ command, isAbout }) => command.test(line) && (isAbout?.(line, finding.message) ?? true));
  const source = runsCommand(stack, { test: cures })
    ? "a provisioner"
    : stack.estate.procedures().find(({ commands }) => commands.some(cures))?.name;
  return source === undefined
    ? finding
    : { ...withSentence(finding, `A command in ${source} may see to this.`), severity: "info" };
}
