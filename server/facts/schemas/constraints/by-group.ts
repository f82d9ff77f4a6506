import type { Constraint } from "../constraint";
import { GATEWAY_API_CONSTRAINTS } from "./gateway-api";
import { FLUX_CONSTRAINTS } from "./gitops";
import { ISTIO_CONSTRAINTS, ISTIO_SECURITY_CONSTRAINTS } from "./istio";
import { MONITORING_CONSTRAINTS } from "./monitoring";
import { AUTO_MODE_CLASS_CONSTRAINTS } from "./node-classes";
import { SNAPSHOT_CONSTRAINTS, VELERO_CONSTRAINTS } from "./storage";
import { AUTO_MODE_BALANCER_CONSTRAINTS } from "./traffic";

/** For the API groups that have no schema in the tables, by the end of the group's name. */
const BY_GROUP: readonly (readonly [string, readonly Constraint[]])[] = [["snapshot.storage.k8s.io", SNAPSHOT_CONSTRAINTS], ["velero.io", VELERO_CONSTRAINTS], ["eks.amazonaws.com", [...AUTO_MODE_BALANCER_CONSTRAINTS, ...AUTO_MODE_CLASS_CONSTRAINTS]], ["gateway.networking.k8s.io", GATEWAY_API_CONSTRAINTS], ["monitoring.coreos.com", MONITORING_CONSTRAINTS], ["networking.istio.io", ISTIO_CONSTRAINTS], ["security.istio.io", ISTIO_SECURITY_CONSTRAINTS], ["toolkit.fluxcd.io", FLUX_CONSTRAINTS]];

export function constraintsOfGroup(group: string): readonly Constraint[] {
  return BY_GROUP.find(([end]) => group === end || group.endsWith(`.${end}`))?.[1] ?? [];
}
