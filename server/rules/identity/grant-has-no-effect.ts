import { append, assign, codeOf, type Patch, referTo, template } from "../../fixes/write";
import { lostAttachmentsOf } from "../../model/identity/attachments";
import { type IdleGrant, idleGrantsOf } from "../../model/identity/idle-grants";
import { unmatchedResourcesOf } from "../../model/identity/unmatched-resources";
import { faultFrom } from "../mistakes";
import { defineRule } from "../rule";

const granting = (resource: string): string => `
  resource "aws_s3_bucket" "covers" {}

  resource "aws_iam_role" "catalogue" {
    assume_role_policy = var.trust_policy
  }

  resource "aws_iam_role_policy" "catalogue" {
    role = aws_iam_role.catalogue.name

    policy = jsonencode({
      Version = "2012-10-17"
      Statement = [{
        Effect   = "Allow"
        Action   = ["s3:GetObject"]
        Resource = [${resource}]
      }]
    })
  }

  resource "aws_eks_pod_identity_association" "catalogue" {
    cluster_name    = var.cluster_name
    namespace       = "books"
    service_account = "catalogue"
    role_arn        = aws_iam_role.catalogue.arn
  }
`;

export const grantHasNoEffect = defineRule({
  id: "grant-has-no-effect",
  severity: "warning",
  page: () => ({
    summary: "A grant to a pod's role names the wrong kind of resource, or is not attached so that it stays.",
    why: `S3 judges \`GetObject\` and \`PutObject\` by the object's ARN, \`BUCKET/*\`, and \`ListBucket\` by the bucket's. IAM stores the
      other pairing without complaint, and it allows nothing. Nor does a key's alias, a secret's ARN without its suffix, or a
      repository for \`ecr:GetAuthorizationToken\`. IAM refuses a resource that is not an ARN, and an attachment whose \`role\` is one.
      A role's \`managed_policy_arns\` and \`aws_iam_policy_attachment\` each detach what they do not list.`,
    exceptions:
      "Silent when another statement of the role may allow the action, and on the resources of a role that no service account has.",
    symptoms: [
      {
        example: "is not authorized to perform: s3:GetObject",
        pattern: /not authorized to perform: (?<action>[\w-]+:\w+)/,
        cause: "usual",
      },
      {
        example: "MalformedPolicyDocument: Resource covers must be in ARN format",
        pattern: /must be in ARN format|The specified value for roleName is invalid/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "Try the call with `aws iam simulate-principal-policy`. The bucket's own policy may deny it too.",
    examples: { bad: granting("aws_s3_bucket.covers.arn"), good: granting('"${aws_s3_bucket.covers.arn}/*"') },
    references: ["https://docs.aws.amazon.com/AmazonS3/latest/userguide/security_iam_service-with-iam.html"],
  }),
  fixes: {
    "correct-grant": {
      safety: "unsafe",
      description: "Adds the bucket or its objects, or refers to the right attribute. The grant then takes effect.",
    },
  },

  *check(stack) {
    yield* lostAttachmentsOf(stack).map((mistake) => faultFrom(mistake, "correct-grant"));
    for (const mistake of unmatchedResourcesOf(stack))
      yield { ...faultFrom(mistake, "correct-grant"), about: { action: [mistake.sign ?? ""] } };
    for (const grant of idleGrantsOf(stack)) {
      const { subject, role, field, action } = grant;
      yield {
        subject,
        // For a reference, mark the place where it is used, since its value was written elsewhere.
        at: field.reference ? field.keyPlace : field.place,
        message: messageOf(grant),
        related: [{ at: role.place, message: "The role." }],
        about: { action: action === undefined ? [] : [action] },
        fixes: () => [{ id: "correct-grant", title: TITLES[grant.kind], patch: correction(grant) }],
      };
    }
  },
});

const TITLES: Readonly<Record<IdleGrant["kind"], string>> = {
  "bucket for objects": "Add the bucket's objects",
  "objects for bucket": "Add the bucket itself",
  "not an ARN": "Refer to the ARN",
  "attached by ARN": "Refer to the role's name",
};

function messageOf({ kind, subject, role, field, action = "" }: IdleGrant): string {
  switch (kind) {
    case "bucket for objects":
      return `${role.label} has ${action} only on a bucket and not on its objects, BUCKET/*, so every such call is denied.`;
    case "objects for bucket":
      return `${role.label} has ${action} only on objects and not on their bucket, so every such call is denied.`;
    case "not an ARN":
      return `A policy of ${role.label} names ${field.reference?.target.address ?? ""} by something other than its ARN, so IAM refuses it.`;
    case "attached by ARN":
      return `${subject.label} is given the ARN of ${role.label} where IAM takes its name, so IAM refuses it.`;
  }
}

function correction({ kind, role, field, resources }: IdleGrant): Patch {
  const { module } = field.keyPlace;
  if (!module) return undefined;
  if (kind === "attached by ARN") {
    const name = role.declaration && role.attributes && referTo(role.declaration, role.attributes.name, module);
    return name && assign(field, name);
  }
  const [bucket] = field.sources;
  const referred = bucket && referTo(bucket, ["arn"], module);
  if (kind === "not an ARN") return referred && assign(field, referred);

  const arn = bucket ? (bucket.type === "aws_s3_bucket" ? referred : undefined) : field.string()?.replace(/\/.*/, "");
  if (arn === undefined || !resources) return undefined;
  const added = kind === "objects for bucket" ? arn : template(arn, "/*");
  const own = resources.isUnknown ? codeOf(resources, module) : undefined;
  return own === undefined ? append(resources, added) : assign(resources, [own, added]);
}
