import { compareText } from "../common/collections";
import { RULES } from "../rules";
import { ENGINE_RULES } from "../rules/engine";
import type { RuleDescription } from "../rules/rule";

/** Every rule that a finding can name, by id. */
export function allRules(): RuleDescription[] {
  return [...RULES, ...ENGINE_RULES].sort((a, b) => compareText(a.id, b.id));
}
