import { isStandIn } from "../../schema/mismatch";

/** Whether a name, or a wildcard that stands for any labels as in Istio and the Gateway API, takes in a host. */
function includesHost(name: string, host: string): boolean {
  return name === host || (name.startsWith("*") && host.endsWith(name.slice(1)));
}

/** Whether some request could match both names. */
export function mayOverlap(one: string, other: string): boolean {
  return isStandIn(one) || isStandIn(other) || includesHost(one, other) || includesHost(other, one);
}

/** A certificate's wildcard stands for one label. */
export function certifies(name: string, host: string): boolean {
  return isStandIn(name) || isStandIn(host) || name === host || name === host.replace(/^[^.]+/, "*");
}

export function isWithin(host: string, domain: string): boolean {
  return host === domain || host.endsWith(`.${domain}`);
}
