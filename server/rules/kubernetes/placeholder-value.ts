import { placeholdersOf } from "../../model/kubernetes/placeholders";
import { defineRule } from "../rule";

const example = (account: string): string => `
    #- account.yaml
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: reports
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::${account}:role/reports`;

export const placeholderValue = defineRule({
  id: "placeholder-value",
  severity: "error",
  summary: "An account, a role or a hosted zone is still a tutorial's placeholder.",
  why: `Kubernetes takes any text as a role's ARN, and IAM takes any zone in a policy, so the apply often passes and the pod is
denied later. It is an error when the text cannot be an id, as with \`<ACCOUNT_ID>\`, and a warning for a sample that has the
form of one, such as \`111122223333\`.`,
  exceptions: `Only values that take effect count: not comments, descriptions, overridden defaults, example files, tests or objects that were printed from a cluster. Silent on
\`\${…}\` and \`{{ … }}\`, and where Kustomize, \`replace()\` or \`sed\` in a script nearby fills the gap. Suppress it if another
tool does.`,
  symptoms: [
    {
      example: "WebIdentityErr: failed to retrieve credentials caused by: ValidationError: Request ARN is invalid",
      pattern: /Request ARN is invalid/,
      cause: "usual",
    },
    {
      example: "AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity",
      pattern: /Not authorized to perform (?<action>sts:AssumeRoleWithWebIdentity)/,
      cause: "possible",
    },
    {
      example: "AccessDenied: User: external-dns is not authorized to perform: route53:ChangeResourceRecordSets",
      pattern: /not authorized to perform: (?<action>route53:ChangeResourceRecordSets)/,
      cause: "possible",
    },
  ],
  outsideTheFiles: `\`kubectl describe serviceaccount\` shows the ARN that reached the cluster, which a script may have failed to fill in.
Compare its account with \`aws sts get-caller-identity\`.`,
  examples: { bad: example("<ACCOUNT_ID>"), good: example("406183527914") },
  fixes: {},
  references: ["https://docs.aws.amazon.com/IAM/latest/UserGuide/reference_identifiers.html"],
  check: (deployment) =>
    placeholdersOf(deployment).map(({ subject, at, within, of, text, isWellFormed }) => ({
      subject,
      at,
      severity: isWellFormed ? "warning" : "error",
      message: `${text} is ${isWellFormed ? "a sample from documentation" : "a placeholder"}, so ${subject.label} names ${of === "account" ? "an" : "a"} ${of} that ${isWellFormed ? "is not yours" : "cannot exist"}.`,
      related:
        within.file === at.file && within.start <= at.start && at.end <= within.end
          ? []
          : [{ at: within, message: "It is used here." }],
      about: { action: [of === "hosted zone" ? "route53:ChangeResourceRecordSets" : "sts:AssumeRoleWithWebIdentity"] },
    })),
});
