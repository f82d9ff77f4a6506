import { listOf } from "../../common/wording";
import { EFS_MODULE } from "../../facts/policies";
import { allowOn } from "../../fixes/identity/allow";
import { append, correct } from "../../fixes/write";
import { CLIENT_MOUNT, CLIENT_WRITE, type DeniedMount, deniedMountsOf } from "../../model/identity/file-systems";
import { defineRule, type Fault } from "../rule";
import { MOUNT_TARGET } from "../storage/examples";

const withEffect = (effect: string, isSecure: boolean): string => `
  resource "aws_efs_file_system" "books" {}
${MOUNT_TARGET}
  resource "aws_efs_file_system_policy" "books" {
    file_system_id = aws_efs_file_system.books.id

    policy = jsonencode({
      Version = "2012-10-17"
      Statement = [{
        Effect    = "${effect}"
        Principal = { AWS = "*" }
        Action    = ["elasticfilesystem:ClientMount", "elasticfilesystem:ClientWrite"]
        Condition = { Bool = { "aws:SecureTransport" = "${isSecure}" } }
      }]
    })
  }

  resource "kubernetes_storage_class_v1" "efs" {
    metadata {
      name = "efs"
    }

    storage_provisioner = "efs.csi.aws.com"

    parameters = {
      provisioningMode = "efs-ap"
      fileSystemId     = aws_efs_file_system.books.id
      directoryPerms   = "700"
    }
  }
`;

export const efsMountDenied = defineRule({
  id: "efs-mount-denied",
  severity: "warning",
  page: () => ({
    summary: "A file system's policy lets no client mount it.",
    why: `With no policy, EFS lets in any client that reaches a mount target. With one, a client that does not mount with the option \`iam\`
      needs a statement that allows \`ClientMount\` to everyone. One that does mounts as the driver's \`efs-csi-node-sa\`, or else as the node, and
      that role or the policy must allow it. A policy that only denies plain text has none, and that is the default of
      the EFS module before ${EFS_MODULE.allowsMountsSince}.`,
    exceptions:
      "Silent with no policy, when any statement may allow the mount, and when the role that would mount is not known.",
    symptoms: [
      {
        example: "mount.nfs4: access denied by server while mounting 127.0.0.1:/",
        pattern: /mount\.nfs4?: access denied by server while mounting/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "Read the policy with `aws efs describe-file-system-policy`. The same text shows when an access point's directory does not exist and cannot be made.",
    examples: { bad: withEffect("Deny", false), good: withEffect("Allow", true) },
    references: ["https://docs.aws.amazon.com/efs/latest/ug/iam-access-control-nfs-efs.html"],
  }),
  fixes: {
    "mount-with-iam": {
      safety: "unsafe",
      description: "Adds the option `iam`, where the role that then mounts is let in.",
    },
    "allow-mount": { safety: "unsafe", description: "Allows the role to mount and write to this file system." },
    "raise-efs-module": {
      safety: "unsafe",
      description: `Raises the module to ${EFS_MODULE.allowsMountsSince}, whose policy lets in every client that comes through a mount target with TLS.`,
    },
  },

  check: (stack) => deniedMountsOf(stack).map(faultOf),
});

function faultOf(mount: DeniedMount): Fault<"raise-efs-module" | "mount-with-iam" | "allow-mount"> {
  const { source, system, policy, pin, admitted, roles, mayMount } = mount;
  const { object, options } = source;
  const allowed = admitted ? "ClientMount only to named principals" : "no ClientMount";
  const client = roles
    ? `mounts with iam as ${listOf(
        roles.map(({ label }) => label),
        "or",
      )}, which has no such right of its own`
    : "mounts without iam";
  return {
    subject: object,
    at: pin?.place ?? policy.place,
    message: `The file system policy of ${policy.address} allows ${allowed}, and ${object.label} ${client}, so EFS denies every pod.`,
    related: [{ at: object.place, message: "This mounts the file system." }],
    fixes() {
      const version = EFS_MODULE.allowsMountsSince;
      const [role, ...others] = roles ?? [];
      const grant =
        role &&
        others.length === 0 &&
        allowOn(role, "efs-client", [CLIENT_MOUNT, CLIENT_WRITE], { target: system, path: ["arn"] });
      return [
        { id: "mount-with-iam", title: "Mount with iam", patch: mayMount ? append(options, "iam") : undefined },
        { id: "raise-efs-module", title: `Raise the module to ${version}`, patch: pin && correct(pin, version) },
        { id: "allow-mount", title: `Let ${role?.label ?? ""} mount and write`, patch: grant || undefined },
      ];
    },
  };
}
