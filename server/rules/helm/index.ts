import type { Rule } from "../rule";

export const HELM_RULES: readonly Rule[] = [];
