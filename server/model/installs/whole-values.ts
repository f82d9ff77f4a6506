import type { Install, Via } from "./install";

/** A lone values file may be one of several, and a Deployment's flags are only some of the values. */
const PARTLY_READ: readonly Via[] = ["values-file", "manifest", "foreign-module", "command"];

/** Whether a value that is absent takes the default of the component's own chart or add-on. */
export function hasAllValues({ via, addon, chart }: Install): boolean {
  // A chart among the files that is no copy of a known release has keys and defaults of its own.
  const isKnownChart =
    chart?.publisher === "upstream" && (chart.directory === undefined || chart.release !== undefined);
  return !PARTLY_READ.includes(via) && (addon !== undefined || isKnownChart);
}
