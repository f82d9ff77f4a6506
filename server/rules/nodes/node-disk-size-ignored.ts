import { moveDiskSize } from "../../fixes/clusters/disk-size";
import { allNodeGroupsOf, membersOf, type NodeGroup } from "../../model/clusters/node-groups";
import { dropsDiskSize } from "../../model/clusters/node-settings";
import { releaseNameOf } from "../../model/terraform/published";
import { nodeGroupExample } from "../examples";
import { defineRule } from "../rule";

const DEFAULT_GIB = 20;

export const nodeDiskSizeIgnored = defineRule({
  id: "node-disk-size-ignored",
  severity: "warning",
  page: () => ({
    summary: "A node group sets `disk_size`, which the EKS module drops beside a launch template.",
    why: `The module makes a launch template unless told otherwise, and EKS takes no disk size beside one. The apply passes, the
      nodes get ${DEFAULT_GIB} GiB, and pods are evicted when that is full. Turning the template off is no cure, as the nodes then lose
      the module's security group.`,
    exceptions: `Silent with \`use_custom_launch_template = false\`, and when \`block_device_mappings\` gives the same size. A size
      of ${DEFAULT_GIB}, which the nodes get anyway, gives an info.`,
    symptoms: [
      {
        example: "The node was low on resource: ephemeral-storage",
        pattern:
          /low on resource: ephemeral-storage|node\.kubernetes\.io\/disk-pressure|had condition: \[DiskPressure|NodeHasDiskPressure/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "Check the size of the nodes' volumes, and which images, logs or `emptyDir` volumes fill them.",
    examples: {
      bad: nodeGroupExample("disk_size = 100"),
      good: nodeGroupExample(`block_device_mappings = {
          root = {
            device_name = "/dev/xvda"
            ebs         = { volume_size = 100 }
          }
        }`),
    },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/docs/faq.md"],
  }),
  fixes: {
    "use-block-device-mappings": {
      safety: "unsafe",
      description: "Moves the size into the launch template, which rolls the nodes.",
    },
  },
  *check(stack) {
    for (const nodes of allNodeGroupsOf(stack).filter(losesDiskSize)) {
      const size = nodes.setting("disk_size");
      const isHarmless = size.number() === DEFAULT_GIB && nodes.setting("block_device_mappings").isAbsent;
      yield {
        subject: nodes,
        at: size.keyPlace,
        severity: isHarmless ? "info" : "warning",
        message: `Release ${releaseNameOf(nodes)} of the EKS module drops the disk_size of ${nodes.label}, which has a launch template, so ${isHarmless ? "changing it will have no effect" : "the nodes will not get that size"}.`,
        related: [{ at: nodes.place, message: "This group has a launch template." }],
        fixes: () => [
          {
            id: "use-block-device-mappings",
            title: "Set the size in block_device_mappings",
            patch: moveDiskSize(nodes, losesDiskSize),
          },
        ],
      };
    }
  },
});

function losesDiskSize(nodes: NodeGroup): boolean {
  const size = nodes.setting("disk_size");
  if (!dropsDiskSize(nodes) || !size.isSet) return false;
  const mappings = membersOf(
    nodes.ownLaunchTemplate?.get("block_device_mappings") ?? nodes.setting("block_device_mappings"),
  );
  if (mappings.isEmpty) return true;
  // A group with its own block device mappings is meant to ignore a size in the defaults.
  const isOwn = !nodes.own.get("disk_size").isAbsent;
  return isOwn && mappings.some((each) => size.value && each.block("ebs").get("volume_size").is(size.value)) === false;
}
