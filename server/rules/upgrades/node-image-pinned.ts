import { imageChoicesOf } from "../../model/clusters/image-choices";
import { nodeGroupExample } from "../examples";
import { defineRule } from "../rule";

export const nodeImagePinned = defineRule({
  id: "node-image-pinned",
  severity: "hint",
  page: () => ({
    summary: "Nodes boot an AMI that is named by its id, and so do not follow the cluster's version.",
    why: `An image holds the kubelet of one version of Kubernetes. When the cluster moves on, nodes that name it by its id stay
      behind without a word. \`plan-upgrade\` lists them for each hop.`,
    exceptions: "Silent for an image that is looked up. Turn it off if your own pipeline writes the id.",
    symptoms: [],
    examples: {
      bad: nodeGroupExample(
        'ami_id                     = "ami-0c5a2f7e1b9d34a86"\n        enable_bootstrap_user_data = true',
      ),
      good: nodeGroupExample('ami_type = "AL2023_x86_64_STANDARD"'),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/launch-templates.html"],
  }),
  fixes: {},
  check: (stack) =>
    imageChoicesOf(stack)
      .filter(({ kind }) => kind === "id")
      .map(({ subject, field, text }) => ({
        subject,
        at: field.place,
        message: `${subject.label} boots ${text}, and keeps that image's version of Kubernetes when the cluster is upgraded.`,
      })),
});
