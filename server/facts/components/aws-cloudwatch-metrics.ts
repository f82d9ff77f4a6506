import type { Component } from "../component";
import { actionsOf } from "../rights";

/** The agent looks for the exporters of GPUs by their Services, unless it is told not to. */
const SEEKS_EXPORTERS = /^(?![^]*"accelerated_compute_metrics"\s*:\s*false)[^]*"kubernetes"\s*:/;

export default {
  name: "aws-cloudwatch-metrics",
  repository: /aws\.github\.io\/eks-charts|github\.com\/aws\/eks-charts|^(eks|eks-charts|aws)$/,
  chart: {
    repository: "aws/eks-charts",
    directories: ["stable/aws-cloudwatch-metrics"],
    tagPrefix: "v",
  },
  account: { path: ["serviceAccount"] },
  clusterValues: [{ path: "clusterName", holds: "name", effect: "its metrics show under another cluster" }],
  watches: [
    { group: "", resource: "services", since: "1.300039.0", onlyIfConfigured: SEEKS_EXPORTERS, isOptional: true },
  ],
  rights: {
    usesHostNetwork: true,
    managedPolicy: "CloudWatchAgentServerPolicy",
    flags: ["attach_cloudwatch_observability_policy", "attach_aws_cloudwatch_observability_policy"],
    needs: [{ actions: actionsOf("logs", "PutLogEvents CreateLogStream"), effect: "nothing reaches CloudWatch" }],
  },
} satisfies Component;
