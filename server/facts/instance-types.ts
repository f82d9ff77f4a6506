import { once } from "../common/memo";
import { architectureOfInstance } from "./machine-images";
import { lazyFacts } from "./table";
import table from "./tables/instance-types.json";

export interface InstanceType {
  readonly name: string;
  readonly cpus: number;
  /** In MiB. */
  readonly memory: number;
  /** `nitro`, `xen`, or empty for bare metal. */
  readonly hypervisor: string;
  readonly cpuMaker: string;
  /** The resource by which pods ask for its accelerator, such as `nvidia.com/gpu`, or empty. */
  readonly device: string;
  readonly interfaces: number;
  readonly addressesPerInterface: number;
}

type Row = [number, number, string, string, string, number, number];

/** `aws-node` and `kube-proxy`, which use the node's own address. */
export const DAEMONS_PER_NODE = 2;

const rows = lazyFacts(table, "types");

export function instanceType(name: string): InstanceType | undefined {
  const row = rows().get(name) as Row | undefined;
  if (!row) return undefined;
  const [cpus, memory, hypervisor, cpuMaker, device, interfaces, addressesPerInterface] = row;
  return { name, cpus, memory, hypervisor, cpuMaker, device, interfaces, addressesPerInterface };
}

export const allInstanceTypes = once((): readonly InstanceType[] =>
  [...rows().keys()].flatMap((name) => instanceType(name) ?? []),
);

/** How many pods get an address from the VPC CNI without prefixes. Each interface keeps one address for itself. */
export function podCapacityOf({ interfaces, addressesPerInterface }: InstanceType, reservedInterfaces = 0): number {
  return (interfaces - reservedInterfaces) * (addressesPerInterface - 1) + DAEMONS_PER_NODE;
}

const LABELS = new Map<string, (type: InstanceType) => string | number | undefined>([
  ["instance-type", ({ name }) => name],
  ["arch", ({ name }) => (architectureOfInstance(name) === "Arm" ? "arm64" : "amd64")],
  ["instance-family", ({ name }) => name.split(".")[0]],
  ["instance-size", ({ name }) => name.split(".")[1]],
  ["instance-category", ({ name }) => /^[a-z]+/.exec(name)?.[0]],
  ["instance-generation", ({ name }) => /\d+/.exec(name)?.[0]],
  ["instance-cpu", ({ cpus }) => cpus],
  ["instance-memory", ({ memory }) => memory],
  ["instance-hypervisor", ({ hypervisor }) => hypervisor],
  ["instance-cpu-manufacturer", ({ cpuMaker }) => cpuMaker],
  ["instance-gpu-manufacturer", ({ device }) => /^(\w+)\.com\/gpu$/.exec(device)?.[1]],
]);

/** How to read a node label off an instance type, if the type decides that label. */
export function instanceLabel(key: string): ((type: InstanceType) => string | undefined) | undefined {
  const name = /^(?:karpenter\.k8s\.aws|eks\.amazonaws\.com|(?:node\.|beta\.)?kubernetes\.io)\/(.+)/.exec(key)?.[1];
  const read = LABELS.get(name ?? "");
  return read && ((type) => read(type)?.toString());
}

const SMALL_SIZES = ["nano", "micro", "small", "medium", "large", "xlarge"];

/** Families of these kinds and generations are complete. Newer ones, and those with accelerators, still gain members. */
const SETTLED_FAMILY = /^([cmr][3-7]|t[1-4]|g[45])[a-z]*$/;

/** Whether the table shows that no instance type has this name. */
export function isMissingInstanceType(name: string): boolean {
  const [, family = "", size = ""] = /^([a-z\d-]+)\.(\d*[a-z]+)$/.exec(name) ?? [];
  if (!/^[cgmrt]\d/.test(family) || size === "metal" || rows().has(name)) return false;
  if (SETTLED_FAMILY.test(family)) return true;
  const hasFamily = SMALL_SIZES.some((each) => rows().has(`${family}.${each}`));
  return hasFamily && SMALL_SIZES.includes(size);
}
