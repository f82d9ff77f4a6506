import { setChartValue } from "../../fixes/installs/values";
import { assign } from "../../fixes/write";
import { unusedRolesOf } from "../../model/identity/workloads";
import { Install } from "../../model/installs/install";
import { defineRule } from "../rule";

const running = (account: string): string => `
  #- catalogue.yaml
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: catalogue
    namespace: default
    annotations:
      eks.amazonaws.com/role-arn: arn:aws:iam::402719365817:role/books-catalogue
  ---
  apiVersion: v1
  kind: Pod
  metadata:
    name: catalogue
    namespace: default
  spec:${account}
    containers:
      - name: catalogue
        image: public.ecr.aws/docker/library/nginx:1.29
`;

export const workloadIgnoresRole = defineRule({
  id: "workload-ignores-role",
  severity: "warning",
  page: () => ({
    summary: "A workload names no service account, although one that is evidently for it has a role.",
    why: `A pod with no \`serviceAccountName\` runs as \`default\`, whatever accounts lie beside it. It gets no role, and calls AWS as the
      node or with no credentials.`,
    exceptions:
      "Silent when anything in the files runs as that account, when the two differ in namespace, and when they differ in name and the environment names nothing of AWS's.",
    symptoms: [
      {
        example: "assumed-role/main-eks-node-group/i-0a1b2c3d is not authorized to perform: s3:GetObject",
        pattern: /\/i-\w{1,20} is not authorized to perform|Unable to locate credentials/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "Look for `AWS_ROLE_ARN` or `AWS_CONTAINER_CREDENTIALS_FULL_URI` in the pod, and check that its SDK is recent.",
    examples: { bad: running(""), good: running("\n    serviceAccountName: catalogue") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/pod-configuration.html"],
  }),
  fixes: {
    "use-service-account": {
      safety: "unsafe",
      description: "Names the account. The pods are replaced, and get the role.",
    },
  },

  *check(stack) {
    for (const { workload, binding, account, slot } of unusedRolesOf(stack)) {
      yield {
        subject: workload,
        at: workload.place,
        message: `${workload.label} names no service account, so its pods run as "default" and do not get the role of "${account}".`,
        related: [{ at: binding.place, message: "Nothing uses this role." }],
        fixes: () => [
          {
            id: "use-service-account",
            title: `Run as ${account}`,
            patch:
              workload instanceof Install
                ? setChartValue(workload, ["serviceAccount", "name"], account)
                : assign(slot, account),
          },
        ],
      };
    }
  },
});
