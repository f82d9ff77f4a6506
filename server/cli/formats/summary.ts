import { counted } from "../../common/wording";
import { SEVERITIES } from "../../rules/rule";
import type { Outcome } from "./outcome";

/** One line on what was found and what was looked at, so that silence does not pass for a clean result. */
export function summaryOf({ findings, checked, unresolved, known, fixed }: Outcome): string {
  const found = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? [counted(count, severity === "info" ? "info finding" : severity)] : [];
  });
  const scope = `${counted(checked.files, "file")}, ${counted(checked.roots, "root")} and ${counted(checked.clusters, "cluster")}`;
  return [
    `Checked ${scope}: ${found.join(", ") || (known > 0 ? "no new findings" : "no findings")}.`,
    ...(fixed.length > 0 ? [`Applied ${counted(fixed.length, "fix", "fixes")}.`] : []),
    ...(known > 0 ? [`The baseline hides ${counted(known, "finding")}.`] : []),
    ...(unresolved.length > 0 ? [`${counted(unresolved.length, "place")} could not be checked.`] : []),
  ].join(" ");
}
