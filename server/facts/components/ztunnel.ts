import { istioChart } from "../charts/istio";
import type { Component } from "../component";

export default {
  name: "ztunnel",
  reliesOn: ["istiod", "istio-cni"],
  repository: /istio/,
  chart: istioChart("ztunnel"),
} satisfies Component;
