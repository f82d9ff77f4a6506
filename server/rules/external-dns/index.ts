import type { Rule } from "../rule";

export const EXTERNAL_DNS_RULES: readonly Rule[] = [];
