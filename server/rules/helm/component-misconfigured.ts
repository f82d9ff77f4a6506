import { COMPONENTS } from "../../facts/components/all";
import { misconfigurationsOf } from "../../model/pitfalls/needs";
import { faultOf, symptomsOf } from "../pitfalls";
import { defineRule } from "../rule";

const example = (more: string): string => `
  #- main.tf
  resource "helm_release" "loki" {
    name       = "loki"
    repository = "https://grafana.github.io/helm-charts"
    chart      = "loki"
    version    = "6.30.0"
    values     = [file("\${path.module}/loki.yaml")]
  }

  #- loki.yaml
  deploymentMode: SingleBinary
  singleBinary: { replicas: 1 }
  loki:
    useTestSchema: true
    commonConfig: { replication_factor: 1 }
    storage: { type: filesystem }${more}`;

export const componentMisconfigured = defineRule({
  id: "component-misconfigured",
  severity: "error",
  page: () => ({
    summary: "A chart's values are each valid, and cannot work together or on EKS.",
    why: `Charts refuse some combinations when they render, and programs refuse others when they start: Loki with replicas for two
      deployment modes, external-dns with both a prefix and a suffix for its records. It is a warning where the program runs and
      fails at its job.`,
    exceptions: "Silent when a value is unknown, and for a chart of another publisher.",
    symptoms: symptomsOf(COMPONENTS.flatMap(({ pitfalls }) => pitfalls?.() ?? [])),
    outsideTheFiles: "Compare the values that the release runs with, from `helm get values`, with those in the files.",
    examples: {
      bad: example(""),
      good: example("\n  read: { replicas: 0 }\n  write: { replicas: 0 }\n  backend: { replicas: 0 }"),
    },
    references: ["https://grafana.com/docs/loki/latest/setup/install/helm/"],
  }),
  fixes: {
    "correct-values": {
      safety: "unsafe",
      description: "Sets or removes the value that the message names, which changes what runs.",
    },
  },
  check: (stack) => misconfigurationsOf(stack).map((match) => faultOf(match, "correct-values")),
});
