import * as REFUSALS from "../../facts/pitfalls/eksctl";
import { appliedConfigsOf } from "../../model/eksctl/parts";
import { refusalsOf } from "../../model/eksctl/refusals";
import { mistypedValuesOf } from "../../model/eksctl/shapes";
import { faultOf, symptomsOf } from "../pitfalls";
import { defineRule } from "../rule";
import { CORRECT_FIELD, faultOfMismatch } from "../shapes";

const privateCluster = (more: string): string => `
  #- cluster.yaml
  apiVersion: eksctl.io/v1alpha5
  kind: ClusterConfig
  metadata:
    name: books
    region: eu-north-1
    version: "1.35"
  privateCluster:
    enabled: true
  managedNodeGroups:
    - name: main${more}
`;

export const eksctlConfigInvalid = defineRule({
  id: "eksctl-config-invalid",
  severity: "error",
  page: () => ({
    summary:
      "eksctl will refuse a `ClusterConfig`, for a value's type or for settings that exclude or need one another.",
    why: `eksctl stops at the first fault, and some show only when CloudFormation rolls a stack back: a version or a label
      that YAML reads as a number, service accounts without \`withOIDC\`, zones beside subnets, a group that is not private
      in a cluster that is, settings that belong in the group's launch template.`,
    exceptions: `Silent on placeholders. What only \`create cluster\` demands is asked only of a document that describes a
      whole cluster. The rules are those of the newest eksctl in the tables.`,
    symptoms: [
      ...symptomsOf(Object.values(REFUSALS).flat()),
      {
        example:
          "json: cannot unmarshal array into Go struct field ClusterConfig.metadata of type v1alpha5.ClusterMeta",
        pattern:
          /cannot unmarshal \w+ into Go struct field (?:ClusterConfig|ClusterMeta|\w*NodeGroup\w*)[\w.]*\.(?<field>\w+) of type/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "`eksctl create cluster --dry-run -f FILE` validates the file as your release does.",
    examples: { bad: privateCluster(""), good: privateCluster("\n      privateNetworking: true") },
    references: ["https://github.com/eksctl-io/eksctl/blob/main/pkg/apis/eksctl.io/v1alpha5/validation.go"],
  }),
  fixes: CORRECT_FIELD,

  check: (stack) =>
    appliedConfigsOf(stack).flatMap(({ config, subject }) => [
      ...mistypedValuesOf(config).map((each) => faultOfMismatch(subject, each, `eksctl will refuse ${subject.label}`)),
      ...refusalsOf(stack, config).map((match) => faultOf(match, "correct-field")),
    ]),
});
