import { istioChart } from "../charts/istio";
import type { Component } from "../component";

export default {
  name: "istio-base",
  chartName: "base",
  repository: /istio/,
  chart: istioChart("base"),
} satisfies Component;
