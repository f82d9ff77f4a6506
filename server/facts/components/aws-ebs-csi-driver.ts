import { once } from "../../common/memo";
import type { Component } from "../component";
import { NOT_BESIDE_ADDON, type Pitfall } from "../pitfalls/pitfall";
import { CREATE_VOLUME } from "../policies";
import { actionsOf } from "../rights";
import { CRITICAL } from "../pods";

export default {
  name: "aws-ebs-csi-driver",
  signature: /ebs\.csi\.aws\.com|ebs-csi-|could not create volume in EC2|dry-run EC2 API call/,
  aliases: ["ebs-csi-driver", "ebs-csi"],
  repository: /kubernetes-sigs(\.github\.io)?\/aws-ebs-csi-driver|^aws-ebs-csi-driver$/,
  chart: {
    repository: "kubernetes-sigs/aws-ebs-csi-driver",
    directories: ["charts/aws-ebs-csi-driver"],
    tagPrefix: "helm-chart-aws-ebs-csi-driver-",
    since: "2.0.0",
  },
  account: { path: ["controller", "serviceAccount"], name: "ebs-csi-controller-sa" },
  addonNamespace: "kube-system",
  callsOnlyAws: true,
  rights: {
    managedPolicy: "AmazonEBSCSIDriverPolicy",
    flags: ["attach_ebs_csi_policy", "attach_aws_ebs_csi_policy"],
    needs: [
      { actions: [CREATE_VOLUME], effect: "no volume is created and claims stay Pending" },
      {
        actions: actionsOf("ec2", "AttachVolume DescribeVolumes DescribeInstances"),
        resource: "*",
        effect: "no volume is attached",
      },
    ],
  },
  addonPods: [{ path: ["controller"], tolerates: [CRITICAL], replicas: 2 }],
  needs: once((): readonly Pitfall[] => [
    {
      settings: [],
      when: [{ lacks: ["snapshot-controller"] }],
      unlessMentioned: /external-snapshotter|snapshot-controller/,
      reliedOnBy: { kind: "VolumeSnapshotClass" },
      says: ({ object }) =>
        `${object} needs the snapshot controller and its CRDs, which the driver does not bring and nothing here installs.`,
      error: 'no matches for kind "VolumeSnapshotClass"',
    },
  ]),
  pitfalls: once((): readonly Pitfall[] => [
    NOT_BESIDE_ADDON,
    {
      // Source: its FAQ.
      settings: ["sidecars.resizer.additionalArgs.*"],
      is: /^--?worker-threads\b/,
      says: ({ subject }) =>
        `The resizer of ${subject} will not start, because it calls this flag --workers, unlike the other sidecars.`,
    },
  ]),
} satisfies Component;
