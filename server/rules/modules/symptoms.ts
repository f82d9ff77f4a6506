import type { Symptom } from "../rule";

export const UNSUPPORTED_ARGUMENT: Symptom = {
  example: 'An argument named "cluster_name" is not expected here.',
  pattern: /An argument named "(?<argument>[\w-]+)" is not expected here/,
  cause: "usual",
};

export const MISSING_SUBMODULE: Symptom = {
  example: "Error: Unreadable module subdirectory",
  pattern:
    /Unreadable module subdirectory|Failed to expand subdir globs|subdir "modules\/(?<submodule>[\w-]+)" not found/,
  cause: "usual",
};
