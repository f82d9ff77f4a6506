import { once } from "../../common/memo";
import type { Component } from "../component";
import { oneOf, type Pitfall, unset, within } from "../pitfalls/pitfall";

const MODES = ["strict", "standard"];
const SET_BY_HAND = /set env .*aws-node|"kubernetes_env"/;

export default {
  name: "vpc-cni",
  signature: /aws-cni|\baws-node\b(?!-termination)|\bipamd\b|ENIConfig/,
  aliases: ["aws-vpc-cni"],
  chartName: "aws-vpc-cni",
  repository: /aws\.github\.io\/eks-charts|github\.com\/aws\/eks-charts|^(eks|eks-charts|aws)$/,
  chart: {
    repository: "aws/eks-charts",
    directories: ["stable/aws-vpc-cni"],
    tagPrefix: "v",
  },
  account: { path: ["serviceAccount"], name: "aws-node" },
  addonNamespace: "kube-system",
  callsOnlyAws: true,
  // Sources: `validateEnvVars` in `cmd/aws-vpc-cni/main.go`, and `isConfigValid` in `pkg/ipamd/ipamd.go`.
  pitfalls: once((): readonly Pitfall[] => [
    ...[
      { settings: ["env.ENABLE_IPv6", "init.env.ENABLE_IPv6"], is: true, cure: { to: "false" } },
      { settings: ["env.ENABLE_IPv4"], is: false, cure: { to: "true" } },
    ].map((row): Pitfall => ({
      ...row,
      when: [{ unless: "is for IPv6" }],
      says: ({ setting, value }) =>
        `The cluster is for IPv4, and the CNI runs one family only, so with ${setting} "${value}" its pods get no address.`,
      error: "VPC CNI currently does not support dual stack mode",
    })),
    ...[
      { settings: ["env.ENABLE_PREFIX_DELEGATION"], is: false, cure: { to: "true" } },
      { settings: ["env.AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG"], is: true, cure: { to: "false" } },
    ].map((row): Pitfall => ({
      ...row,
      when: [{ if: "is for IPv6" }],
      says: ({ setting, value }) => `On a cluster for IPv6, the CNI refuses to start with ${setting} "${value}".`,
      error: "IPv6 is supported only in Prefix Delegation mode",
    })),
    { ...oneOf(["env.POD_SECURITY_GROUP_ENFORCING_MODE"], MODES), when: [{ setting: "env.ENABLE_POD_ENI" }] },
    within(["env.AWS_VPC_ENI_MTU", "env.POD_MTU"], 576, 9001),
    {
      settings: ["env.AWS_VPC_K8S_CNI_VETHPREFIX"],
      satisfies: (prefix) => prefix.length > 4 || ["eth", "lo", "vlan"].includes(prefix),
      says: ({ setting }) =>
        `The CNI refuses to start unless ${setting} has at most four letters, and is not eth, lo or vlan.`,
      error: "AWS_VPC_K8S_CNI_VETHPREFIX cannot be",
    },
    {
      settings: ["env.AWS_VPC_K8S_PLUGIN_LOG_FILE"],
      is: "stdout",
      says: ({ setting }) =>
        `The CNI refuses to start while ${setting} is stdout, on which its plugin answers the runtime.`,
      error: "AWS_VPC_K8S_PLUGIN_LOG_FILE cannot be set to stdout",
      cure: { to: "stderr" },
    },
  ]),
  needs: once((): readonly Pitfall[] => [
    {
      settings: ["env.AWS_VPC_K8S_CNI_EXTERNALSNAT"],
      when: [{ if: "has nodes in a public subnet" }, ...unset("env.AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG")],
      says: ({ setting }) =>
        `With ${setting}, pods leave by their own private addresses, so those on nodes in public subnets cannot reach the internet.`,
      cure: { to: "false" },
    },
    {
      settings: ["env.MINIMUM_IP_TARGET"],
      satisfies: (count) => Number(count) > 0,
      when: [
        { setting: "env.WARM_IP_TARGET", is: 0, default: 0 },
        { setting: "env.ENABLE_PREFIX_DELEGATION", is: false, default: false },
      ],
      says: ({ setting, value }) =>
        `With ${setting} and no WARM_IP_TARGET, the CNI takes no more than ${value} addresses for a node, so further pods get none.`,
      cure: { setting: "env.WARM_IP_TARGET", to: "1" },
    },
    {
      settings: ["enableWindowsIpam"],
      is: false,
      default: false,
      when: [{ if: "has Windows nodes" }],
      unlessMentioned: /enable-windows-ipam/,
      says: ({ setting }) => `Pods on the Windows nodes get no address unless ${setting} is "true".`,
      cure: { to: "true" },
    },

    {
      settings: ["env.AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG"],
      is: false,
      default: false,
      reliedOnBy: { kind: "ENIConfig" },
      unlessMentioned: SET_BY_HAND,
      says: ({ setting, object }) =>
        `The CNI reads ${object} only when ${setting} is "true", so pods stay in the nodes' subnets.`,
      cure: { to: "true" },
    },
    {
      settings: ["env.ENABLE_POD_ENI"],
      is: false,
      default: false,
      reliedOnBy: { kind: "SecurityGroupPolicy" },
      when: [{ unless: "runs Auto Mode or Fargate" }],
      unlessMentioned: SET_BY_HAND,
      says: ({ setting, object }) => `Pods get the security groups of ${object} only when ${setting} is "true".`,
      cure: { to: "true" },
    },
    {
      settings: ["init.env.DISABLE_TCP_EARLY_DEMUX"],
      is: false,
      default: false,
      when: [
        { setting: "env.ENABLE_POD_ENI" },
        { setting: "env.POD_SECURITY_GROUP_ENFORCING_MODE", is: "strict", default: "strict" },
        { if: "probes pods with groups" },
      ],
      unlessMentioned: /aws-vpc-cni-init/,
      says: ({ setting }) =>
        `The kubelet cannot probe pods that have security groups of their own unless ${setting} is "true", so they never become ready.`,
      cure: { to: "true" },
    },
    {
      settings: ["env.ENABLE_POD_ENI"],
      when: [{ if: "has only burstable nodes" }, { unless: "runs Auto Mode or Fargate" }],
      reliedOnBy: { kind: "SecurityGroupPolicy" },
      says: ({ object }) =>
        `The pods of ${object} will stay Pending, as no instance of the t family can give a pod security groups.`,
      error: "Insufficient vpc.amazonaws.com/pod-eni",
    },
    {
      settings: ["env.ENABLE_POD_ENI"],
      when: [{ unless: "may attach interfaces" }],
      reliedOnBy: { kind: "SecurityGroupPolicy" },
      unlessMentioned: /VPCResourceController/,
      says: ({ object }) =>
        `The pods of ${object} will stay Pending, as the cluster's role lacks the policy AmazonEKSVPCResourceController.`,
      error: "Insufficient vpc.amazonaws.com/pod-eni",
    },
    {
      settings: ["enableNetworkPolicy"],
      is: false,
      default: false,
      reliedOnBy: { kind: "NetworkPolicy" },
      when: [{ unless: "has another CNI" }, { unless: "runs Auto Mode or Fargate" }],
      says: ({ setting, object }) => `The CNI does not enforce ${object} unless ${setting} is "true".`,
      // Many charts and Kustomize bases include network policies that the user does not expect to be enforced.
      severity: "info",
      cure: { to: "true" },
    },
    {
      settings: ["env.WARM_PREFIX_TARGET"],
      is: 0,
      when: [{ setting: "env.ENABLE_PREFIX_DELEGATION" }, ...unset("env.WARM_IP_TARGET", "env.MINIMUM_IP_TARGET")],
      says: ({ setting }) =>
        `With prefixes, the CNI refuses to start while ${setting} is 0 and there is no target for addresses.`,
      error: "WARM_PREFIX_TARGET = 0 is not supported",
      cure: { to: "1" },
    },
    {
      settings: ["env.WARM_PREFIX_TARGET"],
      when: unset("env.ENABLE_PREFIX_DELEGATION"),
      says: ({ setting }) => `${setting} has no effect unless env.ENABLE_PREFIX_DELEGATION is "true".`,
      severity: "info",
    },
  ]),
} satisfies Component;
