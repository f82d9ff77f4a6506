import type { Rule } from "../rule";

export const MODULE_RULES: readonly Rule[] = [];
