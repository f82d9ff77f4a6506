import { changeSetting } from "../../fixes/clusters/node-settings";
import { type Patch, together } from "../../fixes/write";
import { allNodeGroupsOf, type NodeGroup } from "../../model/clusters/node-groups";
import { type Size, sizesOf } from "../../model/clusters/node-settings";
import { nodeGroupExample } from "../examples";
import { defineRule } from "../rule";

export const nodeGroupSizeInvalid = defineRule({
  id: "node-group-size-invalid",
  severity: "error",
  page: () => ({
    summary: "A node group's desired size does not lie between its minimum and its maximum.",
    why: `The EKS module's managed groups default to a minimum of 1, a desired size of 1 and a maximum of 3, so raising only the
      minimum breaks the order. The same error also comes on an update that the files cannot show: the module ignores later
      changes of \`desired_size\`, so a minimum above the running size fails until you scale the group by hand.`,
    exceptions: "A size that is unknown is compared with none. A minimum and a desired size of 0 are fine.",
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
    references: ["https://docs.aws.amazon.com/eks/latest/APIReference/API_NodegroupScalingConfig.html"],
  }),
  fixes: {
    "correct-node-group-size": {
      safety: "unsafe",
      description: "Raises the desired size to the minimum, and the maximum to the desired size.",
    },
  },
  *check(stack) {
    for (const nodes of allNodeGroupsOf(stack)) {
      const sizes = sizesOf(nodes);
      const known = sizes ? [sizes.min, sizes.desired, sizes.max].filter(({ count }) => count !== undefined) : [];
      const [first, ...others] = shortfallsOf(nodes);
      if (!first) continue;
      const { size, larger } = first;
      const keyOf = ({ name }: Size): string => nodes.setting(name).name ?? name;
      yield {
        subject: nodes,
        at: nodes.setting(size.name).or(nodes.setting(larger.name)).place,
        message: `${nodes.label} has ${known.map((each) => `${keyOf(each)} ${each.count ?? ""}`).join(", ")}, which are out of order, so it cannot be created.`,
        related: [{ at: nodes.setting(larger.name).place, message: `${keyOf(larger)} is larger than ${keyOf(size)}.` }],
        fixes: () => [
          {
            id: "correct-node-group-size",
            title: `Raise ${[first, ...others].map((each) => keyOf(each.size)).join(" and ")} to ${larger.count ?? ""}`,
            patch: together(...[first, ...others].map((each) => raise(nodes, each))),
          },
        ],
      };
    }
  },
});

/** A size that is smaller than one that comes before it. */
interface Shortfall {
  readonly size: Size;
  readonly larger: Size;
}

function shortfallsOf(nodes: NodeGroup): Shortfall[] {
  const sizes = sizesOf(nodes);
  if (!sizes) return [];
  const { min, desired, max } = sizes;
  const isBelow = (a: Size, b: Size): boolean => a.count !== undefined && b.count !== undefined && a.count < b.count;
  const start = isBelow(desired, min) || desired.count === undefined ? min : desired;
  return [
    { size: desired, larger: min },
    { size: max, larger: start },
  ].filter(({ size, larger }) => isBelow(size, larger));
}

function raise(nodes: NodeGroup, { size: { name }, larger: { count } }: Shortfall): Patch {
  const needsIt = (other: NodeGroup): boolean =>
    shortfallsOf(other).some(({ size, larger }) => size.name === name && larger.count === count);
  return count === undefined ? undefined : changeSetting(nodes, name, count, needsIt);
}
