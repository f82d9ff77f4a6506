import { RULES } from "../rules";
import { ENGINE_RULES } from "../rules/engine";
import type { RuleDescription } from "../rules/rule";
import { compareText } from "../workspace/collections";

/** Every rule that a finding can name, by id. */
export function allRules(): RuleDescription[] {
  return [...RULES, ...ENGINE_RULES].sort((a, b) => compareText(a.id, b.id));
}
