import { CHART_POLICY } from "../../facts/external-dns-values";
import type { Install } from "../../model/installs/install";
import { flagsOf } from "../../model/installs/readers/deployments";
import { setChartValue } from "../installs/values";
import { append, type Patch } from "../write";

/** Sets the policy that every chart used to pass, and that deletes no record. */
export function setPolicy(install: Install): Patch {
  const container = install.workload?.container;
  if (!container) return setChartValue(install, ["policy"], CHART_POLICY);
  const list = container.get("args").or(container.get("command"));
  return flagsOf(container).given.some(({ name }) => name === "policy")
    ? undefined
    : append(list, `--policy=${CHART_POLICY}`);
}
