import { once } from "../../common/memo";
import type { Component } from "../component";
import { off, on, type Pitfall } from "../pitfalls/pitfall";

export default {
  name: "cilium",
  repository: /cilium/,
  // Source: `detectCniIncompatibility` in istio/istio, and the chart's `cilium-configmap.yaml`.
  pitfalls: once((): readonly Pitfall[] => [
    {
      settings: ["bpf.masquerade"],
      when: [{ beside: "ztunnel" }],
      severity: "warning",
      says: ({ subject, setting }) =>
        `${subject} has ${setting}, which breaks the address that Istio's ambient mode gives to probes, so pods in the mesh fail them.`,
      error: "detected Cilium CNI with 'enable-bpf-masquerade=true'",
      cure: { to: false },
    },
    {
      settings: ["cni.exclusive"],
      is: true,
      default: true,
      when: [{ beside: "istio-cni" }, on("cni.install"), off("cni.customConf")],
      severity: "warning",
      says: ({ subject, setting }) =>
        `${subject} keeps overwriting the configuration of Istio's CNI plugin unless ${setting} is false, so new pods miss the mesh.`,
      error: "detected Cilium CNI with 'cni-exclusive=true'",
      cure: { to: false },
    },
    {
      settings: ["socketLB.enabled"],
      when: [{ beside: "istiod" }, off("socketLB.hostNamespaceOnly")],
      severity: "warning",
      says: ({ subject }) =>
        `${subject} picks a Service's pod before Istio's proxy sees the request, unless socketLB.hostNamespaceOnly is true.`,
      error: "detected Cilium CNI with 'bpf-lb-sock=true'",
      cure: { setting: "socketLB.hostNamespaceOnly", to: true },
    },
  ]),
} satisfies Component;
