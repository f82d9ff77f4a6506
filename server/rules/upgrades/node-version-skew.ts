import { minorOf } from "../../facts/calendar";
import { skewedNodesOf } from "../../model/clusters/skew";
import { isWithinSkew } from "../../model/clusters/versions";
import { nodeGroupExample } from "../examples";
import { defineRule } from "../rule";

const onVersion = (version: string): string =>
  nodeGroupExample(`ami_type        = "AL2023_x86_64_STANDARD"\n        cluster_version = "${version}"`);

export const nodeVersionSkew = defineRule({
  id: "node-version-skew",
  severity: "warning",
  page: () => ({
    summary: "Nodes run a version of Kubernetes that is ahead of their control plane, or too far behind it.",
    why: `A kubelet may be up to three minor versions behind the API server, and never ahead. Nodes get their version from a
      setting of their own, or from the name of the image that is looked up for them. EKS refuses a managed group that is
      ahead, which is an error.`,
    exceptions: "Silent for nodes within that range, and where either version is unknown.",
    symptoms: [
      {
        example:
          "InvalidParameterException: Nodegroup Kubernetes version should be equal to Cluster kubernetes version 1.35",
        pattern: /Nodegroup Kubernetes version should be equal to Cluster kubernetes version/i,
        cause: "usual",
      },
    ],
    outsideTheFiles: "Compare `kubectl get nodes` with `kubectl version`.",
    examples: { bad: onVersion("1.36"), good: onVersion("1.34") },
    references: ["https://kubernetes.io/releases/version-skew-policy/"],
  }),
  fixes: {},
  *check(stack) {
    for (const { subject, field, version, cluster, controlPlane, isManaged } of skewedNodesOf(stack)) {
      if (isWithinSkew(version, controlPlane)) continue;
      const behind = minorOf(controlPlane) - minorOf(version);
      const distance = behind < 0 ? "ahead of" : `${behind} minor versions behind`;
      const isRefused = behind < 0 && isManaged;
      yield {
        subject,
        at: field.place,
        severity: isRefused ? "error" : "warning",
        message: `${subject.label} runs Kubernetes ${version}, ${distance} the control plane's ${controlPlane}, which ${isRefused ? "EKS will refuse" : "Kubernetes does not support"}.`,
        related: [{ at: cluster.version.place, message: "The cluster's version." }],
      };
    }
  },
});
