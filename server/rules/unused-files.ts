import { basename } from "node:path/posix";
import { isHclFile } from "../common/file-kinds";
import { isLoose } from "../model/gitops/delivered";
import { whyUnused } from "../model/kubernetes/unused-files";
import type { Stack } from "../model/stack";
import { type Finding, withSentence } from "./finding";
import { isAtLeast } from "./rule";

/** A fault does no harm if it lies in a file that is never applied, or is a clash with one, so it is only an info. */
export function allowingForUnusedFile(stack: Stack, finding: Finding): Finding {
  if (!isAtLeast(finding.severity, "warning")) return finding;
  const { at, related, blockId } = finding;
  const loose = related.map((each) => each.at.file).filter((file) => !isHclFile(file.path) && isLoose(stack, file));
  for (const file of blockId === undefined || isHclFile(at.file.path) ? [at.file, ...loose] : loose) {
    const reason = whyUnused(stack, file);
    if (reason === undefined) continue;
    const name = file === at.file ? "This file" : `It rests on ${basename(file.path)}, which`;
    return { ...withSentence(finding, `${name} seems not to be applied to EKS, as ${reason}.`), severity: "info" };
  }
  return finding;
}
