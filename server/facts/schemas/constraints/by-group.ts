import type { Constraint } from "../constraint";
import { gatewayApiConstraints } from "./gateway-api";
import { fluxConstraints } from "./gitops";
import { istioConstraints, istioSecurityConstraints } from "./istio";
import { monitoringConstraints } from "./monitoring";
import { autoModeClassConstraints } from "./node-classes";
import { snapshotConstraints, veleroConstraints } from "./storage";
import { autoModeBalancerConstraints } from "./traffic";

/** For the API groups that have no schema in the tables, by the end of the group's name. */
const BY_GROUP: Readonly<Record<string, () => readonly Constraint[]>> = {
  "snapshot.storage.k8s.io": snapshotConstraints,
  "velero.io": veleroConstraints,
  "eks.amazonaws.com": () => [...autoModeBalancerConstraints(), ...autoModeClassConstraints()],
  "gateway.networking.k8s.io": gatewayApiConstraints,
  "monitoring.coreos.com": monitoringConstraints,
  "networking.istio.io": istioConstraints,
  "security.istio.io": istioSecurityConstraints,
  "toolkit.fluxcd.io": fluxConstraints,
};

export function constraintsOfGroup(group: string): readonly Constraint[] {
  return Object.entries(BY_GROUP).find(([end]) => group === end || group.endsWith(`.${end}`))?.[1]() ?? [];
}
