import { loginsWithoutRoleOf } from "../../model/gitops/flux/logins";
import { eksExample } from "../examples";
import { defineRule } from "../rule";

const example = (login: string): string => `
  #- main.tf${eksExample(21, "\n    compute_config = { enabled = true }")}

  #- images.yaml
  apiVersion: image.toolkit.fluxcd.io/v1
  kind: ImageRepository
  metadata:
    name: web
  spec:
    image: 482910375561.dkr.ecr.eu-west-1.amazonaws.com/web
    interval: 5m
    ${login}`;

export const fluxSourceNoRole = defineRule({
  id: "flux-source-no-role",
  severity: "warning",
  page: () => ({
    summary: "A Flux source logs in to AWS, and its controller has no IAM role.",
    why: `With \`provider: aws\` the controller uses its own credentials. Nodes with a hop limit of 1, Auto Mode and Fargate lend it none, so it
  needs IRSA or Pod Identity on its service account in \`flux-system\`.`,
    exceptions:
      "Silent when pods may reach the nodes' role, when the source names a Secret or an account, and when anything may give the controller a role.",
    symptoms: [
      {
        example:
          "operation error ECR: GetAuthorizationToken, get identity: get credentials: failed to refresh cached credentials, no EC2 IMDS role found",
        pattern: /ECR: GetAuthorizationToken.{0,160}no EC2 IMDS role found/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "Restart the controller after it gets its role.",
    examples: { bad: example("provider: aws"), good: example("secretRef: { name: ecr }") },
    references: ["https://fluxcd.io/flux/integrations/aws/"],
  }),
  fixes: {},
  check: (stack) =>
    loginsWithoutRoleOf(stack).map(({ source, controller }) => ({
      subject: source,
      at: source.at(["spec", "provider"]).place,
      message: `${source.label} cannot log in to AWS, because flux-system:${controller} has no IAM role and its pods cannot borrow one from a node.`,
    })),
});
