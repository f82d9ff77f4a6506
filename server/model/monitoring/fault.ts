import type { Field } from "../../evaluate/field";

/** Values of Grafana, Alertmanager or a client of Loki that do not fit each other, or another release. */
export interface MonitoringFault {
  readonly field: Field;
  /** Completes the install's label. */
  readonly problem: string;
  /** A part of the error that users meet. */
  readonly error?: string;
  readonly cure?: { readonly path: readonly string[]; readonly to: boolean } | { readonly to: string | boolean };
}

export const MONITORING_ERRORS = {
  defaults: "Only one datasource per organization can be marked as default",
  secret: "should not be defined explicitly in values",
  tenant: "no org id",
  receiver: "undefined receiver",
};
