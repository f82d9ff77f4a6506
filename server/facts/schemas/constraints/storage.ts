import { once } from "../../../common/memo";
import { AUTO_MODE_CSI, EBS_CSI, EFS_CSI, FSX_CSI, S3_CSI } from "../../storage";
import type { Constraint } from "../constraint";

const CLASS = { kinds: ["StorageClass"], effect: "the driver creates no volume" };
const EFS = { ...CLASS, when: { provisioner: EFS_CSI, "parameters.provisioningMode": "efs-ap" } };
const EBS = { ...CLASS, when: { provisioner: /^ebs\.csi\.(aws|eks\.amazonaws)\.com$/ } };
const VOLUME = { kinds: ["PersistentVolume"], in: "spec", effect: "the volume does not mount" };
const EFS_VOLUME = { ...VOLUME, when: { "csi.driver": EFS_CSI } };
const S3_VOLUME = { ...VOLUME, when: { "csi.driver": S3_CSI } };

const PROVISIONERS = [EBS_CSI, EFS_CSI, S3_CSI, AUTO_MODE_CSI, FSX_CSI, "lis.csi.aws.com"];

const FSX_DEPLOYMENTS = ["SCRATCH_1", "SCRATCH_2", "PERSISTENT_1", "PERSISTENT_2"];

/** The EBS driver takes these in any case. */
const IOPS = ["iops", "iopsPerGB", "iopsPerGb", "iopspergb", "IOPS"].map((key) => `parameters.${key}`);

/** What people write for a parameter, and what the EBS driver calls it. */
const EBS_MISNOMERS = {
  volumeType: "type",
  encrypt: "encrypted",
  encryption: "encrypted",
  kmsKeyArn: "kmsKeyId",
  kms_key_id: "kmsKeyId",
  tags: "tagSpecification_1 and so on",
  kmsKey: "kmsKeyId",
  fs_type: "csi.storage.k8s.io/fstype",
  availabilityZone: "allowedTopologies, beside parameters",
  allowVolumeExpansion: "it beside parameters",
  reclaimPolicy: "it beside parameters",
  volumeBindingMode: "it beside parameters",
  size: "the size from each claim",
  zone: "allowedTopologies, beside parameters",
  zones: "allowedTopologies, beside parameters",
};

/** Sources: `pkg/driver` and the documented parameters of the EBS, EFS, FSx and S3 drivers. */
export const storageConstraints = once((): readonly Constraint[] => [
  { ...EFS, needs: ["parameters.directoryPerms"], usual: "700" },
  { ...EFS, needs: ["parameters.fileSystemId", "parameters.fileSystemIdConfigRef", "parameters.fileSystemIdSecretRef"] },
  {
    ...CLASS,
    when: { provisioner: EFS_CSI, "parameters.directoryPerms": true },
    needs: ["parameters.provisioningMode"],
    usual: "efs-ap",
  },
  { ...CLASS, when: { provisioner: EFS_CSI }, field: "parameters.provisioningMode", pattern: /^\w+-ap$/, form: "efs-ap" },
  { ...EFS, when: { ...EFS.when, "parameters.gidRangeStart": true }, needs: ["parameters.gidRangeEnd"] },
  { ...EFS, when: { ...EFS.when, "parameters.gidRangeEnd": true }, needs: ["parameters.gidRangeStart"] },
  { ...EFS, field: "parameters.directoryPerms", pattern: /^[0-7]{3,4}$/, form: "an octal mode" },
  ...["accessPointId", "accesspoint", "fileSystemId"].map((key) => ({
    ...EFS_VOLUME,
    refuses: `csi.volumeAttributes.${key}`,
    advice: "the driver takes ids only in volumeHandle, as FILE-SYSTEM::ACCESS-POINT",
  })),
  {
    ...EFS_VOLUME,
    when: { ...EFS_VOLUME.when, mountOptions: "tls", "csi.volumeAttributes.encryptInTransit": "false" },
    refuses: "csi.volumeAttributes.encryptInTransit",
    advice: "the mount option tls contradicts it",
  },

  { ...EBS, field: "parameters.type", pattern: /^(?:(?:gp|io|sc|st|sbp|sbg)\d|standard|)$/, form: "a type of EBS volume, such as gp3" },
  { ...EBS, when: { ...EBS.when, "parameters.type": /^io[12]$/ }, needs: ["parameters.iops", ...IOPS.slice(1)] },
  { ...EBS, in: "parameters", when: {}, whenObject: EBS.when, atMostOne: ["iops", "iopsPerGB", "iopsPerGb"] },
  {
    ...EBS,
    field: "parameters.csi\\.storage\\.k8s\\.io/fstype",
    pattern: /^(ext[234]|xfs|ntfs|)$/i,
    form: "ext4, xfs or ntfs",
    effect: "its volumes do not mount",
  },
  ...Object.entries(EBS_MISNOMERS).map(([key, right]) => ({
    ...EBS,
    refuses: `parameters.${key}`,
    advice: `the driver takes ${right} instead`,
  })),

  {
    ...EBS,
    when: { ...EBS.when, "parameters.type": /^(gp2|io[12]|s[ct]1)$/ },
    refuses: "parameters.throughput",
    advice: "EC2 takes it only for gp3",
    effect: "an older driver ignores it and a newer one creates no volume",
  },
  { ...EBS, field: "parameters.throughput", pattern: /^\d*$/, form: "a number of MiB a second, with no unit", respell: [/\D+$/, ""] },
  {
    ...CLASS,
    when: { provisioner: AUTO_MODE_CSI },
    field: "allowedTopologies.matchLabelExpressions.key",
    pattern: /^(?!topology\.ebs\.csi\.aws\.com)/,
    form: "a label of Auto Mode's nodes, such as topology.kubernetes.io/zone",
    respell: [/^.*/, "topology.kubernetes.io/zone"],
  },
  {
    ...VOLUME,
    when: { "csi.driver": EBS.when.provisioner },
    field: "csi.volumeHandle",
    pattern: /^(?!.+\/vol-)/,
    form: "the volume's id alone",
    respell: [/^.*\//, ""],
  },

  { ...CLASS, when: { provisioner: FSX_CSI, parameters: true }, needs: ["parameters.subnetId"] },
  { ...CLASS, when: { provisioner: FSX_CSI }, field: "parameters.subnetId", pattern: /^[^,]*$/, form: "one subnet" },
  { ...CLASS, when: { provisioner: FSX_CSI }, field: "parameters.deploymentType", values: FSX_DEPLOYMENTS, mayGrow: true },
  { ...VOLUME, when: { "csi.driver": FSX_CSI }, needs: ["csi.volumeAttributes.dnsname"] },

  { ...S3_VOLUME, needs: ["csi.volumeAttributes.bucketName"] },
  {
    ...S3_VOLUME,
    field: "csi.volumeAttributes.bucketName",
    pattern: /^(?:arn:[^:]*:s3-outposts:.*|[^/:]*)$/,
    form: "a bucket's name alone, with any path as the mount option prefix",
  },
  { ...S3_VOLUME, field: "accessModes", pattern: /Many$/, form: "ReadWriteMany or ReadOnlyMany" },
  { ...S3_VOLUME, field: "mountOptions", pattern: /^(?!(?:--)?prefix[ =].*[^/"']$)/, form: "a prefix that ends in /" },
  { ...S3_VOLUME, field: "mountOptions", pattern: /^(?![a-z-]+_)/, form: "an option of Mountpoint, which spells them with hyphens" },

  ...Object.entries({ efs: EFS_CSI, fsx: FSX_CSI, s3: S3_CSI }).map(([name, driver]): Constraint => ({
    ...CLASS,
    field: "provisioner",
    pattern: new RegExp(`^(?!kubernetes\\.io/(aws-)?${name}$)`),
    form: `${driver}, as Kubernetes has no such provisioner of its own`,
    respell: [/^.*/, driver],
  })),
  { ...CLASS, field: "provisioner", values: PROVISIONERS, mayGrow: true, effect: "no driver serves the class" },
]);

const SNAPSHOT_CLASS = { kinds: ["VolumeSnapshotClass"] };

/** Source: the definitions in kubernetes-csi/external-snapshotter. Of AWS's drivers, those of EFS and S3 take no snapshots. */
export const snapshotConstraints = once((): readonly Constraint[] => [
  { ...SNAPSHOT_CLASS, needs: ["driver"] },
  { ...SNAPSHOT_CLASS, needs: ["deletionPolicy"] },
  { ...SNAPSHOT_CLASS, field: "deletionPolicy", values: ["Delete", "Retain"] },
  {
    ...SNAPSHOT_CLASS,
    field: "driver",
    pattern: /^(?!kubernetes\.io\/|(efs|s3)\.csi\.aws\.com)/,
    form: "a CSI driver that takes snapshots",
    respell: [/^kubernetes\.io\/aws-ebs$/, EBS_CSI],
    effect: "no snapshot is taken",
  },
  { kinds: ["VolumeSnapshot"], in: "spec.source", needs: ["persistentVolumeClaimName", "volumeSnapshotContentName"] },
]);

/** Source: the API types of Velero. */
export const veleroConstraints = once((): readonly Constraint[] => [
  { kinds: ["Schedule"], field: "spec.template.ttl", pattern: /^[^dw]*$/, form: "a time in h, m and s" },
  { kinds: ["Backup"], field: "spec.ttl", pattern: /^[^dw]*$/, form: "a time in h, m and s" },
  { kinds: ["Schedule"], field: "spec.schedule", pattern: /^(@|\w*TZ=|\S+( +\S+){4} *$)/, form: "five fields of cron", effect: "Velero makes no backup" },
  { kinds: ["BackupStorageLocation"], field: "spec.objectStorage.bucket", pattern: /^(?!arn:|.*\/.)|^arn:aws:s3::.+:accesspoint\//, form: "a bucket's name alone", effect: "the location is unavailable" },
  { kinds: ["VolumeSnapshotLocation"], in: "spec", when: { provider: /^(velero\.io\/)?aws$/ }, needs: ["config.region"], effect: "no volume gets a snapshot" },
]);
