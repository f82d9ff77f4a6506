import { correct } from "../../fixes/write";
import { backendsOf, controllersOf, routesOf, TARGET_TYPE, usesInstanceTargets } from "../../model/kubernetes/backends";
import { isAlbIngress } from "../../model/kubernetes/load-balancers";
import { type KubernetesObject, objectsOf } from "../../model/kubernetes/objects";
import type { Stack } from "../../model/stack";
import { clusterIpMakerOf } from "../../model/traffic/chart-services";
import { defineRule, type Fault } from "../rule";

const example = (targetType: string): string => `
    #- web.yaml
    apiVersion: v1
    kind: Service
    metadata:
      name: web
    spec:
      ports:
        - port: 80
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: web
      annotations:
        alb.ingress.kubernetes.io/target-type: ${targetType}
    spec:
      ingressClassName: alb
      defaultBackend:
        service:
          name: web
          port:
            number: 80`;

export const albInstanceTargetClusterip = defineRule({
  id: "alb-instance-target-clusterip",
  severity: "error",
  page: () => ({
    summary: "An ALB Ingress with instance targets names a Service that has no node port.",
    why: `By default the controller sends requests to a port on each node, and by default a Service is a \`ClusterIP\`, which opens
  none. The controller then builds no load balancer, and the Ingress never gets an address. It is a warning when the target
  type is left to a controller that is not in the files.`,
    exceptions: `Silent when the Ingress, the Service, an \`IngressClassParams\` or the chart's \`defaultTargetType\` chooses IP targets, in Auto
  Mode, when the Service is neither in the files nor that of Argo CD or Grafana, and when a Kustomize plugin may change either object.`,
    symptoms: [
      {
        example:
          "TargetGroup port is empty. When using Instance targets, your service be must of type 'NodePort' or 'LoadBalancer'",
        pattern: /TargetGroup port is empty\. When using Instance targets/,
        cause: "sole",
      },
      {
        example: "TargetGroup port is empty. Are you using the correct service type?",
        pattern: /TargetGroup port is empty/,
        cause: "usual",
      },
      {
        example: "ValidationError: 1 validation error detected: Value '0' at 'port' failed to satisfy constraint",
        pattern:
          /Value '0' at 'port' failed to satisfy constraint|minimum field value of 1, CreateTargetGroupInput\.Port/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "The Service may come from a Helm chart. `kubectl get service` shows the type of each backend.",
    examples: { bad: example("instance"), good: example("ip") },
    references: [
      "https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/main/pkg/ingress/model_build_target_group.go",
    ],
  }),
  fixes: {
    "use-ip-targets": {
      safety: "sometimes",
      description: `Sets \`target-type: ip\`. It is safe when every backend is a \`ClusterIP\`; otherwise it replaces the target groups of those
that work now.`,
    },
  },
  check: (stack) => objectsOf(stack, "Ingress").items.flatMap((ingress) => faultOf(stack, ingress) ?? []),
});

function faultOf(stack: Stack, ingress: KubernetesObject): Fault<"use-ip-targets"> | undefined {
  const [controller] = controllersOf(stack, ingress);
  if (!isAlbIngress(stack, ingress, controller) || ingress.isPatch) return undefined;
  const backends = backendsOf(stack, ingress);
  const ofOthers = routesOf(ingress).items.flatMap(({ name }) => {
    const maker = clusterIpMakerOf(stack, ingress, name.string() ?? "");
    const service = maker && { label: `the Service ${name.string() ?? ""} of ${maker.label}`, place: maker.place };
    return service ? { name, service, targetType: ingress.annotations.get(TARGET_TYPE) } : [];
  });
  const failing = [...backends.items.filter(({ type }) => type === "ClusterIP"), ...ofOthers].find(({ targetType }) =>
    usesInstanceTargets(stack, ingress, targetType),
  );
  if (!failing) return undefined;
  const { service, targetType, name } = failing;
  const isDefault = targetType.isAbsent;
  return {
    subject: ingress,
    at: isDefault ? name.keyPlace : targetType.place,
    severity: isDefault && !controller ? "warning" : "error",
    message: `${ingress.label} gets no load balancer, because it uses instance targets${isDefault ? " by default" : ""} and ${service.label} is a ClusterIP, which has no node port.`,
    related: [{ at: service.place, message: "The Service with no node port." }],
    fixes: () => [
      {
        id: "use-ip-targets",
        title: "Send requests straight to the pods, with target-type: ip",
        safe: backends.every(({ type }) => type === "ClusterIP") === true,
        patch: correct(targetType, "ip"),
      },
    ],
  };
}
