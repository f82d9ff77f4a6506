/** The limits on finding and combining work, beside those on one file and one root in facts/limits.ts. */
export const WORKSPACE_LIMITS = {
  /** Directories searched in one repository. */
  directories: 20_000,
  /** Named tfvars files that one root is evaluated with, one at a time. */
  namedVarFiles: 16,
} as const;
