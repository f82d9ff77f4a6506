import { fromJson } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import { PartialList, type Truth } from "../../evaluate/truth";
import { type InstanceType, instanceType } from "../../facts/instance-types";
import { BUILT_IN_POOLS } from "../../facts/pods";
import type { Cluster } from "../clusters/clusters";
import { imageTypeOf, instanceTypesOf } from "../clusters/images";
import { nodeGroupInput } from "../clusters/inputs";
import {
  isOfUnknownRelease,
  membersOf,
  type NodeGroup,
  nodeGroupsBesideKarpenter,
  nodeGroupsOf,
} from "../clusters/node-groups";
import { sizesOf } from "../clusters/node-settings";
import { settingsOf } from "../clusters/settings";
import { templatesIn } from "../gitops/charts";
import { installsOf } from "../installs/installs";
import { limitsOf, type Pool, poolsOn, typesOfPool } from "../karpenter/pools";
import { type Requirement, requirementsIn, typesMeeting } from "../karpenter/requirements";
import { bootOfClass } from "../nodes/boot";
import { cached, type Subject } from "../stack";
import { foreignCallsOf } from "../terraform/foreign";
import { diskOfClass, diskOfGroup } from "./disks";
import { groupMeets, poolMeets } from "./labels";

/** Where nodes come from: a node group, a pool of Karpenter's, or a pool of Auto Mode. */
export interface NodeSource {
  readonly subject: Subject;
  readonly kind: "group" | "karpenter" | "auto-mode";
  readonly nodes?: NodeGroup;
  readonly taints: readonly Field[];
  readonly types: PartialList<InstanceType>;
  /** The most bytes that the disk of one of its nodes has for pods. */
  readonly disk?: number;
  /** The setting by which a group has no node. */
  readonly emptiedBy?: Field;
  /** The most of each resource that a pool's nodes may have together. */
  readonly limits?: Field;
  /** Whether its nodes offer their accelerators to pods: unasked, once a device plugin runs, or not at all. */
  readonly devices?: "ready" | "need a plugin" | "have no driver";
  /** Whether one of its nodes can pass. */
  meets(requirement: Requirement): Truth;
}

/** Incomplete where Karpenter or Auto Mode may have pools that are not in the files. */
export const nodeSourcesOf = cached((cluster: Cluster): PartialList<NodeSource> =>
  PartialList.concat([
    nodeGroupsBesideKarpenter(cluster).map(sourceOfGroup),
    builtInPoolsOf(cluster),
    ownPoolsOf(cluster),
  ]),
);

export const sourceOfGroup = cached((nodes: NodeGroup): NodeSource => {
  const listed = instanceTypesOf(nodes).map((type) => instanceType(type.string() ?? ""));
  const usual = listed.isEmpty && takesDefaultType(nodes) ? instanceType(DEFAULT_TYPE) : undefined;
  const types =
    listed.items.length > 0 ? listed : usual ? new PartialList([usual]) : PartialList.unknown<InstanceType>();
  // A self-managed group of the EKS module gets its taints and labels in its user data.
  const isRead = (nodes.isManaged || nodes.form === "eksctl") && !isOfUnknownRelease(nodes);
  const desired = sizesOf(nodes)?.desired;
  return {
    subject: nodes,
    kind: "group",
    nodes,
    taints: isRead ? membersOf(nodeGroupInput(nodes, "taints")).items : [],
    types,
    disk: isRead ? diskOfGroup(nodes) : undefined,
    emptiedBy: desired?.count === 0 ? nodes.setting(desired.name) : undefined,
    devices: devicesOf(nodes),
    meets: (requirement) => (isRead ? groupMeets(nodes, types, requirement) : undefined),
  };
});

/** What EKS starts for a managed group that names no type, nor has a launch template which may. */
const DEFAULT_TYPE = "t3.medium";

function takesDefaultType(nodes: NodeGroup): boolean {
  const { isManaged, form, release, hasLaunchTemplate } = nodes;
  if (!isManaged || !/^(AL2|AL2023)_x86_64(_STANDARD)?$/.test(imageTypeOf(nodes) ?? "AL2_x86_64")) return false;
  if (form === "resource") return hasLaunchTemplate === false;
  const isOfModule = form !== "cloudposse" && (release?.major ?? 0) >= 18;
  return isOfModule && ["launch_template_id", "launch_template_name"].every((name) => nodes.setting(name).isAbsent);
}

/** eksctl picks the image by the instance type, and installs the plugin. */
function devicesOf(nodes: NodeGroup): NodeSource["devices"] {
  const type = nodes.form === "eksctl" ? undefined : imageTypeOf(nodes);
  if (type === undefined || !/^(AL2|BOTTLEROCKET)/.test(type)) return undefined;
  if (!/GPU|NVIDIA|NEURON/.test(type)) return "have no driver";
  return type.startsWith("BOTTLEROCKET") ? "ready" : "need a plugin";
}

function builtInPoolsOf(cluster: Cluster): PartialList<NodeSource> {
  if (!cluster.isAutoMode) return new PartialList([], cluster.isAutoMode === false);
  return settingsOf(cluster)
    .nodePools.items()
    .map((field): NodeSource | undefined => {
      const name = field.string() ?? "";
      const facts = BUILT_IN_POOLS.get(name);
      if (!facts) return undefined;
      const requirements = requirementsIn(field.holding(fromJson(facts.requirements)));
      return {
        subject: { label: `the built-in pool ${name}`, place: field.place },
        kind: "auto-mode",
        taints: field.holding(fromJson(facts.taints)).items().items,
        types: typesMeeting(requirements.items),
        devices: "ready",
        meets: (requirement) => poolMeets({ name, isAutoMode: true, requirements }, requirement),
      };
    });
}

function ownPoolsOf(cluster: Cluster): PartialList<NodeSource> {
  const { stack, isAutoMode } = cluster;
  const pools = poolsOn(cluster);
  const hasKarpenter = !nodeGroupsOf(cluster).isComplete || installsOf(stack, "karpenter").isEmpty !== true;
  if (pools.items.length === 0 && !isAutoMode) return new PartialList([], !hasKarpenter);
  const mayMakePools = installsOf(stack).some(
    ({ component, chart, values }) =>
      /karpenter-(?!crd)|node-?(pool|class)|^raw$/.test(component) ||
      !values.get("extraObjects").isAbsent ||
      (chart?.directory !== undefined &&
        templatesIn(stack.root.files, chart.directory).some((text) => text.includes("NodePool"))),
  );
  const isAllRead =
    mayMakePools === false && !foreignCallsOf(stack).some(({ source }) => /karpenter|pool/i.test(source));
  const isBegun = pools.items.length > 0 || !hasKarpenter;
  return PartialList.concat([pools.map(sourceOfPool), new PartialList<NodeSource>([], isAllRead && isBegun)]);
}

function sourceOfPool(pool: Pool): NodeSource {
  const { object, spec, nodeClass, requirements } = pool;
  const isAutoMode = spec.get("nodeClassRef", "kind").is("NodeClass") === true;
  const family = nodeClass && !isAutoMode ? bootOfClass(nodeClass).family : undefined;
  const name = object.name.string();
  return {
    subject: object,
    kind: isAutoMode ? "auto-mode" : "karpenter",
    taints: spec.get("taints").items().items,
    types: typesOfPool(pool),
    disk: nodeClass && family ? diskOfClass(nodeClass, family) : undefined,
    limits: limitsOf(pool),
    devices: isAutoMode || family === "Bottlerocket" ? "ready" : family && "need a plugin",
    meets: (requirement) => poolMeets({ name, isAutoMode, requirements, pool }, requirement),
  };
}
