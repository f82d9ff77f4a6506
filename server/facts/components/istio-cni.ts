import { istioChart } from "../charts/istio";
import type { Component } from "../component";

export default {
  name: "istio-cni",
  chartName: "cni",
  repository: /istio/,
  chart: istioChart("istio-cni"),
} satisfies Component;
