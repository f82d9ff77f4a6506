import { once } from "../../common/memo";
import type { Component } from "../component";
import { NOT_BESIDE_ADDON, type Pitfall } from "../pitfalls/pitfall";
import { actionsOf } from "../rights";

export default {
  name: "aws-fsx-csi-driver",
  signature: /fsx\.csi\.aws\.com|fsx-csi-/,
  repository: /kubernetes-sigs(\.github\.io)?\/aws-fsx-csi-driver|^aws-fsx-csi-driver$/,
  account: { path: ["controller", "serviceAccount"], name: "fsx-csi-controller-sa" },
  addonNamespace: "kube-system",
  callsOnlyAws: true,
  rights: {
    managedPolicy: "AmazonFSxFullAccess",
    flags: ["attach_fsx_lustre_csi_policy", "attach_aws_fsx_lustre_csi_policy"],
    needs: [
      {
        when: { kinds: ["StorageClass"], at: "parameters.subnetId" },
        actions: actionsOf("fsx", "CreateFileSystem DescribeFileSystems"),
        resource: "*",
        effect: "no file system is created and claims stay Pending",
      },
    ],
  },
  pitfalls: once((): readonly Pitfall[] => [NOT_BESIDE_ADDON]),
} satisfies Component;
