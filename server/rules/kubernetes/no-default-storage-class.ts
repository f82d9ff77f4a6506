import { enableDefaultClass } from "../../fixes/kubernetes/storage";
import { claimsOf, hasBuiltInDefault, hasDefaultClass } from "../../model/kubernetes/storage";
import { eksExample } from "../examples";
import { suppliedByGuess } from "../guessed";
import { defineRule } from "../rule";
import { claimExample, driverExample } from "./examples";

const SWITCH = `

        configuration_values = jsonencode({ defaultStorageClass = { enabled = true } })`;

export const noDefaultStorageClass = defineRule({
  id: "no-default-storage-class",
  severity: "warning",
  page: () => ({
    summary: "A volume claim names no storage class, and the cluster has no default one.",
    why: `In a cluster that was created at 1.30 or later, EKS no longer marks \`gp2\` as the default class. A claim with no
  \`storageClassName\` then stays \`Pending\`, and so does every pod that mounts it. A claim counts whether it is a manifest,
      a StatefulSet's template, or asked for in a chart's values.`,
    exceptions: `Silent when a class, a patch or the EBS driver's \`defaultStorageClass\` marks a default in a root or folder that is or may be the cluster's, when the
  claim is for an existing volume, and when no cluster is in the files. Suppress it for a cluster that was created before 1.30
  and upgraded, which keeps its default.`,
    symptoms: [
      {
        example: "no persistent volumes available for this claim and no storage class is set",
        pattern: /no persistent volumes available for this claim and no storage class is set/,
        cause: "sole",
      },
      {
        example: "0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims",
        pattern: /unbound immediate PersistentVolumeClaims/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "The claim may come from a Helm chart. `kubectl get storageclass` marks the default class, if there is one.",
    examples: {
      bad: eksExample(20, driverExample()) + claimExample(),
      good: eksExample(20, driverExample(SWITCH)) + claimExample(),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/create-storage-class.html"],
  }),
  fixes: {
    "enable-default-storage-class": {
      safety: "unsafe",
      description:
        "Has the EBS CSI driver create a default `gp3` class, from which every claim with no class then gets a volume.",
    },
  },
  *check(stack) {
    for (const { subject, cluster, className, place } of claimsOf(stack)) {
      if (!className.isAbsent || hasBuiltInDefault(cluster) !== false || hasDefaultClass(cluster) !== false) continue;
      yield (
        suppliedByGuess(cluster, "a default storage class") ?? {
          subject,
          at: place,
          message: `${subject.label} gets no volume, because it names no storage class and ${cluster.label} has no default one, as EKS marks none from 1.30.`,
          related: [{ at: cluster.version.place, message: "The cluster." }],
          fixes: () => [
            {
              id: "enable-default-storage-class",
              title: "Have the EBS CSI driver create a default class",
              patch: enableDefaultClass(cluster),
            },
          ],
        }
      );
    }
  },
});
