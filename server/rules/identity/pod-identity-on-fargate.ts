import { clustersOf } from "../../model/clusters/clusters";
import { accountLabel } from "../../model/identity/accounts";
import { associationsInUse } from "../../model/identity/pod-identity";
import { fargateSelectorOf } from "../../model/installs/hosts";
import { addonExample, ASSOCIATION_EXAMPLE, FARGATE_TRAFFIC_EXAMPLE } from "../examples";
import { defineRule } from "../rule";

const withFargate = (namespace: string): string =>
  addonExample(
    "eks-pod-identity-agent",
    "before_compute = true",
    `\n\n    fargate_profiles = {\n      main = {\n        selectors = [{ namespace = "${namespace}" }]\n      }\n    }`,
  ) +
  FARGATE_TRAFFIC_EXAMPLE +
  ASSOCIATION_EXAMPLE;

export const podIdentityOnFargate = defineRule({
  id: "pod-identity-on-fargate",
  severity: "error",
  page: () => ({
    summary: "A Pod Identity association is for pods that run on Fargate, where it does not work.",
    why: `The agent that serves Pod Identity is a DaemonSet, and Fargate runs none. Bind the role by IRSA, or run the pods on a node
      group. Karpenter on Fargate meets this after an upgrade to v21 of the eks module, whose submodule no longer sets up IRSA:
      give it the trust through \`iam_role_source_assume_policy_documents\`.`,
    exceptions:
      "Silent when the selector has labels, which the pods may not carry, and when the account has an IRSA role too.",
    symptoms: [
      {
        example: 'Get "http://169.254.170.23/v1/credentials": dial tcp 169.254.170.23:80: i/o timeout',
        pattern: /169\.254\.170\.23.{0,200}(?:timeout|timed out|refused|deadline exceeded)/i,
        cause: "possible",
      },
      { example: "no EC2 IMDS role found", pattern: /NoCredentialProviders|no EC2 IMDS role found/, cause: "possible" },
    ],
    outsideTheFiles: "`kubectl get pod -o wide` shows whether the pod's node is a Fargate one.",
    examples: { bad: withFargate("books"), good: withFargate("batch") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/pod-identities.html"],
  }),
  fixes: {},
  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      for (const association of associationsInUse(cluster)) {
        const selector = fargateSelectorOf(cluster, association.namespace);
        if (!selector) continue;
        yield {
          subject: association,
          at: association.place,
          message: `The pods of ${accountLabel(association)} run on Fargate, where Pod Identity does not work, so they get no credentials from ${association.label}.`,
          related: [{ at: selector.place, message: "This sends the whole namespace to Fargate." }],
        };
      }
    }
  },
});
