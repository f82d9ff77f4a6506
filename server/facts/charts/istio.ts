import type { ChartSource } from "./source";

/** Istio's charts are released together, from one repository. */
export function istioChart(directory: string): ChartSource {
  return {
    repository: "istio/istio",
    directories: [`manifests/charts/${directory}`],
    tagPrefix: "",
    versionFromTag: true,
    since: "1.18.0",
    defaultsUnder: ["_internal_defaults_do_not_set", "defaults"],
    // The templates merge the values with profiles, and read them from the result.
    free: [""],
  };
}
