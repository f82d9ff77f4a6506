import { once } from "../../common/memo";
import type { Component } from "../component";
import type { Pitfall } from "../pitfalls/pitfall";
import type { Usage } from "../rights";

const MOUNT = {
  when: {
    kinds: ["PersistentVolume"],
    at: "spec.csi",
    has: { driver: "s3.csi.aws.com" },
    keeps: { "volumeAttributes.authenticationSource": "driver" },
  },
  effect: "the bucket cannot be mounted and read",
};

const OBJECTS = "s3:::{csi.volumeAttributes.bucketName}/*";

function mountedWith(option: string): Usage {
  const keeps = { "csi.volumeAttributes.authenticationSource": "driver" };
  return {
    kinds: ["PersistentVolume"],
    at: "spec",
    has: { "csi.driver": "s3.csi.aws.com" },
    keeps,
    lists: { mountOptions: option },
  };
}

export default {
  name: "aws-mountpoint-s3-csi-driver",
  signature: /s3\.csi\.aws\.com/,
  repository: /awslabs(\.github\.io)?\/mountpoint-s3-csi-driver/,
  chart: {
    repository: "awslabs/mountpoint-s3-csi-driver",
    directories: ["charts/aws-mountpoint-s3-csi-driver"],
    tagPrefix: "helm-chart-aws-mountpoint-s3-csi-driver-",
  },
  account: { path: ["node", "serviceAccount"], name: "s3-csi-driver-sa" },
  addonNamespace: "kube-system",
  callsOnlyAws: true,
  pitfalls: once((): readonly Pitfall[] => [
    {
      // Source: its `docs/TROUBLESHOOTING.md`.
      settings: [],
      since: "2.0.0",
      before: "2.5.0",
      when: [{ beside: "cluster-autoscaler", since: "0.0.0" }],
      severity: "info",
      says: ({ subject }) =>
        `The Mountpoint pods of ${subject} keep cluster-autoscaler from removing their nodes. Raise it to 2.5.0 or later.`,
      error: "cannot be removed: mount-s3/",
    },
  ]),
  rights: {
    needs: [
      { ...MOUNT, actions: ["s3:ListBucket"], resource: "s3:::{volumeAttributes.bucketName}" },
      { ...MOUNT, actions: ["s3:GetObject"], resource: "s3:::{volumeAttributes.bucketName}/*" },
      {
        when: mountedWith("allow-overwrite"),
        actions: ["s3:PutObject"],
        resource: OBJECTS,
        effect: "no file can be written",
      },
      {
        when: mountedWith("allow-delete"),
        actions: ["s3:DeleteObject"],
        resource: OBJECTS,
        effect: "no file can be deleted",
      },
    ],
  },
} satisfies Component;
