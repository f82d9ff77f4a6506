import { addAddonWithRights } from "../../fixes/identity/grant";
import { EBS_CSI_RIGHTS } from "../../fixes/identity/rights";
import { claimsOf, ebsClassOf, hasEbsDriver } from "../../model/kubernetes/storage";
import { lackOf } from "../../model/stack";
import { eksExample } from "../examples";
import { suppliedByGuess } from "../guessed";
import { defineRule } from "../rule";
import { claimExample, driverExample } from "./examples";

const CLAIM = claimExample("storageClassName: gp2");

export const ebsCsiDriverMissing = defineRule({
  id: "ebs-csi-driver-missing",
  severity: "warning",
  page: () => ({
    summary: "A volume claim needs the EBS CSI driver, and nothing installs it.",
    why: `Every cluster has the class \`gp2\`, but since 1.23 only the EBS CSI driver creates its volumes, and EKS does not install
  that driver unasked. Auto Mode has a provisioner of its own, \`ebs.csi.eks.amazonaws.com\`, and serves no other class. A claim counts whether it is a manifest,
      a StatefulSet's template, or asked for in a chart's values.`,
    exceptions: `Silent when the add-on, the chart or the driver's manifests are in a root or folder that is or may be the cluster's, when a module that is not known
  may install it, and when no cluster is in the files. Suppress it if the driver was installed by hand.`,
    symptoms: [
      {
        example: "Waiting for a volume to be created either by the external provisioner 'ebs.csi.aws.com' or manually",
        pattern:
          /aiting for a volume to be created,? either by (?:the )?external provisioner \\?["']ebs\.csi\.aws\.com/,
        cause: "usual",
      },
      {
        example: 'running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded',
        pattern: /binding volumes: (?:context deadline exceeded|timed out waiting)/,
        cause: "possible",
      },
    ],
    outsideTheFiles: `\`kubectl get pods -n kube-system -l app=ebs-csi-controller\` shows whether the driver runs. If it does, its log says
  why it creates no volume.`,
    examples: { bad: eksExample(20, "") + CLAIM, good: eksExample(20, driverExample()) + CLAIM },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/ebs-csi.html"],
  }),
  fixes: {
    "add-ebs-csi-addon": {
      safety: "unsafe",
      description:
        "Adds the EKS add-on, with a role that has `AmazonEBSCSIDriverPolicy`. It is not offered in Auto Mode.",
    },
  },
  *check(stack) {
    for (const claim of claimsOf(stack)) {
      const { subject, cluster, place } = claim;
      const name = ebsClassOf(claim);
      if (name === undefined || hasEbsDriver(cluster) !== false) continue;
      const ending = cluster.isAutoMode ? ": Auto Mode serves only classes of ebs.csi.eks.amazonaws.com" : "";
      yield (
        suppliedByGuess(cluster, "the EBS CSI driver") ?? {
          subject,
          at: place,
          message: `${subject.label} gets no volume, because class ${name} needs the EBS CSI driver and nothing installs it on ${cluster.label}${ending}.`,
          related: [{ at: cluster.place, message: "The cluster with no driver." }],
          causes: [lackOf(stack, `a driver on ${cluster.label}`)],
          fixes: () => [
            {
              id: "add-ebs-csi-addon",
              title: "Add the EBS CSI add-on, with a role",
              patch: cluster.isAutoMode === false ? addAddonWithRights(cluster, EBS_CSI_RIGHTS) : undefined,
            },
          ],
        }
      );
    }
  },
});
