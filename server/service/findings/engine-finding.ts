import { basename } from "node:path/posix";
import type { Finding, Fix } from "../../rules/finding";
import type { RuleDescription } from "../../rules/rule";
import type { Span } from "../../syntax/source";

/** A finding whose subject is a file. */
export function engineFinding(rule: RuleDescription, at: Span, message: string, fixes: readonly Fix[] = []): Finding {
  const { id, severity } = rule;
  return {
    rule: id,
    severity,
    at,
    message,
    related: [],
    fixes: (isWanted = () => true) => fixes.filter(isWanted),
    subject: basename(at.file.path),
    declaredBy: [],
  };
}
