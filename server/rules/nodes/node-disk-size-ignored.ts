import { imageTypeOf } from "../../model/clusters/images";
import { allNodeGroupsOf, type NodeGroup } from "../../model/clusters/node-groups";
import { sharersOf } from "../../model/clusters/node-settings";
import { assign, type Code, codeOf, type Patch, renameKey, together, wrap } from "../../model/write";
import { nodeGroupExample } from "../examples";
import { defineRule } from "../rule";

const DEFAULT_GIB = 20;

export const nodeDiskSizeIgnored = defineRule({
  id: "node-disk-size-ignored",
  severity: "warning",
  summary: "A node group sets `disk_size`, which the EKS module drops beside a launch template.",
  why: `The module makes a launch template unless told otherwise, and EKS takes no disk size beside one. The apply passes, the
    nodes get ${DEFAULT_GIB} GiB, and pods are evicted when that is full. Turning the template off is no cure, as the nodes then lose
    the module's security group.`,
  exceptions: "Silent with `use_custom_launch_template = false`, and when `block_device_mappings` gives the same size.",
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
  fixes: {
    "use-block-device-mappings": {
      safety: "unsafe",
      description: "Moves the size into the launch template, which rolls the nodes.",
    },
  },
  references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/docs/faq.md"],
  *check(deployment) {
    for (const nodes of allNodeGroupsOf(deployment).filter(losesDiskSize)) {
      yield {
        subject: nodes,
        at: nodes.setting("disk_size").keyPlace,
        message: `Release ${nodes.release?.version ?? ""} drops disk_size beside a launch template, so the nodes will not get that size.`,
        related: [{ at: nodes.place, message: "This group has a launch template." }],
        fixes: [
          { id: "use-block-device-mappings", title: "Set the size in block_device_mappings", patch: moveSize(nodes) },
        ],
      };
    }
  },
});

function losesDiskSize(nodes: NodeGroup): boolean {
  const size = nodes.setting("disk_size");
  if (!nodes.isManaged || !nodes.hasLaunchTemplate || (nodes.release?.major ?? 0) < 18 || !size.isSet) return false;
  const ofTemplate = nodes.ownLaunchTemplate?.get("block_device_mappings").items();
  const written = nodes.setting("block_device_mappings");
  const mappings = ofTemplate ?? (written.value?.kind === "list" ? written.items() : written.entries());
  if (mappings.isEmpty) return size.number() !== DEFAULT_GIB;
  // A group with mappings of its own has chosen against a size in the defaults.
  const isOwn = !nodes.own.get("disk_size").isAbsent;
  return isOwn && mappings.some((each) => size.value && each.block("ebs").get("volume_size").is(size.value)) === false;
}

function moveSize(nodes: NodeGroup): Patch {
  const size = nodes.setting("disk_size");
  if (nodes.ownLaunchTemplate || !nodes.setting("block_device_mappings").isAbsent) return undefined;
  const device = dataDeviceOf(nodes);
  const mapping = (gib: Code): Code => ({ [device]: { device_name: `/dev/${device}`, ebs: { volume_size: gib } } });
  const isForAll = sharersOf(nodes, "disk_size").every(
    (other) => losesDiskSize(other) && dataDeviceOf(other) === device,
  );
  const inPlace = isForAll ? together(renameKey(size, "block_device_mappings"), wrap(size, mapping)) : undefined;
  const code = codeOf(size, nodes.declaration.module);
  return inPlace ?? (code === undefined ? undefined : assign(nodes.own.get("block_device_mappings"), mapping(code)));
}

/** Bottlerocket keeps images and pods on a second volume. */
function dataDeviceOf(nodes: NodeGroup): string {
  return imageTypeOf(nodes)?.startsWith("BOTTLEROCKET") || nodes.setting("platform").is("bottlerocket")
    ? "xvdb"
    : "xvda";
}
