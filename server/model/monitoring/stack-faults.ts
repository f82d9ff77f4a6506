import type { Install } from "../installs/install";
import { unknownReceivers } from "./alertmanager";
import type { MonitoringFault } from "./fault";
import { grafanaFaultsOf } from "./grafana";
import { clientsWithoutTenant } from "./loki-tenants";
import { unlabelledMonitorOf } from "./monitors";

export function monitoringFaultsOf(install: Install): MonitoringFault[] {
  return [
    ...grafanaFaultsOf(install),
    ...unknownReceivers(install),
    ...clientsWithoutTenant(install),
    ...unscraped(install),
  ];
}

function unscraped(install: Install): MonitoringFault[] {
  const { field, prometheus, label = "" } = unlabelledMonitorOf(install) ?? {};
  const problem = `makes a ServiceMonitor that is not loaded, because ${prometheus?.label ?? ""} takes only those with the label release=${label}`;
  return field ? [{ field, problem }] : [];
}
