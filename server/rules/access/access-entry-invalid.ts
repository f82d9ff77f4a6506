import { ASSOCIATION_REFUSALS, ENTRY_REFUSALS } from "../../facts/pitfalls/access-entries";
import { refusedEntriesOf } from "../../model/pitfalls/refusals";
import { faultOf, symptomsOf } from "../pitfalls";
import { defineRule } from "../rule";

const entry = (more: string): string => `
  resource "aws_eks_access_entry" "nodes" {
    cluster_name  = var.cluster_name
    principal_arn = var.node_role_arn
    type          = "EC2_LINUX"${more}
  }
`;

export const accessEntryInvalid = defineRule({
  id: "access-entry-invalid",
  severity: "error",
  page: () => ({
    summary: "EKS will refuse an access entry, or its policy, because of its own arguments.",
    why: `Entries are stricter than \`aws-auth\`. The principal is one IAM role or user, with its path, and no service-linked
      role. No group or user name begins with \`system:\`. An entry for nodes has no groups and no policy. A policy is one of
      EKS's own, not of IAM's, and has namespaces only if its scope is \`namespace\`. The plan passes, and the apply fails.`,
    exceptions:
      "Silent on what is unknown, and on a policy's name that is near none of the usual ones, as EKS adds more.",
    symptoms: symptomsOf([...ENTRY_REFUSALS, ...ASSOCIATION_REFUSALS]),
    outsideTheFiles: "Check with `aws iam get-role` that the principal exists, and copy its ARN from the answer.",
    examples: { bad: entry('\n\n    kubernetes_groups = ["workers"]'), good: entry("") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/creating-access-entries.html"],
  }),
  fixes: {
    "correct-access-entry": {
      safety: "unsafe",
      description: `Removes or corrects the argument, looks a single sign-on role up, or replaces \`system:masters\` by the admin policy.
        The principal then gets the access that is listed.`,
    },
  },

  check: (stack) => refusedEntriesOf(stack).map((match) => faultOf(match, "correct-access-entry")),
});
