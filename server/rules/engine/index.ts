import type { RuleDescription } from "../rule";
import { syntaxError } from "./syntax-error";
import { unusedSuppression } from "./unused-suppression";

/** Rules about the files themselves. The workspace reports them, so they have no `check`. */
export const ENGINE_RULES: readonly RuleDescription[] = [syntaxError, unusedSuppression];
