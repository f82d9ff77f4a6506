import { remove } from "../../fixes/write";
import { brokenChainsOf, refusedTokensOf } from "../../model/identity/chains";
import { defineRule } from "../rule";
import { secretExample } from "../storage/examples";
import { ALLOW_CALL, faultOfCall } from "./denied-calls";

const trusting = secretExample().replace(
  "assume_role_policy = var.trust_policy",
  `assume_role_policy = data.aws_iam_policy_document.reader.json
  }

  data "aws_iam_policy_document" "reader" {
    statement {
      actions = ["sts:AssumeRoleWithWebIdentity"]

      principals {
        type        = "Federated"
        identifiers = [var.provider_arn]
      }
    }`,
);

export const assumeRoleDenied = defineRule({
  id: "assume-role-denied",
  severity: "warning",
  page: () => ({
    summary: "A secret store, an issuer or an association has its role assume another, which it may not.",
    why: `\`role\` in a store or a Route 53 solver is a second role, which the first one assumes. It is not where the service account's
      own role goes, and a role may not assume itself unless its trust policy says so. The second role must trust the first or its
      account, and in the latter case the first needs \`sts:AssumeRole\` on it. A \`target_role_arn\` needs \`sts:TagSession\` too.`,
    exceptions: "Silent when either role, or the trust policy, is not in the files.",
    symptoms: [
      {
        example:
          "is not authorized to perform: sts:AssumeRole on resource: arn:aws:iam::402719365817:role/books-reader",
        pattern: /not authorized to perform: sts:(?:AssumeRole|TagSession)\b/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "The error names both roles. Read the second one's trust policy with `aws iam get-role`, in its own account.",
    examples: {
      bad: trusting.replace(
        "region: eu-west-1",
        "region: eu-west-1\n        role: arn:aws:iam::402719365817:role/books-reader",
      ),
      good: trusting,
    },
    references: ["https://docs.aws.amazon.com/IAM/latest/UserGuide/id_roles_manage-assume.html"],
  }),
  fixes: {
    ...ALLOW_CALL,
    "drop-second-role": {
      safety: "unsafe",
      description: "Removes the setting where it names the role that is in use already.",
    },
  },

  *check(stack) {
    const { untrusted, denied } = brokenChainsOf(stack);
    yield* denied.map((call) => faultOfCall(stack, call));
    for (const { subject, field, role } of refusedTokensOf(stack)) {
      const message = `${subject.label} trades a service account's token for ${role.label}, which trusts no OpenID provider. With Pod Identity, leave role and auth out.`;
      yield { subject, at: field.keyPlace, message };
    }
    for (const { subject, field, from, to, action } of untrusted) {
      yield {
        subject,
        at: field.reference ? field.keyPlace : field.place,
        message:
          from === to
            ? `${subject.label} has ${from.label} assume itself, which its trust policy does not allow. It has that role already.`
            : `${subject.label} has ${from.label} assume ${to.label}, whose trust policy does not let it call ${action}.`,
        related: [{ at: to.place, message: "The role that is to be assumed." }],
        fixes: () =>
          from === to ? [{ id: "drop-second-role", title: `Remove ${field.name ?? ""}`, patch: remove(field) }] : [],
      };
    }
  },
});
