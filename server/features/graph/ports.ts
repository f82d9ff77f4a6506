import type { Field } from "../../evaluate/field";
import { nodePortsOf, type PortRange } from "../../facts/modules";
import type { Cluster } from "../../model/clusters/clusters";
import type { NodeGroup } from "../../model/clusters/node-groups";
import { portsOf } from "../../model/network/ingress";
import { groupsOnNodes } from "../../model/network/node-security";
import { controlPlaneReaches } from "../../model/network/reachability";
import { resourcesOf } from "../../model/terraform/declarations";
import { collapsed, present } from "./words";

const LAST_PORT = 65535;
const MOST_RANGES = 12;

export interface OpenPorts {
  /** Those that are surely open, in order. */
  readonly ranges: readonly PortRange[];
  /** Whether all others are surely closed. */
  readonly isComplete: boolean;
}

/** The TCP ports on which the control plane reaches the nodes. */
export function openPortsOf(cluster: Cluster, nodes: NodeGroup): OpenPorts {
  const starts = turningPorts(cluster, nodes);
  const ranges: PortRange[] = [];
  let isComplete = true;
  for (const [index, from] of starts.entries()) {
    const isOpen = controlPlaneReaches(cluster, nodes, from);
    isComplete &&= isOpen !== undefined;
    if (!isOpen) continue;
    const joined = ranges.at(-1)?.to === from - 1 ? ranges.pop() : undefined;
    ranges.push({ from: joined?.from ?? from, to: (starts[index + 1] ?? LAST_PORT + 1) - 1 });
  }
  return { ranges, isComplete };
}

export function describePorts({ ranges, isComplete }: OpenPorts): string[] {
  const names = ranges.map(({ from, to }) => (from === to ? `${from}` : `${from}–${to}`));
  if (names[0] === `1–${LAST_PORT}`) return ["all ports"];
  if (names.length === 0) return [isComplete ? "no port" : "ports"];
  const listed = collapsed(names, MOST_RANGES).join(", ");
  return present(`${names.length === 1 ? "port" : "ports"} ${listed}`, !isComplete && "and maybe more");
}

/** Every port at which a rule starts or has just ended. Between two of them the answer cannot change. */
function turningPorts({ call, stack }: Cluster, nodes: NodeGroup): number[] {
  const inline = groupsOnNodes(nodes).items.flatMap(
    ({ origin, rules }) => (origin === "resource" ? rules?.items() : rules?.entries())?.items ?? [],
  );
  const separate = resourcesOf(stack, "aws_security_group_rule", "aws_vpc_security_group_ingress_rule");
  const defaults = call?.release && nodePortsOf(call.release);
  const ranges = [
    ...(defaults ? [...defaults.always, ...defaults.recommended] : []),
    ...[...inline, ...separate.items.map(({ body }) => body)].map(rangeOf),
  ];
  const ports = new Set([1, ...ranges.flatMap(({ from, to }) => [from, to + 1])]);
  return [...ports].filter((port) => port >= 1 && port <= LAST_PORT).sort((a, b) => a - b);
}

function rangeOf(rule: Field): PortRange {
  const { from = 1, to = LAST_PORT } = portsOf(rule);
  return { from, to };
}
