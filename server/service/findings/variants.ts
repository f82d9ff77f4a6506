import { relative } from "node:path/posix";
import { groupBy } from "../../common/collections";
import { listOf } from "../../common/wording";
import type { Finding } from "../../rules/finding";
import { withFaultKeys } from "./matching";

/** The findings of a root with one named tfvars file, or with none. */
export interface VariantFindings {
  readonly varFile?: string;
  readonly findings: readonly Finding[];
}

/** One finding for each fault, which says with which files it holds unless it holds with all. */
export function combineVariants(
  variants: readonly VariantFindings[],
  directory: string,
  hasAutomaticFiles: boolean,
): Finding[] {
  if (variants.length === 1) return variants.flatMap(({ findings }) => findings);
  const all = variants.flatMap(({ varFile, findings }) =>
    withFaultKeys(findings).map((each) => ({ ...each, varFile })),
  );
  const faults = groupBy(all, ({ finding, key }) => `${key} ${finding.severity} ${finding.subject}`);
  return [...faults.values()].map((sightings) => {
    const varFiles = new Set(sightings.map(({ varFile }) => varFile));
    // Without automatic files, the words and fixes for a named file are the ones about something that is deployed.
    const { finding } = (hasAutomaticFiles ? undefined : sightings.find(({ varFile }) => varFile)) ?? sightings[0];
    if (varFiles.size === variants.length) return finding;
    const names = [...varFiles].flatMap((varFile) => (varFile ? [relative(directory, varFile)] : []));
    if (names.length === 0 && !hasAutomaticFiles) return onlyWithDefaults(finding);
    const cases = hasAutomaticFiles && varFiles.has(undefined) ? [...names, "no -var-file"] : names;
    return { ...finding, message: `${finding.message} This holds with ${listOf(cases, "or")}.` };
  });
}

function onlyWithDefaults(finding: Finding): Finding {
  return {
    ...finding,
    severity: finding.severity === "hint" ? "hint" : "info",
    message: `${finding.message} This holds only with no -var-file, and with none of the root's tfvars files.`,
  };
}
