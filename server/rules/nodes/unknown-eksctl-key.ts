import { appliedConfigsOf } from "../../model/eksctl/parts";
import { unknownKeysOf } from "../../model/eksctl/shapes";
import { defineRule } from "../rule";
import { CORRECT_FIELD, faultOfMismatch } from "../shapes";

const sized = (key: string): string => `
  #- cluster.yaml
  apiVersion: eksctl.io/v1alpha5
  kind: ClusterConfig
  metadata:
    name: books
    region: eu-north-1
    version: "1.35"
  managedNodeGroups:
    - name: main
      ${key}: 3
`;

export const unknownEksctlKey = defineRule({
  id: "unknown-eksctl-key",
  severity: "warning",
  page: () => ({
    summary: "A `ClusterConfig` has a key that eksctl does not read.",
    why: "eksctl refuses a key that it does not know. One that differs only in letter case passes that check, and is then dropped.",
    exceptions: "Only an info for a key that is no typo for a known one, as another release of eksctl may have it.",
    symptoms: [
      {
        example: 'error unmarshaling JSON: while decoding JSON: json: unknown field "desiredSize"',
        pattern: /while decoding JSON: json: unknown field \\?"(?<field>\w+)/,
        cause: "usual",
      },
      { example: "Subnet Id is required (Service: AmazonEKS", pattern: /Subnet Id is required/, cause: "possible" },
    ],
    outsideTheFiles: "`eksctl utils schema` prints the keys of your release.",
    examples: { bad: sized("desiredcapacity"), good: sized("desiredCapacity") },
    references: ["https://schema.eksctl.io/"],
  }),
  fixes: CORRECT_FIELD,

  check: (stack) =>
    appliedConfigsOf(stack).flatMap(({ config, subject }) =>
      unknownKeysOf(config).map((key) =>
        faultOfMismatch(subject, key, `${subject.label} is refused or loses a setting`),
      ),
    ),
});
