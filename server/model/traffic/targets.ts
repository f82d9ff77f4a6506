import type { Field } from "../../evaluate/field";
import { LB_CONTROLLER } from "../../facts/components";
import { fargateProfilesOf } from "../clusters/fargate";
import { nodeGroupsOf } from "../clusters/node-groups";
import { neighbourWith } from "../estate";
import { fargateSelectorOf } from "../installs/hosts";
import { installsOf } from "../installs/installs";
import { backendsOf, mayChooseIpTargets } from "../kubernetes/backends";
import { ALB } from "../kubernetes/load-balancers";
import { isMentioned } from "../pitfalls/match";
import type { Defect } from "./defects";
import { annotationOf, type Frontend } from "./frontends";
import { settingOf } from "./mismatches";
import { installsBeside, parametersOf, providerOf } from "./providers";

/** The annotation that chooses the kind of target, if the load balancer surely sends to the nodes' ports. */
export function instanceTargetsOf(frontend: Frontend): Field | undefined {
  const { stack, kind, object } = frontend;
  const provider = providerOf(frontend);
  const field = annotationOf(frontend, kind === "Ingress" ? "target-type" : "nlb-target-type");
  if (provider === "cloud provider") return field;
  if (provider !== "controller" || annotationOf(frontend, "type").is("nlb-ip")) return undefined;
  const backends = kind === "Ingress" && object ? backendsOf(stack, object).items : [];
  const isOverridden =
    parametersOf(frontend).some((spec) => !spec.get("targetType").isAbsent) ||
    backends.some(({ service }) => !service.annotations.get(`${ALB}target-type`).isAbsent);
  const isDefault = field.isAbsent && installsBeside(frontend, LB_CONTROLLER).length > 0 && !mayChooseIpTargets(stack);
  return !isOverridden && (isDefault || field.is("instance")) ? field : undefined;
}

/** Fargate's nodes have no node ports. */
export function targetsNodesOfFargate(frontend: Frontend): Defect | undefined {
  const { stack, cluster, object, chart } = frontend;
  if (!cluster || fargateProfilesOf(cluster).isEmpty !== false || cluster.isAutoMode !== false) return undefined;
  const namespace = object?.namespace.orDefault("default").value ?? chart?.install?.namespace;
  const field =
    namespace && fargateSelectorOf(cluster, namespace) && (instanceTargetsOf(frontend) ?? plainTypeOf(frontend));
  const hasNoNodes = field && nodeGroupsOf(cluster).isEmpty && installsOf(stack, "karpenter").isEmpty;
  if (!field || !hasNoNodes || neighbourWith(stack, cluster, () => true)) return undefined;
  const isClassic = providerOf(frontend) !== "controller";
  return {
    field,
    problem: `gets a load balancer with no targets, because it sends to node ports and ${cluster.label} has only Fargate${isClassic ? ", which takes the load balancer controller" : ""}`,
    cure: isClassic ? undefined : settingOf(frontend, field, "ip"),
  };
}

/** A Service with no class and no annotation gets instance targets, unless the controller has another default. */
function plainTypeOf(service: Frontend): Field | undefined {
  const { type, className, annotations, isWhole } = service;
  const isPlain = type === "LoadBalancer" && isWhole && className.isAbsent && annotations.entries().isEmpty;
  return isPlain &&
    installsBeside(service, LB_CONTROLLER).length === 0 &&
    !isMentioned({ stack: service.stack, subject: service }, /default-?target-?type/i)
    ? service.setting("type")
    : undefined;
}

/** The Service that a chart makes beside its Ingress is a `ClusterIP` unless the values say otherwise. */
export function targetsClusterIpOfChart(ingress: Frontend): Defect | undefined {
  const { chart, isWhole } = ingress;
  const release = chart?.install?.chart?.release;
  if (!chart || !release || !isWhole) return undefined;
  const path = [...chart.path.split(".").slice(0, -1), "service", "type"];
  const fallback = release.defaultOf(path) ?? "ClusterIP";
  const type =
    release.has(path) && typeof fallback === "string" ? chart.values.get(...path).string(fallback) : undefined;
  const own = chart.values.get(...path.slice(0, -1), "annotations", `${ALB}target-type`);
  const field = type === "ClusterIP" && own.isAbsent ? instanceTargetsOf(ingress) : undefined;
  if (!field) return undefined;
  return {
    field,
    isRefused: true,
    problem: `gets no load balancer, because it uses instance targets and ${path.join(".")} is ClusterIP, which has no node port`,
    sign: "TargetGroup port",
    cure: settingOf(ingress, field, "ip"),
  };
}
