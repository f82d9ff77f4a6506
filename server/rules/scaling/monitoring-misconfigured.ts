import { escapeRegExp } from "../../common/regexp";
import { setChartValue } from "../../fixes/installs/values";
import { correct } from "../../fixes/write";
import { installsOf } from "../../model/installs/installs";
import { MONITORING_ERRORS } from "../../model/monitoring/fault";
import { monitoringFaultsOf } from "../../model/monitoring/stack-faults";
import { defineRule } from "../rule";

const example = (isDefault: boolean): string => `
  #- main.tf
  resource "helm_release" "monitoring" {
    name       = "monitoring"
    repository = "https://prometheus-community.github.io/helm-charts"
    chart      = "kube-prometheus-stack"
    version    = "79.5.0"
    values     = [file("\${path.module}/monitoring.yaml")]
  }

  #- monitoring.yaml
  grafana:
    additionalDataSources:
      - name: Traces
        type: tempo
        url: http://tempo:3200
        isDefault: ${isDefault}`;

export const monitoringMisconfigured = defineRule({
  id: "monitoring-misconfigured",
  severity: "warning",
  page: () => ({
    summary:
      "Grafana, Alertmanager or a client of Loki is given values that do not fit each other, or another release.",
    why: `Grafana exits when two data sources are the default, and kube-prometheus-stack and loki-stack each bring one. It signs requests
      to Amazon's Prometheus only when that is switched on, and its chart refuses secrets in \`grafana.ini\`. Alertmanager does not
      start with a route to a receiver that is not listed. Loki's chart asks every client for a tenant by default. And
      kube-prometheus-stack loads the ServiceMonitor of another chart only if it has the label \`release\`.`,
    exceptions:
      "Silent where a value is unknown, and where a secret, the environment or a gateway may supply what is missing.",
    symptoms: Object.values(MONITORING_ERRORS).map((error) => ({
      example: error,
      pattern: new RegExp(`(?<text>${escapeRegExp(error)})`),
      cause: "usual",
    })),
    outsideTheFiles:
      "Any ConfigMap with the label `grafana_datasource` adds data sources, and an `AlertmanagerConfig` adds routes.",
    examples: { bad: example(true), good: example(false) },
    references: ["https://grafana.com/docs/grafana/latest/administration/provisioning/#data-sources"],
  }),
  fixes: {
    "correct-values": {
      safety: "unsafe",
      description: "Makes the second data source an ordinary one, or names the receiver that was meant.",
    },
  },

  check: (stack) =>
    installsOf(stack).items.flatMap((install) =>
      monitoringFaultsOf(install).map(({ field, problem, error, cure }) => ({
        subject: install,
        at: field.entry ? field.keyPlace : install.place,
        message: `${install.label} ${problem}.`,
        about: { text: error === undefined ? [] : [error] },
        fixes: () =>
          cure && [
            {
              id: "correct-values",
              title: `Set ${field.name ?? ""} to ${cure.to}`,
              patch: "path" in cure ? setChartValue(install, cure.path, cure.to) : correct(field, cure.to),
            },
          ],
      })),
    ),
});
