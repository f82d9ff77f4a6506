import { groupBy } from "../../common/collections";
import { secondsIn } from "../../common/durations";
import type { Field } from "../../evaluate/field";
import { not } from "../../evaluate/truth";
import { instanceLabel, type InstanceType } from "../../facts/instance-types";
import { AUTO_MODE_LIFETIME, TAINT_REMOVERS } from "../../facts/karpenter";
import { settingsOf } from "../clusters/settings";
import { neighbourWith } from "../estate";
import { nothingInstalls } from "../installs/absence";
import { installsOf } from "../installs/installs";
import { objectsOf } from "../kubernetes/objects";
import { MEBIBYTE, quantityIn } from "../room/quantities";
import { subnetsOfClass } from "./network";
import { limitsOf, type Pool, typesOfPool } from "./pools";
import { accepts, type Requirement, typesMeeting } from "./requirements";

/** Why a pool can start no node. */
export type PoolObstacle =
  | {
      readonly kind: "not installed" | "no Karpenter" | "no Auto Mode" | "no default class" | "few values";
      readonly field: Field;
    }
  /** `hours` is the longest `expireAfter` that Auto Mode takes. */
  | { readonly kind: "lifetime"; readonly field: Field; readonly hours: number }
  /** Each instance type has more of a resource than the whole pool may. */
  | { readonly kind: "limit"; readonly field: Field }
  | { readonly kind: "system"; readonly requirement: Requirement; readonly family: string }
  | { readonly kind: "startup taint"; readonly field: Field; readonly daemon: string }
  /** No node meets them all. */
  | { readonly kind: "requirements"; readonly requirements: readonly Requirement[] }
  | { readonly kind: "zones"; readonly requirement: Requirement; readonly zones: readonly string[] };

export const ZONE_LABEL = "topology.kubernetes.io/zone";

export function obstacleOfPool(pool: Pool): PoolObstacle | undefined {
  return (
    withoutController(pool) ??
    withoutDefaultClass(pool) ??
    beyondLifetime(pool) ??
    contradiction(pool) ??
    tooFewValues(pool) ??
    withoutInstanceType(pool) ??
    outsideZones(pool) ??
    underLimit(pool) ??
    ofOtherSystem(pool) ??
    withLastingTaint(pool)
  );
}

/** The zones of the subnets that the pool's class selects, if all are known. */
export function zonesOfPool({ nodeClass }: Pool): readonly string[] | undefined {
  const zones = nodeClass && subnetsOfClass(nodeClass).map(({ zone }) => zone.string());
  return zones?.isComplete && zones.every((zone) => /\d[a-z]$/.test(zone)) ? [...new Set(zones)] : undefined;
}

/** Signs that Karpenter is installed. Its custom resources and the module for its roles do not match. */
const KARPENTER =
  /^karpenter$|charts\.karpenter\.sh|ecr\.\S+\/karpenter|enable_karpenter|(helm|eksctl|kubectl) .*karpenter/;

function withoutController({ object: { cluster, declaration }, spec }: Pool): PoolObstacle | undefined {
  const field = spec.get("nodeClassRef", "kind");
  if (!cluster || (cluster.eksctl && !cluster.eksctl.outline.isWhole)) return undefined;
  const { stack, isAutoMode, own } = cluster;
  if (field.is("NodeClass") && isAutoMode === false) return { kind: "no Auto Mode", field };
  // Terraform applies the pool in the same run as the cluster, so nothing can be installed by hand before it.
  if (isAutoMode === false && !cluster.eksctl && declaration && nothingInstalls(cluster, KARPENTER))
    return { kind: "not installed", field };
  const isUnserved =
    isAutoMode &&
    field.is("EC2NodeClass") &&
    own.get("karpenter").isAbsent &&
    installsOf(stack, "karpenter").isEmpty &&
    !neighbourWith(stack, cluster, () => true);
  return isUnserved ? { kind: "no Karpenter", field } : undefined;
}

/** EKS makes the class `default` only for its built-in pools. */
function withoutDefaultClass({ object: { cluster }, spec, nodeClass }: Pool): PoolObstacle | undefined {
  const field = spec.get("nodeClassRef", "name");
  if (!cluster?.isAutoMode || nodeClass || !spec.get("nodeClassRef", "kind").is("NodeClass") || !field.is("default"))
    return undefined;
  const { stack, eksctl } = cluster;
  const { nodePools } = settingsOf(cluster);
  const isMissing =
    nodePools.items().isEmpty &&
    !(eksctl && nodePools.isAbsent) &&
    objectsOf(stack, "NodeClass").every(({ name }) => not(name.is("default"))) &&
    !neighbourWith(stack, cluster, () => true);
  return isMissing ? { kind: "no default class", field } : undefined;
}

function beyondLifetime({ spec }: Pool): PoolObstacle | undefined {
  if (!spec.get("nodeClassRef", "kind").is("NodeClass")) return undefined;
  const { most, defaultGrace } = AUTO_MODE_LIFETIME;
  const hoursIn = (field: Field): number => (secondsIn(field.string() ?? "") ?? NaN) / 3600;
  const field = spec.get("expireAfter");
  const hours = most - hoursIn(spec.get("terminationGracePeriod").orDefault(`${defaultGrace}h`));
  return hoursIn(field) > hours ? { kind: "lifetime", field, hours: Math.floor(hours) } : undefined;
}

/** Karpenter counts an instance's whole capacity against the limit. */
function underLimit(pool: Pool): PoolObstacle | undefined {
  const limits = limitsOf(pool);
  const field = ["cpu", "memory", "nodes"]
    .map((name) => limits.get(name))
    .find((limit) => {
      const amount = quantityIn(limit);
      if (!amount || limit.name === "nodes") return amount === 0;
      // A limit of a few bytes is a malformed value, which another check reports. A node has a little less memory than
      // its type.
      if (limit.name === "memory")
        return amount > 1e8 && exceed(pool, ({ memory }) => memory * MEBIBYTE * 0.9 > amount);
      return exceed(pool, ({ cpus }) => cpus > amount);
    });
  return field && { kind: "limit", field };
}

function exceed(pool: Pool, isTooLarge: (type: InstanceType) => boolean): boolean {
  const types = typesOfPool(pool);
  return types.items.length > 0 && types.every(isTooLarge) === true;
}

function ofOtherSystem({ requirements, nodeClass }: Pool): PoolObstacle | undefined {
  const requirement = requirements.items.find(({ key }) => key === "kubernetes.io/os");
  if (!requirement || nodeClass?.kind !== "EC2NodeClass") return undefined;
  const spec = nodeClass.at(["spec"]);
  const family =
    spec
      .get("amiFamily")
      .or(spec.get("amiSelectorTerms", 0, "alias"))
      .string()
      ?.replace(/@.*/, "") ?? "";
  const system = /^windows/i.test(family) ? "windows" : /^(al2|bottlerocket)/i.test(family) ? "linux" : undefined;
  const namesSystem = requirement.values.every((value) => value === "linux" || value === "windows");
  return system && namesSystem && accepts(requirement, system) === false
    ? { kind: "system", requirement, family }
    : undefined;
}

function withLastingTaint({ object: { cluster }, spec }: Pool): PoolObstacle | undefined {
  if (!cluster || cluster.eksctl || cluster.isAutoMode !== false) return undefined;
  return spec
    .get("startupTaints")
    .items()
    .items.flatMap((taint): PoolObstacle[] => {
      const field = taint.get("key");
      const remover = TAINT_REMOVERS.get(field.string() ?? "");
      return remover && nothingInstalls(cluster, remover.name)
        ? [{ kind: "startup taint", field, daemon: remover.daemon }]
        : [];
    })[0];
}

function contradiction({ requirements }: Pool): PoolObstacle | undefined {
  const clash = [...groupBy(requirements, ({ key }) => key).values()].find((same) =>
    same.some(
      ({ operator, values }) =>
        operator === "In" &&
        values.items.length > 0 &&
        values.every((value) => same.some((other) => accepts(other, value) === false)),
    ),
  );
  return clash && { kind: "requirements", requirements: clash };
}

function tooFewValues({ requirements }: Pool): PoolObstacle | undefined {
  const short = requirements.items.find(
    ({ field, operator, values }) =>
      operator === "In" && values.isComplete && (field.get("minValues").number() ?? 0) > values.items.length,
  );
  return short && { kind: "few values", field: short.field.get("minValues") };
}

function withoutInstanceType(pool: Pool): PoolObstacle | undefined {
  if (!typesOfPool(pool).isEmpty) return undefined;
  const all = pool.requirements.items.filter(({ key }) => instanceLabel(key));
  // A requirement is not the cause if no instance type matches even without it.
  const requirements = all.reduce((kept, each) => {
    const others = kept.filter((other) => other !== each);
    return typesMeeting(others).isEmpty ? others : kept;
  }, all);
  const namesTypes = requirements.some(
    ({ key, operator }) => operator === "In" && /instance-(type|family|category|size|gpu-manufacturer)$/.test(key),
  );
  // AWS keeps adding families, so a pool that only sets bounds is not judged.
  return namesTypes ? { kind: "requirements", requirements } : undefined;
}

function outsideZones(pool: Pool): PoolObstacle | undefined {
  const requirement = pool.requirements.items.find(({ key }) => key === ZONE_LABEL);
  const zones = requirement && zonesOfPool(pool);
  return zones?.every((zone) => requirement && accepts(requirement, zone) === false) && requirement
    ? { kind: "zones", requirement, zones }
    : undefined;
}
