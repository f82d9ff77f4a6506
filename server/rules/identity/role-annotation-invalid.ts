import { ROLE_ANNOTATION } from "../../facts/components";
import { assign, type Patch, referTo, renameKey } from "../../fixes/write";
import { type AnnotationMistake, annotationMistakesOf } from "../../model/identity/annotation-mistakes";
import { unannotatedReleasesOf } from "../../model/identity/release-accounts";
import { addonExample, roleExample } from "../examples";
import { faultFrom } from "../mistakes";
import { defineRule } from "../rule";

const passing = (output: string): string =>
  addonExample("aws-ebs-csi-driver", `service_account_role_arn = module.role.${output}`) +
  roleExample("attach_ebs_csi_policy", "kube-system:ebs-csi-controller-sa");

const CAUSES: Readonly<Record<AnnotationMistake["kind"], string>> = {
  key: `has an annotation that is a typo away from ${ROLE_ANNOTATION}`,
  name: "is given a role's name in place of its ARN",
  policy: "is given a policy's ARN in place of a role's",
  other: "is given the ARN of something other than a role",
  doubled: "is given an ARN that has a whole ARN in place of the role's name",
  "node role": "is given the nodes' role, which trusts only EC2",
  account: "is given an ARN in another account than that of its role's OpenID provider",
  "another role": "is given a role that the files do not make, while the one that is made for it goes unused",
  form: "is given something that is not of the form arn:aws:iam::ACCOUNT:role/NAME",
  path: "is given an ARN that lacks the path of its role, or has another",
  prefix: "is given an ARN that lacks the suffix which Terraform adds to the name of its role",
  spelling: "is given an ARN that is a typo away from that of its role",
  pod: `has ${ROLE_ANNOTATION} itself, where EKS reads it only on a service account`,
  label: `has ${ROLE_ANNOTATION} as a label and not as an annotation`,
  missing: `has no ${ROLE_ANNOTATION}, although a role is made for it`,
};

export const roleAnnotationInvalid = defineRule({
  id: "role-annotation-invalid",
  severity: "error",
  page: () => ({
    summary:
      "A service account's role annotation is misspelt, misplaced or missing, or holds something other than its role's ARN.",
    why: `Kubernetes takes any annotation. EKS reads only \`${ROLE_ANNOTATION}\`, and hands its text to STS as it is, which refuses
      anything but the exact ARN of a role, with its path and any generated suffix. On a pod or a workload the annotation does nothing,
      and a chart writes it only on an account that it creates.`,
    exceptions:
      "Silent on a name that is like that of no role in the files, and where a script or another folder may annotate the account.",
    symptoms: [
      {
        example: "Not authorized to perform sts:AssumeRoleWithWebIdentity",
        pattern:
          /Not authorized to perform:? sts:AssumeRoleWithWebIdentity|\/i-\w{1,20} is not authorized to perform|Unable to locate credentials/,
        cause: "possible",
      },
      {
        example: "ValidationError: Request ARN is invalid",
        pattern: /Request ARN is invalid/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "Read `AWS_ROLE_ARN` in the pod. It keeps the old value until the pod is restarted.",
    examples: { bad: passing("name"), good: passing("arn") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/associate-service-account-role.html"],
  }),
  fixes: {
    "correct-role-annotation": {
      safety: "unsafe",
      description: "Corrects the key, or refers to the role's ARN. The pods then really get the role.",
    },
  },

  *check(stack) {
    yield* unannotatedReleasesOf(stack).map((mistake) => faultFrom(mistake, "correct-role-annotation"));
    for (const slip of annotationMistakesOf(stack)) {
      const { kind, subject, field, role } = slip;
      yield {
        subject,
        at: kind === "missing" ? subject.place : field.keyPlace,
        severity: ["missing", "spelling", "another role"].includes(kind) ? "warning" : undefined,
        related: [role && { at: role.place, message: "The role." }],
        message: `${subject.label} ${CAUSES[kind]}, so its pods get no role.`,
        fixes: () => [{ id: "correct-role-annotation", title: "Give the account its role", patch: correction(slip) }],
      };
    }
  },
});

function correction({ kind, field, role }: AnnotationMistake): Patch {
  if (kind === "key") return renameKey(field, ROLE_ANNOTATION);
  const { module } = field.keyPlace;
  const arn = module && role?.declaration && role.attributes && referTo(role.declaration, role.attributes.arn, module);
  return arn && assign(field, arn);
}
