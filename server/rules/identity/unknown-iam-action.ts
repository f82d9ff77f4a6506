import { didYouMean } from "../../common/wording";
import { assign } from "../../fixes/write";
import { misspeltActionsOf } from "../../model/identity/misspellings";
import { roleMay } from "../../model/identity/rights";
import { addonExample, ASSOCIATION_EXAMPLE } from "../examples";
import { defineRule } from "../rule";
import { serviceRoleExample } from "./examples";

const allowing = (action: string): string => `${
  addonExample("eks-pod-identity-agent", "before_compute = true") +
  ASSOCIATION_EXAMPLE.replace("var.role_arn", "aws_iam_role.catalogue.arn") +
  serviceRoleExample("catalogue", "pods.eks")
}
  resource "aws_iam_role_policy" "catalogue" {
    role = aws_iam_role.catalogue.name

    policy = jsonencode({
      Version   = "2012-10-17"
      Statement = [{ Effect = "Allow", Action = ["${action}"], Resource = "*" }]
    })
  }
`;

export const unknownIamAction = defineRule({
  id: "unknown-iam-action",
  severity: "warning",
  page: () => ({
    summary: "A policy of a pod's or a node's role names an action that is a typo away from a real one.",
    why: `IAM stores a policy with any action, and one that does not exist allows nothing. It is an info where the role has the real
      action too.`,
    exceptions:
      "Silent on an action that is like no other, which may be newer than the tables, and on roles that no pod or node gets.",
    symptoms: [],
    examples: { bad: allowing("secretmanager:GetSecretValue"), good: allowing("secretsmanager:GetSecretValue") },
    references: [
      "https://docs.aws.amazon.com/service-authorization/latest/reference/reference_policies_actions-resources-contextkeys.html",
    ],
  }),
  fixes: {
    "correct-action": { safety: "unsafe", description: "Writes the real action, which the statement then covers." },
  },

  *check(stack) {
    for (const { role, field, written, meant } of misspeltActionsOf(stack)) {
      const isHarmless = roleMay(stack, role, meant) !== false;
      yield {
        subject: role,
        at: field.place,
        severity: isHarmless ? "info" : "warning",
        message: `IAM has no action ${written}, so this does nothing for ${role.label}.${didYouMean(meant)}`,
        fixes: () => [
          { id: "correct-action", title: `Write ${meant}`, patch: isHarmless ? undefined : assign(field, meant) },
        ],
      };
    }
  },
});
