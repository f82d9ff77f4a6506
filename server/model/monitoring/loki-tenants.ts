import type { Field } from "../../evaluate/field";
import { sketch } from "../../evaluate/text";
import { atLeast } from "../../facts/version";
import { mayShareCluster } from "../clusters/links";
import type { Install } from "../installs/install";
import { installsOf } from "../installs/installs";
import { isWhollyKnown } from "../traffic/frontends";
import { MONITORING_ERRORS, type MonitoringFault } from "./fault";

export function clientsWithoutTenant(install: Install): MonitoringFault[] {
  const config = install.values.get("config");
  if (install.component !== "promtail" || install.via === "values-file" || !config.get("snippets").isAbsent) return [];
  return config
    .get("clients")
    .items()
    .items.filter((client) => ["tenant_id", "headers", "basic_auth"].every((key) => client.get(key).isAbsent))
    .flatMap((client) => missingTenant(install, client.get("url"), "a client with no tenant_id"));
}

/** The chart loki asks each request for a tenant, unless it is told not to. */
export function missingTenant({ stack, cluster }: Install, url: Field, client: string): MonitoringFault[] {
  const [loki, ...others] = installsOf(stack, "loki", "loki-stack", "loki-distributed").items.filter((each) =>
    mayShareCluster(each.cluster, cluster),
  );
  const isInCluster = /^http:\/\/[\w-]*loki[\w-]*(\.[\w…-]+(\.svc[\w.]*)?)?([:/]|$)/.test(
    url.value ? sketch(url.value) : "",
  );
  if (
    loki?.component !== "loki" ||
    others.length > 0 ||
    !isInCluster ||
    !isWhollyKnown(loki) ||
    !atLeast(loki.chart?.version ?? "0.0.0", "3.0.0")
  )
    return [];
  const overrides = [
    "loki.config",
    "loki.structuredConfig",
    "loki.tenants",
    "gateway.nginxConfig",
    "gateway.basicAuth",
  ];
  const isRequired =
    loki.values.get("loki", "auth_enabled").bool(true) &&
    overrides.every((path) => loki.values.get(...path.split(".")).isAbsent);
  const problem = `has ${client}, and ${loki.label} refuses such requests unless loki.auth_enabled is false`;
  return isRequired ? [{ field: url, problem, error: MONITORING_ERRORS.tenant }] : [];
}
