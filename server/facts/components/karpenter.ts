import { once } from "../../common/memo";
import type { Need, Usage } from "../rights";
import type { Component, Webhook } from "../component";
import type { Pitfall } from "../pitfalls/pitfall";
import { karpenterConstraints } from "../schemas/constraints/karpenter";
import { karpenterPitfalls } from "../pitfalls/karpenter";
import { actionsOf } from "../rights";
import { CRITICAL } from "../pods";
import { atLeast } from "../version/order";

const WEBHOOK = {
  port: 8443,
  portValue: ["webhook", "port"],
  effect: "its node pools and node classes cannot be created",
  domains: ["karpenter.sh", "k8s.aws"],
};
const switched = (isOn: boolean): Webhook => ({ ...WEBHOOK, switch: { path: ["webhook", "enabled"], isOn } });

/** Each minor from 0.33 came with the webhook off, and a patch release turned it on to convert objects to `v1`. */
function webhooksOfMinor(since: string, onFrom: string, before: string): Webhook[] {
  return [
    { ...switched(false), since, before: onFrom },
    { ...switched(true), since: onFrom, before },
  ];
}

const NO_NODE = "it starts no node";
const NODE_CLASS = ["EC2NodeClass"];

function selecting(since: string, key: string, action: string): Need {
  const when = { kinds: NODE_CLASS, at: `spec.${key}` };
  return { since, when, actions: [action], resource: "*", effect: "a node class never becomes ready" };
}

/** An alias decides the family only where none is named. Source: `ResolveClusterCIDR`, and its callers. */
const AL2023_CLASSES: readonly Usage[] = [
  { kinds: NODE_CLASS, has: { "spec.amiFamily": "AL2023" } },
  { kinds: NODE_CLASS, at: "spec.amiSelectorTerms.*.alias", matches: /^al2023@/, objectLacks: ["spec.amiFamily"] },
];

const CLUSTER_NAME = {
  holds: "cluster name",
  unless: ["controller.env", "controller.envFrom"],
  effect: "Karpenter will stop as soon as it starts",
} as const;

export default {
  name: "karpenter",
  reliesOn: ["karpenter-crd"],
  signature:
    /\bNodeClaim|\bNodePool|\bnode(?:pool|claim)\b|EC2NodeClass|AWSNodeTemplate|"controller":"nodeclass|controller\.provision/,
  repository: /public\.ecr\.aws\/karpenter|charts\.karpenter\.sh|^karpenter$/,
  chart: {
    repository: "aws/karpenter-provider-aws",
    directories: ["charts/karpenter"],
    tagPrefix: "v",
    versionFromTag: true,
    since: "0.6.0",
    imageTag: ["controller", "image", "tag"],
    prefixedTags: { since: "0.17.0", before: "0.35.0" },
    formerHome: { repository: /charts\.karpenter\.sh/, last: "0.16.3" },
  },
  account: { path: ["serviceAccount"] },
  hasService: true,
  callsOnlyAws: true,
  webhooks: [
    { ...WEBHOOK, since: "0.16.0", before: "0.32.0" },
    { ...switched(true), since: "0.32.0", before: "0.33.0" },
    ...webhooksOfMinor("0.33.0", "0.33.8", "0.34.0"),
    ...webhooksOfMinor("0.34.0", "0.34.9", "0.35.0"),
    ...webhooksOfMinor("0.35.0", "0.35.8", "0.36.0"),
    ...webhooksOfMinor("0.36.0", "0.36.5", "0.37.0"),
    ...webhooksOfMinor("0.37.0", "0.37.3", "1.1.0"),
  ],
  resources: {
    groups: ["karpenter.sh", "karpenter.k8s.aws"],
    source: {
      repository: "aws/karpenter-provider-aws",
      tagPrefix: "v",
      since: "0.20.0",
      files: /^pkg\/apis\/crds\/.*(nodepools|nodeclasses|provisioners|nodetemplates|nodeoverlays)\.yaml$/,
    },
    successors: { Provisioner: "NodePool", AWSNodeTemplate: "EC2NodeClass" },
    constraints: karpenterConstraints,
  },
  // Sources: its upgrade guide, and the CloudFormation template of its getting started guide.
  rights: {
    flags: ["attach_karpenter_controller_policy"],
    needs: [
      { actions: actionsOf("ec2", "CreateFleet RunInstances CreateLaunchTemplate CreateTags"), effect: NO_NODE },
      {
        actions: actionsOf(
          "ec2",
          `DescribeInstances DescribeInstanceTypes DescribeInstanceTypeOfferings DescribeLaunchTemplates
          DescribeSecurityGroups DescribeSubnets`,
        ),
        resource: "*",
        effect: NO_NODE,
      },
      { actions: ["iam:PassRole"], isOnNodeRoles: true, effect: NO_NODE },
      { actions: ["ec2:TerminateInstances"], effect: "it removes no node" },
      {
        when: { kinds: NODE_CLASS, at: "spec.amiSelectorTerms.*.alias" },
        actions: ["ssm:GetParameter"],
        resource: "ssm:*::parameter/aws/service/*",
        effect: "it finds no image for its nodes",
      },
      ...["settings.interruptionQueue", "settings.aws.interruptionQueueName"].map((at) => ({
        when: { at },
        actions: actionsOf("sqs", "GetQueueUrl ReceiveMessage DeleteMessage"),
        resource: "sqs:*:*:{}",
        effect: "it cannot read its interruption queue",
      })),
      {
        since: "0.25.0",
        when: { lacks: ["settings.clusterEndpoint", "settings.aws.clusterEndpoint", "controller.env"] },
        actions: ["eks:DescribeCluster"],
        resource: "*",
        effect: "it cannot find the cluster's endpoint and exits",
      },
      ...AL2023_CLASSES.map((when) => ({
        since: "0.37.0",
        when,
        actions: ["eks:DescribeCluster"],
        resource: "*",
        effect: "it cannot find the cluster's service range, and a node class for AL2023 never becomes ready",
      })),
      { since: "0.32.0", when: { kinds: NODE_CLASS }, actions: ["ec2:DescribeImages"], resource: "*", effect: NO_NODE },
      {
        since: "0.32.0",
        when: { kinds: NODE_CLASS, at: "spec.role" },
        actions: actionsOf(
          "iam",
          "GetInstanceProfile CreateInstanceProfile TagInstanceProfile AddRoleToInstanceProfile",
        ),
        resource: "iam::*:instance-profile/*",
        effect: "its node classes get no instance profile",
      },
      {
        since: "0.32.0",
        when: { kinds: NODE_CLASS, at: "spec.role" },
        actions: actionsOf("iam", "RemoveRoleFromInstanceProfile DeleteInstanceProfile"),
        resource: "iam::*:instance-profile/*",
        effect: "it cannot delete the instance profiles that it makes",
      },
      {
        since: "1.7.0",
        when: { keeps: { "settings.isolatedVPC": "false" } },
        actions: ["iam:ListInstanceProfiles"],
        resource: "*",
        effect: "it logs denials and removes no unused instance profile",
      },
      selecting("1.3.0", "capacityReservationSelectorTerms", "ec2:DescribeCapacityReservations"),
      selecting("1.11.0", "placementGroupSelector", "ec2:DescribePlacementGroups"),
      {
        since: "1.12.0",
        actions: ["ec2:DescribeInstanceStatus"],
        resource: "*",
        effect: "it replaces no instance that fails its status checks",
        isOptional: true,
      },
    ],
  },
  needs: once((): readonly Pitfall[] => [
    {
      settings: ["dnsPolicy"],
      is: "ClusterFirst",
      default: "ClusterFirst",
      since: "0.34.0",
      when: [{ if: "awaits Karpenter for DNS" }],
      says: ({ setting }) =>
        `With ${setting} ClusterFirst, Karpenter waits for CoreDNS, which has no node until Karpenter starts one.`,
      error: ".amazonaws.com: i/o timeout",
      firstApplyOnly: true,
      cure: { to: "Default" },
    },
    {
      settings: ["settings.featureGates.nodeOverlay"],
      is: false,
      default: false,
      before: "1.15.0",
      reliedOnBy: { kind: "NodeOverlay" },
      says: ({ setting, object }) => `Karpenter ignores ${object} while ${setting} is false.`,
      cure: { to: true },
    },
    {
      settings: ["settings.featureGates.staticCapacity"],
      is: false,
      default: false,
      since: "1.8.0",
      before: "1.15.0",
      reliedOnBy: { kind: "NodePool", field: ["spec", "replicas"] },
      says: ({ setting, object }) =>
        `Karpenter starts no nodes for the replicas of ${object} while ${setting} is false.`,
      cure: { to: true },
    },
  ]),
  pitfalls: karpenterPitfalls,
  pods: [{ path: [], tolerates: [CRITICAL], replicas: 2, onePerNode: { since: "0.27.0", replicas: 2 } }],
  mistakes: {
    "settings.interruptionQueueName": { meant: "settings.interruptionQueue" },
    "settings.aws.interruptionQueueName": { meant: "settings.interruptionQueue" },
    "settings.interruptionQueue": { meant: "settings.aws.interruptionQueueName" },
    replicaCount: { meant: "replicas" },
  },
  clusterValues: ["settings.clusterName", "settings.aws.clusterName", "clusterName"].map((path) => ({
    path,
    holds: "name",
    effect: "its nodes do not join this cluster",
  })),
  requiredValues: [
    { ...CLUSTER_NAME, path: "clusterName", before: "0.19.0" },
    { ...CLUSTER_NAME, path: "settings.aws.clusterName", since: "0.19.0", before: "0.32.0" },
    {
      ...CLUSTER_NAME,
      path: "settings.clusterName",
      since: "0.32.0",
      before: "0.33.0",
      unless: [...CLUSTER_NAME.unless, "settings.aws.clusterName"],
    },
    { ...CLUSTER_NAME, path: "settings.clusterName", since: "0.33.0", before: "1.5.0" },
    { path: "settings.clusterName", since: "1.5.0", holds: "cluster name", effect: "The chart will fail to render" },
  ],
  // Source: `hack/docs/compatibilitymatrix_gen/compatibility.yaml`.
  kubernetes: [
    { before: "0.25.0", newest: "1.24" },
    { since: "0.25.0", before: "0.28.0", oldest: "1.21", newest: "1.25" },
    { since: "0.28.0", before: "0.31.0", oldest: "1.23", newest: "1.27" },
    { since: "0.31.0", before: "0.34.0", oldest: "1.23", newest: "1.28" },
    { since: "0.34.0", before: "0.37.0", oldest: "1.23", newest: "1.29" },
    { since: "0.37.0", before: "1.0.0", oldest: "1.23", newest: "1.30" },
    { since: "1.0.0", before: "1.0.5", oldest: "1.25", newest: "1.30" },
    { since: "1.0.5", before: "1.2.0", oldest: "1.25", newest: "1.31" },
    { since: "1.2.0", before: "1.5.0", oldest: "1.25", newest: "1.32" },
    { since: "1.5.0", before: "1.6.0", oldest: "1.26", newest: "1.33" },
    { since: "1.6.0", before: "1.9.0", oldest: "1.26", newest: "1.34" },
    { since: "1.9.0", before: "1.13.0", oldest: "1.26", newest: "1.35" },
    { since: "1.13.0", before: "1.15.0", oldest: "1.26", newest: "1.36" },
  ].map((range) => ({
    ...range,
    effect: atLeast(range.since ?? "0.0.0", "0.31.0") ? "it logs that the two are not compatible" : "it may fail there",
  })),
} satisfies Component;
