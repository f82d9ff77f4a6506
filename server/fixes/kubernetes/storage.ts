import { atLeast } from "../../facts/version";
import type { Cluster } from "../../model/clusters/clusters";
import { installsOn } from "../../model/installs/installs";
import { DEFAULT_CLASS_SWITCH, EBS_DRIVER } from "../../model/kubernetes/storage";
import { setChartValue } from "../installs/values";
import type { Patch } from "../write";

/** The value came with driver 1.31.0, which is chart 2.31.0. */
export function enableDefaultClass(cluster: Cluster): Patch {
  const [driver] = installsOn(cluster, EBS_DRIVER);
  if (!driver || driver.chart?.publisher === "other") return undefined;
  const [version, least] = driver.addon ? [driver.appVersion, "1.31.0"] : [driver.chart?.version, "2.31.0"];
  return version === undefined || atLeast(version, least)
    ? setChartValue(driver, DEFAULT_CLASS_SWITCH, true)
    : undefined;
}
