import { FAILURE_KINDS, type FailureKind, FAILURES } from "../../facts/failures";
import { RULE_GROUPS } from "../../rules";
import type { Finding } from "../../rules/finding";
import type { RuleDescription } from "../../rules/rule";

/** How a finding fits the kinds of failure that an error tells of. */
export type Fit =
  | "closely"
  /** It shares only a kind that tells little, or leads to one through another. */
  | "vaguely"
  /** Other findings of its rule or its group are of that kind. */
  | "indirectly"
  /** The error is of no known kind. */
  | "unknown"
  /** The kinds differ, but one side says too little to rule it out. */
  | "hardly"
  | "not";

const GROUP_OF = new Map(Object.entries(RULE_GROUPS).flatMap(([group, rules]) => rules.map(({ id }) => [id, group])));

/** The labels of blocks are the user's words, and say nothing of the fault. */
const ADDRESS = /\b(?:module|[a-z]+_\w+)\.[\w-]+/g;

export function kindsIn(messages: readonly string[]): FailureKind[] {
  return FAILURE_KINDS.filter((kind) => messages.some((message) => FAILURES[kind].sign.test(message)));
}

export function fitOf(finding: Finding, rule: RuleDescription, shown: readonly FailureKind[]): Fit {
  if (shown.length === 0) return "unknown";
  const caused = kindsCausedBy(finding, rule);
  // A volume that fails for want of a right is not the doing of a fault in its class.
  const reasons = shown.filter((kind) => FAILURES[kind].tells === "why");
  const telling = reasons.length > 0 ? reasons : shown.filter((kind) => FAILURES[kind].tells !== "little");
  if (telling.some((kind) => caused.has(kind))) return "closely";
  if (shown.flatMap((kind) => [kind, ...(FAILURES[kind].follows ?? [])]).some((kind) => caused.has(kind)))
    return "vaguely";

  const group = GROUP_OF.get(rule.id) ?? "";
  const ofRule = kindsIn(rule.page().symptoms.map(({ example }) => example));
  if (shown.some((kind) => ofRule.includes(kind) || FAILURES[kind].groups.includes(group))) return "indirectly";
  return telling.length > 0 && caused.size > 0 ? "not" : "hardly";
}

/** No rule lists its kinds. They are read from what it says, and from the error that its row gives. */
function kindsCausedBy({ message, about }: Finding, { id, page }: RuleDescription): Set<FailureKind> {
  const words = `${id} ${page().summary} ${message.replace(ADDRESS, "")}`.toLowerCase().replace(/\s+/g, " ");
  return new Set([...kindsIn(about?.text ?? []), ...FAILURE_KINDS.filter((kind) => FAILURES[kind].effect.test(words))]);
}
