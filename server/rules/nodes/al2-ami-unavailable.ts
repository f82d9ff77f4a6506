import { useAl2023InClass } from "../../fixes/clusters/image-choices";
import { setAl2023Type } from "../../fixes/clusters/images";
import { imageChoicesOf, namesMissingAl2 } from "../../model/clusters/image-choices";
import {
  al2023TypeFor,
  asksForMissingImage,
  imageNameFor,
  imageTypeOf,
  readsImageType,
  userDataLostOn,
} from "../../model/clusters/images";
import { allNodeGroupsOf, type NodeGroup } from "../../model/clusters/node-groups";
import { versionOfNodes } from "../../model/clusters/versions";
import { releaseNameOf } from "../../model/terraform/published";
import { nodeGroupExample } from "../examples";
import { defineRule } from "../rule";

export const al2AmiUnavailable = defineRule({
  id: "al2-ami-unavailable",
  severity: "error",
  page: () => ({
    summary:
      "A node group or a Karpenter node class asks for Amazon Linux 2 on a Kubernetes version that has no such image.",
    why: `The last Amazon Linux 2 images are for Kubernetes 1.32. Self-managed groups of the EKS module look one up by default
      before v21, and whatever their settings before 20.9. Until 21.17.1 the look-up is made beside an \`ami_id\` too.`,
    exceptions:
      "Silent for a group that is held at 1.32 by a version of its own, and for a managed one with its own `ami_id`. Only an info where the cluster names no version, as one that already runs may be old enough.",
    symptoms: [
      {
        example: "AMI Type AL2_x86_64 is only supported for kubernetes versions 1.32 or earlier",
        pattern: /AMI Type AL2_\w+ is only supported/i,
        cause: "sole",
      },
      {
        example:
          "reading SSM Parameter (/aws/service/eks/optimized-ami/1.33/amazon-linux-2/recommended/image_id): couldn't find resource",
        pattern: /SSM Parameter.{0,80}amazon-linux-2(-arm64|-gpu)?\//,
        cause: "sole",
      },
      {
        example:
          "Your query returned no results. Please change your search criteria and try again. with module.eks.data.aws_ami.eks_default[0]",
        pattern: /Your query returned no results.{0,300}data\.aws_ami\.eks_(?:default|worker)\b/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "Check the `ami_type` of the node group that the error names, which a variable from outside may set.",
    examples: {
      bad: nodeGroupExample('ami_type = "AL2_x86_64"'),
      good: nodeGroupExample('ami_type = "AL2023_x86_64_STANDARD"'),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/eks-ami-deprecation-faqs.html"],
  }),
  fixes: {
    "use-al2023": {
      safety: "unsafe",
      description:
        "Writes the matching AL2023 type, which replaces the nodes. For an aws provider before 5.40, which rejects the type, it writes `null`, so that a new group gets AL2023 by default. It is not offered where bootstrap scripts would be lost.",
    },
  },
  *check(stack) {
    for (const nodes of allNodeGroupsOf(stack).filter((each) => asksForMissingImage(each))) {
      const written = nodes.setting("ami_type");
      const successor = successorOf(nodes);
      const needsIt = (other: NodeGroup): boolean => asksForMissingImage(other) && successorOf(other) === successor;
      const version = versionOfNodes(nodes);
      yield {
        subject: nodes,
        at: written.place,
        severity: version ? "error" : "info",
        message: describe(nodes, version ? `Kubernetes ${version}` : "the version that EKS gives a new cluster"),
        related: [{ at: nodes.place, message: "The node group that asks for it." }],
        fixes: () =>
          successor
            ? [
                {
                  id: "use-al2023",
                  title: `Use ${imageNameFor(nodes, successor)}`,
                  patch: setAl2023Type(nodes, successor, needsIt),
                },
              ]
            : [],
      };
    }
    for (const choice of imageChoicesOf(stack).filter(namesMissingAl2)) {
      const { subject, field, builtFor, wantedFor } = choice;
      yield {
        subject,
        at: field.place,
        message: `Amazon Linux 2 has no image for Kubernetes ${builtFor ?? wantedFor ?? ""}, so ${subject.label} gets no new node.`,
        fixes: () => [{ id: "use-al2023", title: "Use the latest AL2023", patch: useAl2023InClass(choice) }],
      };
    }
  },
});

function describe(nodes: NodeGroup, version: string): string {
  const type = imageTypeOf(nodes);
  if (type !== undefined) {
    const isWritten = nodes.setting("ami_type").value?.origin !== undefined && !nodes.setting("ami_type").isAbsent;
    const asked = isWritten ? imageNameFor(nodes, type) : `${type}, the default image type,`;
    return `${asked} has no image for ${version}, so the nodes of ${nodes.label} cannot be created.`;
  }
  const advice = readsImageType(nodes)
    ? "set ami_type to the kind of image that it runs"
    : "20.9 and later can look up others";
  return `The plan will fail, because release ${releaseNameOf(nodes)} of the EKS module looks up an Amazon Linux 2 image for ${nodes.label}, and ${version} has none: ${advice}.`;
}

function successorOf(nodes: NodeGroup): string | undefined {
  const successor = al2023TypeFor(nodes);
  return successor && userDataLostOn(nodes, successor).length === 0 ? successor : undefined;
}
