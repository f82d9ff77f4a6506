import { istioChart } from "../charts/istio";
import type { Component } from "../component";

export default {
  name: "istio-gateway",
  reliesOn: ["istiod", "aws-load-balancer-controller"],
  chartName: "gateway",
  repository: /istio/,
  chart: { ...istioChart("gateway"), free: ["profile", "platform", "compatibilityVersion", "defaults"] },
  hasService: true,
  loadBalancer: "service",
} satisfies Component;
