import { groupBy } from "../../common/collections";
import type { Field } from "../../evaluate/field";
import { type Backend, backendsOf } from "../kubernetes/backends";
import type { KubernetesObject } from "../kubernetes/objects";
import { numberOf, probesOf } from "../kubernetes/pod-ports";
import { type PodSpec, podsOf, sharesNamespace } from "../kubernetes/workloads";
import { cached, type Stack } from "../stack";
import type { Frontend } from "./frontends";

/** A backend of an Ingress, followed to the port of its pods. */
export interface PodBackend extends Backend {
  /** The entry of the Service's `ports`. */
  readonly servicePort: Field;
  readonly pod?: PodSpec;
  readonly podPort?: number;
  /** What the pods' probes speak on that port. */
  readonly scheme?: string;
}

export function podBackendsOf({ stack, object, kind }: Frontend): PodBackend[] {
  return (object && kind === "Ingress" ? backendsOf(stack, object).items : []).flatMap((backend) => {
    const { service, port } = backend;
    const servicePort = service
      .at(["spec", "ports"])
      .items()
      .items.find((each) => each.get(port.number() === undefined ? "name" : "port").is(port.string() ?? ""));
    if (!servicePort || service.isPatch) return [];
    const [target, pod] = [
      service.at(["targetPort"], servicePort).or(servicePort.get("port")),
      podsBehind(stack, service),
    ];
    const podPort = pod ? numberOf(pod, target) : target.number();
    const probes = pod?.containers.flatMap((container) => (speaksBoth(pod, container) ? [] : probesOf(pod, container)));
    return {
      ...backend,
      servicePort,
      pod,
      podPort,
      scheme: probes?.find((each) => each.port === podPort && each.scheme)?.scheme,
    };
  });
}

/** Argo CD's server answers probes in plain HTTP on the port on which it speaks TLS. */
function speaksBoth(pod: PodSpec, container: Field): boolean {
  return /\/argocd[:@]/.test(pod.at("image", container).string() ?? "");
}

/** The one workload that a Service selects. */
function podsBehind(stack: Stack, service: KubernetesObject): PodSpec | undefined {
  const [first, ...rest] = service.at(["spec", "selector"]).entries().items.map(labelText);
  const [only, ...others] = (podsByLabel(stack).get(first ?? "") ?? []).filter(
    ({ pod, labels }) =>
      rest.every((each) => labels.includes(each)) && sharesNamespace(pod.workload, service) !== false,
  );
  return others.length === 0 ? only?.pod : undefined;
}

const podsByLabel = cached((stack: Stack) =>
  groupBy(
    podsOf(stack).flatMap((pod) => {
      const labels = pod.workload.at(["spec", "template", "metadata", "labels"]).entries().items.map(labelText);
      return labels.map((label) => ({ label, labels, pod }));
    }),
    ({ label }) => label,
  ),
);

function labelText(label: Field): string {
  return `${label.name ?? "…"}=${label.string() ?? "…"}`;
}
