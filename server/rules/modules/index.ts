import type { Rule } from "../rule";
import { helmProviderSyntax } from "./helm-provider-syntax";

export const MODULE_RULES: readonly Rule[] = [helmProviderSyntax];
