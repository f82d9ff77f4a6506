import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";

/** Node labels that have a few values only. */
const LABEL_VALUES: Readonly<Record<string, readonly string[]>> = {
  "karpenter.sh/capacity-type": ["on-demand", "spot", "reserved"],
  "eks.amazonaws.com/capacityType": ["ON_DEMAND", "SPOT", "CAPACITY_BLOCK"],
  "kubernetes.io/arch": ["amd64", "arm64"],
  "kubernetes.io/os": ["linux", "windows"],
};

const NO_NODE = "no node matches it";
const TERMS = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";
const ZONE = "topology.kubernetes.io/zone";

/** For a list of `{ key, operator, values }`. */
export function labelValueConstraints(scope: Pick<Constraint, "kinds" | "in" | "effect">): Constraint[] {
  return Object.entries(LABEL_VALUES).map(([key, values]) => ({
    ...scope,
    when: { key, operator: "In" },
    field: "values",
    values,
    mayGrow: true,
  }));
}

/** What a pod says of its nodes. `spec` is the path of its spec. Source: `pkg/apis/core/validation` in Kubernetes. */
export function schedulingConstraints(kinds: readonly string[], spec: string): Constraint[] {
  const [toleration, expression, spread] = ["tolerations", `${TERMS}.matchExpressions`, "topologySpreadConstraints"].map(
    (path) => `${spec}.${path}`,
  );
  return [
    { kinds, in: toleration, when: { operator: "Exists" }, refuses: "value", advice: "Exists takes none" },
    { kinds, in: toleration, when: { key: false }, needs: ["operator"], usual: "Exists" },
    { kinds, in: toleration, when: { key: false }, field: "operator", pattern: /^(?!Equal$)/, form: "Exists where there is no key" },
    {
      kinds,
      in: toleration,
      when: { effect: /NoSchedule$/ },
      refuses: "tolerationSeconds",
      advice: "it goes only with NoExecute",
    },
    { kinds, in: expression, field: "operator", values: ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"] },
    { kinds, in: expression, when: { operator: /In$/ }, needs: ["values"] },
    { kinds, in: expression, when: { operator: /Exists?$/ }, refuses: "values", advice: "this operator takes none" },
    ...labelValueConstraints({ kinds, in: expression, effect: NO_NODE }),
    ...Object.entries(LABEL_VALUES).map(([key, values]): Constraint => ({
      kinds,
      in: `${spec}.nodeSelector`,
      field: key.replaceAll(".", "\\."),
      values,
      mayGrow: true,
      effect: NO_NODE,
    })),
    { kinds, in: spread, field: "whenUnsatisfiable", values: ["DoNotSchedule", "ScheduleAnyway"] },
    { kinds, in: spread, when: { whenUnsatisfiable: "ScheduleAnyway" }, refuses: "minDomains", advice: "it goes only with DoNotSchedule" },
    {
      kinds,
      in: spread,
      field: "topologyKey",
      pattern: /^(?!(node\.|failure-domain\.)?kubernetes\.io\/zone$|topology\.kubernetes\.io\/(zones|az|hostname)$)/,
      form: `a label that nodes have, such as ${ZONE} or kubernetes.io/hostname`,
      respell: [/.*\/(zones?|az)$/, ZONE],
      effect: "the pods are not spread, or stay Pending",
    },
  ];
}

const HPA = { kinds: ["HorizontalPodAutoscaler"] };
const TARGET = {
  ...HPA,
  in: "spec.scaleTargetRef",
  when: { kind: /^(Deployment|StatefulSet|ReplicaSet)$/ },
  effect: "it does not find its target",
};

/** Source: `pkg/apis/autoscaling/validation` and the controller in Kubernetes. */
export const autoscalerConstraints = once((): readonly Constraint[] => [
  { ...TARGET, needs: ["apiVersion"], usual: "apps/v1" },
  { ...TARGET, field: "apiVersion", pattern: /^apps\/|\./, form: "apps/v1", respell: [/.+/, "apps/v1"] },
  {
    ...HPA,
    field: "spec.scaleTargetRef.kind",
    pattern: /^(?!(DaemonSet|Pod|Service|Job|CronJob)$)/,
    form: "a kind that has replicas, such as Deployment",
    effect: "it scales nothing",
  },
  { ...HPA, field: "spec.metrics.type", values: ["Resource", "ContainerResource", "Pods", "Object", "External"] },
  ...["Resource", "ContainerResource", "Pods", "Object", "External"].map((type): Constraint => ({
    ...HPA,
    in: "spec.metrics",
    when: { type },
    needs: [type.charAt(0).toLowerCase() + type.slice(1)],
  })),
  { ...HPA, field: "spec.metrics.resource.name", values: ["cpu", "memory"], mayGrow: true, effect: "it gets no metric" },
  { ...HPA, field: "spec.metrics.resource.target.type", values: ["Utilization", "AverageValue", "Value"] },
  { ...HPA, in: "spec.metrics.resource.target", needs: ["averageUtilization", "averageValue"] },
  { ...HPA, in: "spec.metrics.resource.target", atMostOne: ["averageUtilization", "averageValue"] },
  { ...HPA, in: "spec.metrics.pods.target", needs: ["averageValue"] },
  { ...HPA, in: "spec.metrics.external.target", needs: ["value", "averageValue"] },
]);
