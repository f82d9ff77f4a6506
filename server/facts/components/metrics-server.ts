import { once } from "../../common/memo";
import type { Component } from "../component";
import { ignoredWhile, NOT_BESIDE_ADDON, serviceMonitor, type Pitfall } from "../pitfalls/pitfall";
import { CRITICAL } from "../pods";

const API = {
  portValue: ["containerPort"],
  hostNetwork: ["hostNetwork", "enabled"],
  effect: "`kubectl top` and autoscaling get no metrics",
  domains: ["k8s.io"],
};

export default {
  name: "metrics-server",
  signature: /metrics\.k8s\.io|Failed to scrape node/,
  repository: /kubernetes-sigs(\.github\.io)?\/metrics-server|^metrics-server$/,
  chart: {
    repository: "kubernetes-sigs/metrics-server",
    directories: ["charts/metrics-server"],
    tagPrefix: "metrics-server-helm-chart-",
  },
  account: { path: ["serviceAccount"] },
  addonNamespace: "kube-system",
  hasService: true,
  webhooks: [
    { ...API, since: "3.5.0", before: "3.10.0", port: 4443 },
    { ...API, since: "3.10.0", port: 10250 },
  ],
  // Source: the EKS module's rules for the node security group.
  addonWebhooks: [{ ...API, port: 10251 }],
  needs: once((): readonly Pitfall[] => [
    serviceMonitor("serviceMonitor.enabled", [{ setting: "metrics.enabled" }]),
    ignoredWhile({ setting: "metrics.enabled", is: false, default: false }, ["serviceMonitor.enabled"]),
  ]),
  program: {
    image: "metrics-server",
    flags: { "secure-port": "containerPort" },
    lists: [],
    defaults: {},
    ownKeys: [],
    usualKeys: [],
  },
  pods: [{ path: [] }],
  addonPods: [{ path: [], tolerates: [CRITICAL] }],
  mistakes: { replicaCount: { meant: "replicas" }, extraArgs: { meant: "args" } },
  // Source: its README.
  kubernetes: [
    { since: "0.7.0", before: "0.8.0", oldest: "1.27" },
    { since: "0.8.0", before: "0.9.0", oldest: "1.31" },
    { since: "0.9.0", oldest: "1.34" },
  ],
  pitfalls: once((): readonly Pitfall[] => [NOT_BESIDE_ADDON]),
} satisfies Component;
