import { counted } from "../../common/wording";
import { SEVERITIES } from "../../rules/rule";
import type { Outcome } from "./outcome";

/** One line on what was found and what was looked at, so that silence does not pass for a clean result. */
export function summaryOf({ findings, checked, unresolved, known, fixed }: Outcome): string {
  const found = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? [counted(count, severity === "info" ? "info finding" : severity)] : [];
  });
  return [
    headline(checked, found.join(", "), known),
    ...(fixed.length > 0 ? [`Applied ${counted(fixed.length, "fix", "fixes")}.`] : []),
    ...(known > 0 ? [`The baseline hides ${counted(known, "finding")}.`] : []),
    ...(unresolved.length > 0 ? [`${counted(unresolved.length, "place")} could not be checked.`] : []),
  ].join(" ");
}

function headline({ files, roots, clusters }: Outcome["checked"], found: string, known: number): string {
  if (files === 0) return "No file was read, so nothing was checked.";
  const [fileCount, rootCount] = [counted(files, "file"), counted(roots, "root")];
  if (clusters === 0) {
    return `No cluster was read, so the rules that need one did not run. Checked ${fileCount} and ${rootCount}${found && `: ${found}`}.`;
  }
  const result = found || (known > 0 ? "no new findings" : "no findings");
  return `Checked ${fileCount}, ${rootCount} and ${counted(clusters, "cluster")}: ${result}.`;
}
