import type { Field } from "../../evaluate/field";
import { isStandIn } from "../../schema/mismatch";
import type { Install } from "../installs/install";
import { sectionsOf } from "../installs/sections";
import type { PodSpec } from "../kubernetes/workloads";
import { cached } from "../stack";
import { quantityIn } from "./quantities";

/** A request or a limit that Kubernetes refuses, or reads as something else than was meant. */
export interface ResourceFault {
  readonly field: Field;
  /** Completes "The memory request of the workload". */
  readonly problem: string;
  /** The quantity that was evidently meant, and the slot for it. */
  readonly cure?: { readonly field: Field; readonly to: string };
}

const QUANTITY = /^\+?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$/;

/** A container asks for fewer CPUs than this, unless an `m` was left out. */
const MOST_CPUS = 200;

export const resourceFaultsOfPod = cached((pod: PodSpec): ResourceFault[] =>
  [...pod.containers, ...pod.initContainers].flatMap((container) => {
    const resources = container.block("resources");
    return [...faultsIn(resources), ...ofDevices(resources)];
  }),
);

/** A chart may have a default for the limit, so only what is written is compared. */
export const resourceFaultsOfInstall = cached((install: Install): ResourceFault[] =>
  sectionsOf(install).flatMap(({ path, field }) => (path.at(-1) === "resources" ? faultsIn(field) : [])),
);

function faultsIn(resources: Field): ResourceFault[] {
  if (resources.isAbsent) return [];
  return ["cpu", "memory", "ephemeral-storage"].flatMap((name) => {
    const [request, limit] = [resources.block("requests").get(name), resources.block("limits").get(name)];
    const ofForm = [misspelt(request, true), misspelt(limit, request.isAbsent)].filter((fault) => fault !== undefined);
    if (ofForm.length > 0) return ofForm;
    const [requested = 0, allowed = Infinity] = [quantityIn(request), quantityIn(limit)];
    const problem = `is above its limit of ${limit.string() ?? ""}, which Kubernetes refuses`;
    // Allow for floating-point error in quantities such as `100m`.
    return requested > allowed * (1 + 1e-9) ? [{ field: request, problem }] : [];
  });
}

/** A limit with no request counts as one. */
function misspelt(field: Field, isRequested: boolean): ResourceFault | undefined {
  const text = field.string();
  if (!text || isStandIn(text)) return undefined;
  const [, digits = "", unit = ""] = /^([\d.]+) ?([A-Za-z]*)$/.exec(text) ?? [];
  const fault = (problem: string, to?: string): ResourceFault => ({
    field,
    problem,
    cure: to ? { field, to } : undefined,
  });
  const isCpu = field.name === "cpu";
  if (!QUANTITY.test(text)) {
    const size = isCpu ? undefined : /^([KMGT])i?b?$/i.exec(unit)?.[1];
    return digits
      ? fault("is not a quantity, so Kubernetes refuses it", size && `${digits}${size.toUpperCase()}i`)
      : undefined;
  }
  const amount = Number(digits);
  if (!isCpu) {
    if (!/^m?$/.test(unit) || amount === 0 || amount >= 1e5) return undefined;
    const outcome = field.parent?.name === "requests" ? "next to nothing is reserved" : "its container cannot run";
    return fault(
      `is ${digits} ${unit ? "thousandths of a byte" : "bytes"}, so ${outcome}`,
      amount >= 16 ? `${digits}Mi` : undefined,
    );
  }
  const isHuge = /^[kKMGT]/.test(unit) || (unit === "" && amount >= MOST_CPUS);
  return isHuge && isRequested
    ? fault("is more CPUs than a node has, so its pods stay Pending", /^(Mi?)?$/.test(unit) ? `${digits}m` : undefined)
    : undefined;
}

/** A device cannot be shared or overcommitted. */
function ofDevices(resources: Field): ResourceFault[] {
  const [requests, limits] = [resources.block("requests"), resources.block("limits")];
  const isDevice = ({ name = "" }: Field): boolean => /^[\w.-]+\.\w+\//.test(name) && !name.includes("kubernetes.io/");
  const unmatched = requests
    .entries()
    .items.filter(isDevice)
    .flatMap((field): ResourceFault[] => {
      const [limit, amount] = [limits.get(field.name ?? ""), quantityIn(field)];
      if (amount === undefined || (!limit.isAbsent && (quantityIn(limit) ?? amount) === amount)) return [];
      const cure = limit.isAbsent ? { field: limit, to: field.string() ?? "" } : undefined;
      return [{ field, problem: "has no limit of the same amount, which Kubernetes demands for a device", cure }];
    });
  const fractions = limits
    .entries()
    .items.filter((field) => isDevice(field) && !Number.isInteger(quantityIn(field) ?? 0));
  return [
    ...unmatched,
    ...fractions.map((field) => ({ field, problem: "is not a whole number, which Kubernetes refuses" })),
  ];
}
