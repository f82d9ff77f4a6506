import { addonRefusals, CLUSTER_REFUSALS, FARGATE_REFUSALS, NODE_GROUP_REFUSALS } from "../../facts/pitfalls/eks-api";
import { INSTANCE_REFUSALS } from "../../facts/pitfalls/instances";
import { refusedValuesOf } from "../../model/pitfalls/refusals";
import { nodeGroupExample } from "../examples";
import { faultOf, symptomsOf } from "../pitfalls";
import { defineRule } from "../rule";

const tainted = (effect: string): string =>
  nodeGroupExample(`taints = { system = { key = "CriticalAddonsOnly", effect = "${effect}" } }`);

export const eksValueInvalid = defineRule({
  id: "eks-value-invalid",
  severity: "error",
  page: () => ({
    summary: "A cluster, a node group, a Fargate profile or an add-on has a value that EKS refuses.",
    why: `Most of these pass \`terraform validate\`, and many fail only once the cluster is half made: a taint's effect in
      Kubernetes' spelling, a label that a kubelet may not set, an instance type that does not exist, a setting that belongs
      in the launch template, a private range for the public endpoint, a disk that is smaller than the image,
      a public subnet or the wrong role for Fargate, a misspelt add-on.`,
    exceptions: `Silent on what is unknown. Image types, instance types and add-ons are judged by their form or as typos of a
      known name, so a new one passes.`,
    symptoms: symptomsOf([
      ...CLUSTER_REFUSALS,
      ...INSTANCE_REFUSALS,
      ...NODE_GROUP_REFUSALS,
      ...FARGATE_REFUSALS,
      ...addonRefusals([]),
    ]),
    outsideTheFiles:
      "Read the refused value in `terraform plan`. An instance type may also be missing from just your region.",
    examples: { bad: tainted("NoSchedule"), good: tainted("NO_SCHEDULE") },
    references: [
      "https://docs.aws.amazon.com/eks/latest/APIReference/API_CreateNodegroup.html",
      "https://docs.aws.amazon.com/eks/latest/userguide/launch-templates.html",
    ],
  }),
  fixes: {
    "correct-value": {
      safety: "unsafe",
      description: "Corrects or removes the value. On something that exists already, that may replace it.",
    },
  },

  check: (stack) => refusedValuesOf(stack).map((match) => faultOf(match, "correct-value")),
});
