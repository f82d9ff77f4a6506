import { subjectOf } from "../../model/stack";
import { type UnreachableSystem, unreachableSystemsOf } from "../../model/storage/mount-targets";
import { defineRule } from "../rule";
import { fileSystemExample } from "./examples";

export const efsNotMountable = defineRule({
  id: "efs-not-mountable",
  severity: "warning",
  page: () => ({
    summary:
      "A file system that a volume uses lacks a usable mount target in the nodes' zones, or an access point's directory.",
    why: `A node finds a file system by a name that resolves only in zones with a mount target, and a zone takes one. A target with no
      \`security_groups\` gets the VPC's default group, which admits no node. An access point whose \`root_directory\` has no
      \`creation_info\` does not make that directory.`,
    exceptions: `Silent for a file system that is not made in the files, and where a module that is not read or another folder may add targets.
      Suppress it where the pods are held to the zones that have one, or the directory was made by hand.`,
    symptoms: [
      {
        example: 'Failed to resolve "fs-0a1b.efs.eu-west-1.amazonaws.com"',
        pattern: /Failed to resolve \W{0,2}fs-\w+\.efs\.|MountTargetConflict/,
        cause: "usual",
      },
      {
        example: "mount.nfs4: access denied by server while mounting 127.0.0.1:/",
        pattern: /mount\.nfs4?: (?:access denied by server|Connection timed out)/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "Compare `aws efs describe-mount-targets` with the zone and the VPC of the pod's node. The VPC needs DNS hostnames.",
    examples: { bad: fileSystemExample({ hasTarget: false }), good: fileSystemExample() },
    references: ["https://docs.aws.amazon.com/efs/latest/ug/troubleshooting-efs-mounting.html"],
  }),
  fixes: {},

  *check(stack) {
    for (const system of unreachableSystemsOf(stack)) {
      const { block, source } = system;
      yield {
        subject: subjectOf(block),
        at: block.place,
        message: `${block.address} ${problemOf(system)}.`,
        related: [{ at: source.object.place, message: "This mounts the file system." }],
      };
    }
  },
});

function problemOf(system: UnreachableSystem): string {
  const { label } = system.source.object;
  switch (system.kind) {
    case "no target":
      return `has no mount target, so no node can mount ${label}`;
    case "bare zone":
      return `has no mount target in ${system.zone}, so the nodes there cannot mount ${label}`;
    case "second target":
      return `has two mount targets in ${system.zone}, and EFS refuses the second`;
    case "default group":
      return `has no security_groups, so it gets the VPC's default group, which lets no node mount ${label}`;
    case "no directory":
      return `has a root_directory with no creation_info, so EFS does not make it, and refuses to mount ${label}`;
  }
}
