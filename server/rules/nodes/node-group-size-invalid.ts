import { allNodeGroupsOf, type NodeGroup } from "../../model/clusters/node-groups";
import { sizesOf, slotFor } from "../../model/clusters/node-settings";
import { correct, type Patch, together } from "../../model/write";
import { nodeGroupExample } from "../examples";
import { defineRule } from "../rule";

export const nodeGroupSizeInvalid = defineRule({
  id: "node-group-size-invalid",
  severity: "error",
  summary: "A node group's desired size does not lie between its minimum and its maximum.",
  why: `The EKS module's managed groups default to a minimum of 1, a desired size of 1 and a maximum of 3, so raising only the
    minimum breaks the order. The same error also comes on an update that the files cannot show: the module ignores later
    changes of \`desired_size\`, so a minimum above the running size fails until you scale the group by hand.`,
  exceptions: "Silent when a size is unknown. A minimum and a desired size of 0 are fine.",
  symptoms: [
    {
      example: "InvalidParameterException: Minimum capacity 2 can't be greater than desired size 1",
      pattern: /(minSize|desiredSize|(Minimum|Desired) capacity( \d+)?) can't be greater than/i,
      cause: "sole",
    },
    {
      example: "Desired capacity:1 must be between the specified min size:2 and max size:3",
      pattern: /must be between the specified min size/,
      cause: "sole",
    },
  ],
  outsideTheFiles:
    "On a running group, raise the desired size first, with `aws eks update-nodegroup-config`, and apply again.",
  examples: {
    bad: nodeGroupExample("min_size = 2"),
    good: nodeGroupExample("min_size     = 2\n        desired_size = 2"),
  },
  fixes: {
    "correct-node-group-size": {
      safety: "unsafe",
      description: "Raises the desired size to the minimum, and the maximum to the desired size.",
    },
  },
  references: ["https://docs.aws.amazon.com/eks/latest/APIReference/API_NodegroupScalingConfig.html"],
  *check(deployment) {
    for (const nodes of allNodeGroupsOf(deployment)) {
      const sizes = sizesOf(nodes);
      if (!sizes || (sizes.min <= sizes.desired && sizes.desired <= sizes.max)) continue;
      const { min, desired, max } = sizes;
      const raised = Math.max(min, desired);
      const [smaller, larger] = desired < min ? ["desired_size", "min_size"] : ["max_size", "desired_size"];
      yield {
        subject: nodes,
        at: nodes.setting(smaller).or(nodes.setting(larger)).place,
        message: `${nodes.label} has min_size ${min}, desired_size ${desired} and max_size ${max}, which are out of order, so it cannot be created.`,
        related: [{ at: nodes.setting(larger).place, message: `${larger} is larger than ${smaller}.` }],
        fixes: [
          {
            id: "correct-node-group-size",
            title: `Start with ${raised} nodes`,
            patch: together(
              desired < raised ? resize(nodes, "desired_size", raised) : [],
              max < raised ? resize(nodes, "max_size", raised) : [],
            ),
          },
        ],
      };
    }
  },
});

function resize(nodes: NodeGroup, name: string, size: number): Patch {
  return correct(
    slotFor(nodes, name, (other) => other === nodes),
    size,
  );
}
