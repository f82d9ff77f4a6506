import { remove } from "../../fixes/write";
import { accountLabel } from "../../model/identity/accounts";
import { overridesOf } from "../../model/identity/overrides";
import { defineRule } from "../rule";

const example = (variable: string): string => `
  #- catalogue.yaml
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: catalogue
    annotations:
      eks.amazonaws.com/role-arn: arn:aws:iam::402719365817:role/books-catalogue
  ---
  apiVersion: v1
  kind: Pod
  metadata:
    name: catalogue
  spec:
    serviceAccountName: catalogue
    containers:
      - name: catalogue
        image: public.ecr.aws/docker/library/nginx:1.29
        env:
          - name: ${variable}
            valueFrom: { secretKeyRef: { name: catalogue, key: id } }`;

const REASONS = {
  keys: "which the AWS SDKs prefer",
  token: "with the token for the Kubernetes API, which STS refuses",
  half: "and EKS then sets neither of the two variables that IRSA needs",
  proxy: "and NO_PROXY lacks 169.254.170.23, where the Pod Identity agent listens",
} as const;

export const roleOverridden = defineRule({
  id: "role-overridden",
  severity: "warning",
  page: () => ({
    summary: "A pod's environment keeps it from using the role of its service account.",
    why: `The AWS SDKs take access keys from the environment before they try IRSA or Pod Identity. The pod then calls AWS as the
      owner of the keys, and fails once they are revoked. EKS sets \`AWS_ROLE_ARN\` and \`AWS_WEB_IDENTITY_TOKEN_FILE\` only in a
      container that has neither, so one of them alone leaves IRSA incomplete. The token for the Kubernetes API has another audience than STS takes.`,
    exceptions: `Silent when the environment names an endpoint of its own, as for MinIO, and when another container of the pod has no
      such variable. Suppress it where a program uses the keys for one job and the role for another.`,
    symptoms: [
      {
        example: "InvalidIdentityToken: Incorrect token audience",
        pattern: /Incorrect token audience/,
        cause: "usual",
      },
      {
        example: "InvalidAccessKeyId: The AWS Access Key Id you provided does not exist in our records.",
        pattern:
          /InvalidAccessKeyId|InvalidClientTokenId|SignatureDoesNotMatch|:user\/\S{1,200} is not authorized to perform/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "Run `aws sts get-caller-identity` in the pod. Keys may also come from a Secret that is not in the files, or from the image.",
    examples: { bad: example("AWS_ACCESS_KEY_ID"), good: example("SHOP_ID") },
    references: [
      "https://github.com/aws/amazon-eks-pod-identity-webhook/blob/master/pkg/handler/handler.go",
      "https://docs.aws.amazon.com/sdkref/latest/guide/standardized-credentials.html",
    ],
  }),
  fixes: {
    "remove-variable": { safety: "unsafe", description: "Removes a lone variable of IRSA, so that EKS sets both." },
  },

  *check(stack) {
    for (const { subject, binding, kind, variable, field } of overridesOf(stack)) {
      yield {
        subject,
        at: field.name === variable && kind !== "token" ? field.keyPlace : field.place,
        message: `${subject.label} gets ${variable}, ${REASONS[kind]}, so the role of ${accountLabel(binding)} is not used.`,
        related: [{ at: binding.place, message: "The role is given here." }],
        fixes() {
          const written = field.name === variable ? field : field.parent;
          return kind === "half" && written
            ? [{ id: "remove-variable", title: `Remove ${variable}`, patch: remove(written) }]
            : [];
        },
      };
    }
  },
});
