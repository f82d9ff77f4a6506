import { once } from "../../common/memo";
import type { Component } from "../component";
import { serviceMonitor, type Pitfall } from "../pitfalls/pitfall";
import { actionsOf } from "../rights";

const ON_AWS = { keeps: { cloudProvider: "aws" } };

export default {
  name: "cluster-autoscaler",
  signature:
    /static_autoscaler\.go|auto_scaling_groups\.go|aws_(?:cloud_provider|manager)\.go|trigger scale-up|TriggerScaleUp|cannot be removed: /,
  repository: /kubernetes(\.github\.io)?\/autoscaler|^autoscaler$/,
  chart: {
    repository: "kubernetes/autoscaler",
    directories: ["cluster-autoscaler/charts/cluster-autoscaler", "charts/cluster-autoscaler"],
    tagPrefix: "cluster-autoscaler-chart-",
    since: "9.0.0",
  },
  account: { path: ["rbac", "serviceAccount"], stem: "aws-cluster-autoscaler" },
  hasService: true,
  serviceSwitch: ["service", "create"],
  callsOnlyAws: true,
  rights: {
    credentials: ["awsAccessKeyID", "extraEnvSecrets", "envFromSecret", "secretKeyRefNameOverride"],
    flags: ["attach_cluster_autoscaler_policy"],
    needs: [
      {
        when: ON_AWS,
        actions: actionsOf("autoscaling", "SetDesiredCapacity TerminateInstanceInAutoScalingGroup"),
        resource: "autoscaling:*:*:autoScalingGroup:*",
        effect: "no node group is scaled",
      },
      {
        when: ON_AWS,
        actions: ["autoscaling:DescribeAutoScalingGroups"],
        resource: "*",
        effect: "it finds no node group and exits",
      },
      {
        when: ON_AWS,
        since: "1.0.0",
        isOptional: true,
        actions: [
          ...actionsOf(
            "autoscaling",
            "DescribeAutoScalingInstances DescribeLaunchConfigurations DescribeScalingActivities",
          ),
          ...actionsOf("ec2", "DescribeInstanceTypes DescribeLaunchTemplateVersions"),
        ],
        resource: "*",
        effect: "it cannot scale a group up from no nodes",
      },
    ],
  },
  program: {
    image: "cluster-autoscaler",
    flags: { "cloud-provider": "cloudProvider" },
    lists: [],
    defaults: { cloudProvider: "gce" },
    ownKeys: ["autoDiscovery", "autoscalingGroups"],
    usualKeys: ["awsRegion", "cloudProvider"],
  },
  watches: [
    { group: "", resource: "namespaces", since: "1.22.0", isOptional: true },
    ...["csinodes", "csidrivers", "csistoragecapacities"].map((resource) => ({
      group: "storage.k8s.io",
      resource,
      since: "1.22.0",
      isOptional: true as const,
    })),
    { group: "storage.k8s.io", resource: "volumeattachments", since: "1.33.0" },
    ...["deviceclasses", "resourceclaims", "resourceslices"].map((resource) => ({
      group: "resource.k8s.io",
      resource,
      since: "1.35.0",
    })),
  ],
  needs: once((): readonly Pitfall[] => [
    serviceMonitor("serviceMonitor.enabled"),
    {
      settings: ["extraArgs.*key"],
      is: /^-/,
      says: ({ value }) =>
        `The chart puts two dashes before each key of extraArgs, so the autoscaler will refuse ${value}.`,
      error: "bad flag syntax",
    },
    {
      settings: ["expanderPriorities"],
      when: [{ setting: "extraArgs.expander", isNot: /priority/, default: "" }],
      says: ({ setting }) => `${setting} has no effect unless extraArgs.expander names priority.`,
      cure: { setting: "extraArgs.expander", to: "priority" },
    },
  ]),
  pods: [{ path: [] }],
  endpoints: ["autoscaling"],
  mistakes: { region: { meant: "awsRegion" }, replicas: { meant: "replicaCount" } },
  clusterValues: [
    {
      path: "autoDiscovery.clusterName",
      holds: "name",
      unless: ["autoDiscovery.tags", "autoscalingGroups"],
      effect: "it finds none of this cluster's node groups",
    },
    {
      path: "awsRegion",
      holds: "region",
      unless: ["extraEnv.AWS_REGION"],
      effect: "it looks for node groups in the wrong region",
    },
  ],
  requiredValues: [
    {
      path: "autoDiscovery.clusterName",
      holds: "cluster name",
      unless: ["autoscalingGroups", "autoscalingGroupsnamePrefix", "autoDiscovery.namespace", "autoDiscovery.labels"],
      effect: "The chart will install no Deployment",
    },
  ],
  // 1.32 lists them too and only logs the denial. Source: issue 36 of lablabs/terraform-aws-eks-cluster-autoscaler.
  chartNeeds: [
    { image: "1.33.0", chart: "9.46.3", resource: "volumeattachments", effect: "it never scales" },
    { image: "1.35.0", chart: "9.54.0", resource: "resourceslices", effect: "it may never scale", isUnconfirmed: true },
  ],
  // By the API versions that it lists: `policy/v1beta1` before 1.25, and from 1.24 and 1.35 those that came with 1.24 and 1.34.
  servedOn: [
    { before: "1.25.0", newest: "1.24", effect: "it keeps failing to list PodDisruptionBudgets" },
    { since: "1.25.0", before: "1.35.0", oldest: "1.24", effect: "it keeps failing to list CSIStorageCapacities" },
    { since: "1.35.0", oldest: "1.34", effect: "it waits for the API resource.k8s.io/v1 and never scales" },
  ],
  kubernetes: "same minor",
} satisfies Component;
