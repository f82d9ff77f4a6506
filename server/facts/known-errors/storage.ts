import type { KnownError } from "./row";

/** Sources: the FAQs and the source of the EBS, EFS, S3 and Secrets Store drivers, of Velero and of Kubernetes. */
export const storageErrors = (): readonly KnownError[] => [
  {
    id: "attachments-full",
    summary: "A node can attach no more volumes.",
    pattern: /exceed max volume count|AttachmentLimitExceeded/,
    example: "0/3 nodes are available: 3 node(s) exceed max volume count.",
    lookAt: `On most instance types before the seventh generation, volumes share their slots with network interfaces.
      Add nodes or use a newer type, and set the driver's \`node.reservedVolumeAttachments\` if attachments
      hang.`,
  },
  {
    id: "volume-not-resizable",
    summary: "A claim's class does not allow it to grow.",
    pattern: /only dynamically provisioned pvc can be resized/,
    example:
      "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize",
    lookAt: `Set \`allowVolumeExpansion\` on the StorageClass. A claim that is bound to a volume which no class made
      cannot grow.`,
    mayBeInFiles: true,
    traces: [
      {
        of: /^StorageClass$/,
        lacks: /^allow_?volume_?expansion=true/i,
        says: ({ subject }) => `${subject} does not set allowVolumeExpansion, so its claims cannot grow.`,
      },
    ],
  },
  {
    id: "file-system-unreadable",
    summary: "The node cannot read a volume's file system.",
    pattern: /wrong fs type, bad option, bad superblock/,
    example: "wrong fs type, bad option, bad superblock on /dev/nvme2n1, missing codepage or helper program",
    lookAt: `Compare \`fsType\` and \`mountOptions\` with what the volume holds. For XFS on an old kernel such as
      Amazon Linux 2's, set the EBS driver's \`node.legacyXFS\` and make the volume again.`,
  },
  {
    id: "group-ids-used-up",
    summary: "The EFS driver has no group id left for an access point.",
    pattern: /[Ff]ailed to locate a free GID/,
    example: "Failed to locate a free GID for given file system: fs-0a1b2c3d",
    lookAt: `Each claim takes one id from \`gidRangeStart\` to \`gidRangeEnd\`. Widen that range, or delete the
      access points of claims that are gone.`,
  },
  {
    id: "mount-lost",
    summary: "The process behind a mounted bucket has ended.",
    pattern: /[Tt]ransport endpoint is not connected/,
    example: "ls: /data: Transport endpoint is not connected",
    lookAt: `Restart the pod, and read the log of its Mountpoint pod in the namespace \`mount-s3\`. That pod may have
      run out of memory, or been drained while the workload took over ten minutes to stop.`,
  },
  {
    id: "secrets-too-large",
    summary: "A SecretProviderClass fetches more than the driver takes.",
    pattern: /secrets store objects.{0,400}received message larger than max/,
    example: "failed to mount secrets store objects for pod shop/web, err: grpc: received message larger than max",
    lookAt: `The limit is 4 MiB for one volume. Split the class, or raise the driver's \`--max-call-recv-msg-size\`.`,
  },
  {
    id: "backup-bucket-shared",
    summary: "Velero's bucket holds folders that are not its own.",
    pattern: /invalid top-level directories/,
    example: "Backup store contains invalid top-level directories: [logs]",
    lookAt: `Give the storage location a \`prefix\` under which nothing else is kept, or a bucket of its own.`,
    mayBeInFiles: true,
    traces: [
      {
        of: /^velero$/,
        has: /backupStorageLocation.*\.bucket=/i,
        lacks: /backupStorageLocation.*\.prefix=./i,
        says: ({ subject }) =>
          `${subject} uses the top of its bucket, which holds other folders too. Give it a prefix.`,
      },
    ],
  },
];
