import { architectureOfImage, architectureOfInstance, imageFor } from "../../facts/machine-images";
import { setImageType } from "../../fixes/clusters/images";
import { imageTypeOf, instanceTypesOf, userDataLostOn } from "../../model/clusters/images";
import { allNodeGroupsOf, type NodeGroup } from "../../model/clusters/node-groups";
import { nodeGroupExample } from "../examples";
import { defineRule } from "../rule";

export const amiArchitectureMismatch = defineRule({
  id: "ami-architecture-mismatch",
  severity: "error",
  page: () => ({
    summary: "A node group's instance type has another architecture than its image.",
    why: "The image is for x86 unless `ami_type` says otherwise, and Graviton instances such as `t4g` and `m7g` need an Arm one.",
    exceptions: "Silent for a group with its own `ami_id`, and for the type `CUSTOM`.",
    symptoms: [
      {
        example: "[t4g.medium] is not a valid instance type for requested amiType AL2023_x86_64_STANDARD",
        pattern: /not (a )?valid instance types? for requested amiType/i,
        cause: "sole",
      },
      {
        example:
          "The architecture 'arm64' of the specified instance type does not match the architecture 'x86_64' of the specified AMI",
        pattern: /instance type does not match the architecture/i,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "Check the architecture of the image in the launch template, and of each type with `aws ec2 describe-instance-types`.",
    examples: {
      bad: nodeGroupExample('instance_types = ["m7g.large"]'),
      good: nodeGroupExample('instance_types = ["m7i.large"]'),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/APIReference/API_CreateNodegroup.html"],
  }),
  fixes: {
    "match-ami-architecture": {
      safety: "safe",
      description:
        "Writes the same operating system for the instances' architecture. It is not offered for a list that mixes both.",
    },
  },
  *check(stack) {
    for (const nodes of allNodeGroupsOf(stack)) {
      const image = imageTypeOf(nodes) ?? "";
      const wanted = architectureOfImage(image);
      const misfit = instanceTypesOf(nodes).items.find(
        (type) => (architectureOfInstance(type.string() ?? "") ?? wanted) !== wanted,
      );
      if (!wanted || !misfit) continue;
      const written = nodes.setting("ami_type");
      const fitting = fittingImageOf(nodes);
      const needsIt = (other: NodeGroup): boolean => fittingImageOf(other) === fitting;
      yield {
        subject: nodes,
        at: misfit.place,
        message: `${misfit.string() ?? ""} cannot run the ${wanted} image that ${nodes.label} ${written.isAbsent ? "gets by default" : `asks for, ${image}`}, so its nodes cannot be created.`,
        related: [{ at: written.place, message: "The image type is decided here." }],
        fixes: () =>
          fitting
            ? [
                {
                  id: "match-ami-architecture",
                  title: `Use ${fitting}`,
                  patch: setImageType(nodes, fitting, needsIt),
                },
              ]
            : [],
      };
    }
  },
});

function fittingImageOf(nodes: NodeGroup): string | undefined {
  const architectures = instanceTypesOf(nodes).map((type) => architectureOfInstance(type.string() ?? ""));
  const [first] = architectures.items;
  const image =
    first && architectures.every((each) => each === first) ? imageFor(first, imageTypeOf(nodes) ?? "") : undefined;
  const losesUserData = image && nodes.setting("ami_type").isAbsent && userDataLostOn(nodes, image).length > 0;
  return losesUserData ? undefined : image;
}
