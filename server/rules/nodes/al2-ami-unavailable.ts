import { al2023For, FIRST_VERSION_WITHOUT_AL2 } from "../../facts/machine-images";
import { atLeast } from "../../facts/version";
import { imageTypeOf, instanceTypesOf, userDataLostOn } from "../../model/clusters/images";
import { allNodeGroupsOf, type NodeGroup } from "../../model/clusters/node-groups";
import { slotFor } from "../../model/clusters/node-settings";
import { versionOfNodes } from "../../model/clusters/versions";
import { correct } from "../../model/write";
import { nodeGroupExample } from "../examples";
import { defineRule } from "../rule";

export const al2AmiUnavailable = defineRule({
  id: "al2-ami-unavailable",
  severity: "error",
  summary: "A node group asks for Amazon Linux 2 on a Kubernetes version that has no such image.",
  why: "The last Amazon Linux 2 images are for Kubernetes 1.32. Self-managed groups of the EKS module's v20 ask for one by default.",
  exceptions: "Silent for a group that is held at 1.32 by a version of its own, and for one with its own `ami_id`.",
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
  ],
  outsideTheFiles:
    "Check the `ami_type` of the node group that the error names, which a variable from outside may set.",
  examples: {
    bad: nodeGroupExample('ami_type = "AL2_x86_64"'),
    good: nodeGroupExample('ami_type = "AL2023_x86_64_STANDARD"'),
  },
  fixes: {
    "use-al2023": {
      safety: "unsafe",
      description:
        "Writes the matching AL2023 type, which replaces the nodes. It is not offered where bootstrap scripts would be lost.",
    },
  },
  references: ["https://docs.aws.amazon.com/eks/latest/userguide/eks-ami-deprecation-faqs.html"],
  *check(deployment) {
    for (const nodes of allNodeGroupsOf(deployment).filter(asksForMissingImage)) {
      const written = nodes.setting("ami_type");
      const successor = successorOf(nodes);
      const slot = slotFor(
        nodes,
        "ami_type",
        (other) => asksForMissingImage(other) && successorOf(other) === successor,
      );
      yield {
        subject: nodes,
        at: written.place,
        message: `${imageTypeOf(nodes) ?? ""}${written.isAbsent ? ", the default image type," : ""} has no image for Kubernetes ${versionOfNodes(nodes) ?? ""}, so the nodes cannot be created.`,
        related: [{ at: nodes.place, message: "The node group that asks for it." }],
        fixes: successor ? [{ id: "use-al2023", title: `Use ${successor}`, patch: correct(slot, successor) }] : [],
      };
    }
  },
});

function asksForMissingImage(nodes: NodeGroup): boolean {
  return (
    imageTypeOf(nodes)?.startsWith("AL2_") === true && atLeast(versionOfNodes(nodes) ?? "0", FIRST_VERSION_WITHOUT_AL2)
  );
}

function successorOf(nodes: NodeGroup): string | undefined {
  const successor = al2023For(imageTypeOf(nodes) ?? "", instanceTypesOf(nodes).map((type) => type.string()).items);
  return successor && userDataLostOn(nodes, successor).length === 0 ? successor : undefined;
}
