import type { Field } from "../../evaluate/field";
import { nearestSpelling } from "../../facts/nearest";
import { isStandIn } from "../../schema/mismatch";
import type { Install } from "../installs/install";
import { isWhollyKnown } from "../traffic/frontends";
import { MONITORING_ERRORS, type MonitoringFault } from "./fault";

export function unknownReceivers(install: Install): MonitoringFault[] {
  const alertmanager = install.values.get("alertmanager");
  const others = [
    ["stringConfig"],
    ["alertmanagerSpec", "useExistingSecret"],
    ["alertmanagerSpec", "alertmanagerConfiguration"],
  ];
  if (
    install.component !== "kube-prometheus-stack" ||
    !isWhollyKnown(install) ||
    !alertmanager.get("enabled").bool(true)
  )
    return [];
  const receivers = alertmanager.get("config", "receivers");
  const names = receivers
    .orDefault([{ name: "null" }])
    .items()
    .map((each) => each.get("name").string());
  if (!names.isComplete || names.items.some(isStandIn) || others.some((path) => !alertmanager.get(...path).isAbsent))
    return [];
  const within = (route: Field): Field[] => [
    route.get("receiver"),
    ...route.get("routes").items().items.flatMap(within),
  ];
  const top = alertmanager.get("config", "route");
  // The chart's own route leads to "null" unless the values name another.
  const usual = top.get("receiver").isAbsent && top.get("routes").value ? [top.get("receiver").orDefault("null")] : [];
  return [...usual, ...within(top)].flatMap((field) => {
    const name = field.string();
    if (name === undefined || isStandIn(name) || names.items.includes(name)) return [];
    const meant = field.entry && nearestSpelling(name, names.items);
    const problem = `routes alerts to "${name}", which is none of its receivers, so Alertmanager will not start`;
    return { field, problem, error: MONITORING_ERRORS.receiver, cure: meant ? { to: meant } : undefined };
  });
}
