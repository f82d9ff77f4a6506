import type { ChartValues } from "../../model/kubernetes/chart-values";
import { setChartValue } from "../installs/values";
import { assign, type Code, type Patch } from "../write";

export function setValue({ install, values }: ChartValues, path: readonly string[], code: Code): Patch {
  return install ? setChartValue(install, path, code) : assign(values.get(...path), code);
}
