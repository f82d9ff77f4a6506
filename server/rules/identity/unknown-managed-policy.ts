import { didYouMean } from "../../common/wording";
import { rewriteText } from "../../fixes/write";
import { misownedPoliciesOf, misspeltPoliciesOf } from "../../model/identity/misspellings";
import { faultFrom } from "../mistakes";
import { defineRule } from "../rule";
import { groupExample } from "./examples";

const attaching = (policy: string): string =>
  groupExample(`iam_role_additional_policies = { ebs = "arn:aws:iam::aws:policy/${policy}" }`);

export const unknownManagedPolicy = defineRule({
  id: "unknown-managed-policy",
  severity: "warning",
  page: () => ({
    summary: "A role is given one of AWS's policies by an ARN that does not exist.",
    why: `The plan passes, and the attachment fails at apply. The ARN has the policy's path, which for the storage drivers is
      \`service-role/\`. Some well-known policies, such as the load balancer controller's and the CNI's for IPv6, are not AWS's
      but yours to create, and an access policy of EKS is no IAM policy.`,
    exceptions: "Silent on a name that is like no other, which may be newer than the tables.",
    symptoms: [
      {
        example:
          "NoSuchEntity: Policy arn:aws:iam::aws:policy/AmazonEBSCSIDriverPolicy does not exist or is not attachable",
        pattern: /Policy arn:[\w-]+:iam::aws:policy\/(?<policy>\S+) does not exist or is not attachable/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "Find the ARN with `aws iam list-policies --scope AWS`. Not every partition has every policy.",
    examples: { bad: attaching("AmazonEBSCSIDriverPolicy"), good: attaching("service-role/AmazonEBSCSIDriverPolicy") },
    references: ["https://docs.aws.amazon.com/aws-managed-policy/latest/reference/policy-list.html"],
  }),
  fixes: {
    "correct-policy-arn": {
      safety: "unsafe",
      description: "Writes the real path and name. The role then gets that policy.",
    },
  },

  *check(stack) {
    yield* misownedPoliciesOf(stack).map((mistake) => ({
      ...faultFrom(mistake, "correct-policy-arn"),
      about: undefined,
    }));
    for (const { role, field, written, meant } of misspeltPoliciesOf(stack)) {
      yield {
        subject: role,
        at: field.place,
        message: `AWS manages no IAM policy "${written}", so it cannot be attached to ${role.label}.${didYouMean(meant)}`,
        about: { policy: [written] },
        fixes: () =>
          meant === undefined
            ? []
            : [{ id: "correct-policy-arn", title: `Write ${meant}`, patch: rewriteText(field, written, meant) }],
      };
    }
  },
});
