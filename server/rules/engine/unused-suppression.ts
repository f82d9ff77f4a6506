import type { RuleDescription } from "../rule";

export const unusedSuppression: RuleDescription<"remove-suppression"> = {
  id: "unused-suppression",
  severity: "hint",
  page: () => ({
    summary: "A suppression comment names no rule, names an unknown one, or suppresses nothing.",
    why:
      "A comment that is misspelt or misplaced does not do what its author meant, and one that has outlived its " +
      "finding would hide the next one. A comment covers its own line, or the item or block that follows it.",
    exceptions:
      "Silent for a rule that the configuration turns off, while a file of the root does not parse, and when a root " +
      "that reaches the file was not part of the check. Keep a comment that is needed only with a `--var-file`.",
    symptoms: [],
    examples: {
      bad: `#- main.tf
locals {
  # eks-preflight: ignore syntax-error
  region = "eu-west-1"
}
`,
      good: `#- main.tf
locals {
  region = "eu-west-1"
}
`,
    },
    references: [],
  }),
  fixes: {
    "remove-suppression": {
      safety: "unsafe",
      description:
        "Removes the rule from the comment, or the comment with its last rule. It may be needed with other variables.",
    },
  },
};
