import { listOf } from "../../common/wording";
import { callerWith } from "../../model/identity/calls";
import { type DeniedPodCall, deniedPodCallsOf } from "../../model/identity/pod-rights";
import { deniedReleaseCallsOf } from "../../model/identity/release-rights";
import type { Stack } from "../../model/stack";
import { defineRule, type Fault } from "../rule";
import { ALLOW_CALL, faultOfCall } from "./denied-calls";

const example = (action: string): string => `
  #- main.tf
  resource "aws_iam_role" "export" {
    assume_role_policy = var.trust_policy
  }

  resource "aws_iam_role_policy" "export" {
    role = aws_iam_role.export.name

    policy = jsonencode({
      Version = "2012-10-17"
      Statement = [{
        Effect   = "Allow"
        Action   = ["${action}"]
        Resource = ["arn:aws:s3:::books-exports/*"]
      }]
    })
  }

  resource "aws_eks_pod_identity_association" "export" {
    cluster_name    = var.cluster_name
    namespace       = "default"
    service_account = "default"
    role_arn        = aws_iam_role.export.arn
  }

  resource "kubernetes_pod_v1" "export" {
    metadata {
      name      = "export"
      namespace = "default"
    }

    spec {
      container {
        name  = "export"
        image = "public.ecr.aws/aws-cli/aws-cli:2.31.0"
        args  = ["s3", "cp", "/data/books.csv", "s3://books-exports/"]
      }
    }

    depends_on = [aws_eks_pod_identity_association.export]
  }

  provider "kubernetes" {
    host = var.host
  }
`;

export const workloadNoPermissions = defineRule({
  id: "workload-no-permissions",
  severity: "warning",
  page: () => ({
    summary: "A workload calls AWS with no credentials, or with a role that does not allow the call.",
    why: `A container shows what it needs by the \`aws\` commands that it runs, and by the buckets, queues, topics, tables and secrets
      that its environment, or its chart's values, name. It calls as the role of its service account. With none it has the node's role, if it can reach
      instance metadata: a hop limit of 1, Auto Mode and Fargate lend it nothing, and Fargate's pod execution role is not for containers.`,
    exceptions: `Silent when the container may have keys, a profile or an endpoint of its own, when a policy is not known, and on a command
      whose failure the script allows for. A resource in the environment is reported only when the role may do nothing usual with it.
      Suppress it where the program is given the name and never calls AWS.`,
    symptoms: [
      {
        example: "is not authorized to perform: s3:PutObject",
        pattern: /not authorized to perform: (?<action>[\w-]+:\w+)/,
        cause: "usual",
      },
      {
        example: "Unable to locate credentials",
        pattern:
          /Unable to locate credentials|NoCredentialProviders|no EC2 IMDS role found|Unable to load (?:AWS )?credentials|\(AccessDenied\w*\) when calling the (?!AssumeRole)/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "Run `aws sts get-caller-identity` in the pod. A bucket's, a queue's or a key's own policy may deny the call too.",
    examples: { bad: example("s3:GetObject"), good: example("s3:PutObject") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/service-accounts.html"],
  }),
  fixes: ALLOW_CALL,
  check: (stack) => [...deniedPodCallsOf(stack), ...deniedReleaseCallsOf(stack)].map((call) => faultOf(stack, call)),
});

function faultOf(stack: Stack, call: DeniedPodCall): Fault<"allow-call"> {
  const { subject, role, isBorrowed, action, alternatives, target, at } = call;
  const actions = [action, ...(alternatives ?? [])];
  if (role && !isBorrowed && !alternatives)
    return faultOfCall(stack, {
      ...call,
      role,
      subject,
      caller: callerWith(stack, subject.cluster, role),
      effect: "its command fails",
    });

  const use = alternatives ? `is given ${target ?? ""}` : `needs ${action}`;
  const lack = alternatives ? `may not call ${listOf(actions.slice(0, 3), "or")} on it` : "may not call that";
  const cause = !role
    ? "gets no AWS credentials: its service account has no role, and it cannot reach a node's"
    : isBorrowed
      ? `its service account has no role, so it calls as ${role.label}, which ${lack}`
      : `${role.label} ${lack}`;
  return {
    subject,
    at: at.reference ? at.keyPlace : at.place,
    message: `${subject.label} ${use}, and ${cause}.`,
    related: [role && { at: role.place, message: "The role that makes the call." }],
    about: { action: actions },
  };
}
