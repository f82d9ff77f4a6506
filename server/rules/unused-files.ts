import { whyUnused } from "../model/kubernetes/unused-files";
import type { Stack } from "../model/stack";
import { type Finding, withSentence } from "./finding";
import { isAtLeast } from "./rule";

/** A fault does no harm in a file that is never applied, so there it is only an info. */
export function allowingForUnusedFile(stack: Stack, finding: Finding): Finding {
  const mayBeUnused = isAtLeast(finding.severity, "warning") && finding.blockId === undefined;
  const reason = mayBeUnused ? whyUnused(stack, finding.at.file) : undefined;
  return reason === undefined
    ? finding
    : { ...withSentence(finding, `This file seems not to be applied to EKS, as ${reason}.`), severity: "info" };
}
