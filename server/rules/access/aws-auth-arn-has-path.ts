import { stripPath } from "../../fixes/access/role-paths";
import { awsAuthWritersOf } from "../../model/access/aws-auth";
import { pathedRolesOf } from "../../model/access/role-paths";
import { defineRule } from "../rule";

const mapping = (role: string): string => `
  #- aws-auth.yaml
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: aws-auth
    namespace: kube-system
  data:
    mapRoles: |
      - rolearn: arn:aws:iam::482917305561:role/${role}
        username: operator
        groups: [system:masters]
`;

export const awsAuthArnHasPath = defineRule({
  id: "aws-auth-arn-has-path",
  severity: "warning",
  page: () => ({
    summary: "A role in `aws-auth` is listed with its path, so it never matches.",
    why: `The cluster sees an assumed role without its path, and compares that with \`rolearn\` as text. Every role of IAM Identity
      Center has a path, \`aws-reserved/sso.amazonaws.com/\`.`,
    exceptions:
      "Silent when the role is also listed without its path, for users, and for access entries, where the path must stay.",
    symptoms: [
      {
        example: "You must be logged in to the server (Unauthorized)",
        pattern: /\bUnauthorized\b(?!Operation)|asked for the client to provide credentials/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "Compare `aws sts get-caller-identity` with the live ConfigMap, and read the cluster's authenticator log.",
    examples: { bad: mapping("teams/operator"), good: mapping("operator") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/auth-configmap.html"],
  }),
  fixes: {
    "strip-role-path": {
      safety: "unsafe",
      description: "Removes the path, whereupon the role gets the access that is listed.",
    },
  },
  *check(stack) {
    for (const writer of awsAuthWritersOf(stack)) {
      for (const role of pathedRolesOf(writer)) {
        const { arn, name } = role;
        yield {
          subject: writer,
          at: arn.place,
          message: `aws-auth never matches an ARN with a path, so the role ${name} will be refused as Unauthorized.`,
          fixes: () => [
            {
              id: "strip-role-path",
              title: "Remove the role's path",
              patch: stripPath(role),
            },
          ],
        };
      }
    }
  },
});
