import { istioChart } from "../charts/istio";
import { rangesByMinor } from "../charts/rows";
import type { Component } from "../component";

export default {
  name: "istiod",
  signature: /\bistio\.io\b|istio-proxy/,
  reliesOn: ["istio-base", "istio-cni", "istio-gateway"],
  repository: /istio/,
  chart: istioChart("istio-control/istio-discovery"),
  hasService: true,
  webhooks: [{ port: 15017, effect: "pods that need a sidecar cannot be created", domains: ["istio.io"] }],
  // Source: `products/istio.md` of endoflife-date/endoflife.date.
  kubernetes: rangesByMinor([
    ["1.18", "1.24", "1.27"],
    ["1.19", "1.25", "1.28"],
    ["1.20", "1.25", "1.29"],
    ["1.21", "1.26", "1.29"],
    ["1.22", "1.27", "1.30"],
    ["1.23", "1.27", "1.30"],
    ["1.24", "1.28", "1.31"],
    ["1.25", "1.29", "1.32"],
    ["1.26", "1.29", "1.33"],
    ["1.27", "1.29", "1.33"],
    ["1.28", "1.30", "1.34"],
    ["1.29", "1.31", "1.35"],
    ["1.30", "1.32", "1.36"],
  ]),
} satisfies Component;
