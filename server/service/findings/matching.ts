import type { Finding } from "../../rules/finding";
import { spanKey } from "../../syntax/source";

/**
 * Gives each finding of one evaluation a key that the same fault has in another. One subject can have several faults
 * of one rule at one place, such as two missing tags, so those are told apart by their order.
 */
export function withFaultKeys(findings: readonly Finding[]): { finding: Finding; key: string }[] {
  const messages = new Map<string, string[]>();
  return findings.map((finding) => {
    const place = `${finding.rule} ${spanKey(finding.at)}`;
    const seen = messages.get(`${place} ${finding.subject}`) ?? [];
    if (!seen.includes(finding.message)) seen.push(finding.message);
    messages.set(`${place} ${finding.subject}`, seen);
    return { finding, key: `${place} ${seen.indexOf(finding.message)}` };
  });
}
