import { pathFromRepository } from "../../model/gitops/paths";
import { overriderOf } from "../../model/kubernetes/file-commands";
import { placeholdersOf } from "../../model/kubernetes/placeholders";
import { unrenderedIn } from "../../model/kubernetes/unrendered";
import type { Stack } from "../../model/stack";
import { textOf } from "../../syntax/source";
import { defineRule, type Fault } from "../rule";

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
  scope: "both",
  severity: "error",
  page: () => ({
    summary:
      "An account, a role or a hosted zone is still a tutorial's placeholder, or a `${name}` is never filled in.",
    why: `Kubernetes takes any text as a role's ARN, and IAM takes any zone in a policy, so the apply often passes and the pod is
  denied later. It is an error when the text cannot be an id, as with \`<ACCOUNT_ID>\`, and a warning for a sample that has the
  form of one, such as \`111122223333\`. It is a warning too when values, a manifest or a policy with a \`\${name}\` in it are read with
  \`file()\`, which fills in nothing: use \`templatefile()\`.`,
    exceptions: `Only values that take effect count: not comments, descriptions, overridden defaults, example files, tests or objects that were printed from a cluster. Silent on
  another cloud's accounts, on \`{{ … }}\`, and on a \`\${…}\` that something may still expand: in a file that Terraform does not read, a
  script, a program's own configuration or an IAM policy variable. Silent too where Kustomize, \`replace()\` or \`sed\` in a script or a guide fills the gap, and
  an info where a command such as \`helm --set\` or \`kubectl set image\` may replace the value. Suppress it if another tool does.`,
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
      {
        example: "InvalidParameterException: The specified principalArn is invalid: invalid principal",
        pattern: /The specified principalArn is invalid/,
        cause: "possible",
      },
    ],
    outsideTheFiles: `\`kubectl describe serviceaccount\` shows the ARN that reached the cluster, which a script may have failed to fill in.
  Compare its account with \`aws sts get-caller-identity\`.`,
    examples: { bad: example("<ACCOUNT_ID>"), good: example("406183527914") },
    references: ["https://docs.aws.amazon.com/IAM/latest/UserGuide/reference_identifiers.html"],
  }),
  fixes: {},
  check: (stack) => [...standIns(stack), ...unrendered(stack)],
});

function standIns(stack: Stack): Fault<never>[] {
  return placeholdersOf(stack).map(({ subject, at, within, key, of, text, isWellFormed }) => {
    const { path } = at.file;
    const command = subject.declaration ? undefined : overriderOf(stack, path, key);
    const doubt = command
      ? ` A command in ${pathFromRepository(stack.root.files, path, command.path)} may replace it.`
      : "";
    return {
      subject,
      at,
      severity: command ? "info" : isWellFormed ? "warning" : "error",
      message: `${text} is ${isWellFormed ? "a sample from documentation" : "a placeholder"}, so ${subject.label} names ${of === "account" ? "an" : "a"} ${of} that ${isWellFormed ? "is not yours" : "cannot exist"}.${doubt}`,
      causes: [`${path} ${text}`],
      related:
        within.file === at.file && within.start <= at.start && at.end <= within.end
          ? []
          : [{ at: within, message: "It is used here." }],
      about: { action: [of === "hosted zone" ? "route53:ChangeResourceRecordSets" : "sts:AssumeRoleWithWebIdentity"] },
    };
  });
}

function unrendered(stack: Stack): Fault<never>[] {
  return unrenderedIn(stack).map(({ subject, at, read }) => ({
    subject,
    at,
    severity: "warning",
    message: `${subject.label} gets the text ${textOf(at)} as it stands, because file() fills in nothing. Use templatefile().`,
    related: [{ at: read, message: "The file is read here." }],
    about: { action: /role|arn|account/i.test(textOf(at)) ? ["sts:AssumeRoleWithWebIdentity"] : [] },
  }));
}
