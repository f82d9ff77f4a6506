import { groupBy } from "../../common/collections";
import { listOf } from "../../common/wording";
import type { Field } from "../../evaluate/field";
import { valuesWithin } from "../../evaluate/inspect";
import { sketch } from "../../evaluate/text";
import { PartialList } from "../../evaluate/truth";
import { SERVER_IMAGES } from "../../facts/traffic/servers";
import { cached, type Stack } from "../stack";
import type { DeadEnd } from "./dead-ends";
import { type KubernetesObject, objectsOf } from "./objects";
import { type PodSpec, podsOf } from "./workloads";

const PROBES = ["readinessProbe", "livenessProbe", "startupProbe"];

/** A probe that connects to its container. */
export interface Probe {
  readonly kind: string;
  readonly field: Field;
  /** The number, also where the probe gives a name. */
  readonly port?: number;
  /** `HTTP` or `HTTPS`, unless it only opens a connection. */
  readonly scheme?: string;
  readonly path?: string;
}

export function probesOf(pod: PodSpec, container: Field): Probe[] {
  return PROBES.filter((kind) => !pod.at(kind, container).isAbsent).flatMap((kind) => {
    const http = pod.at(`${kind}.httpGet`, container);
    const field = pod.at("port", http.or(pod.at(`${kind}.tcpSocket`, container)));
    const scheme = http.isAbsent ? undefined : pod.at("scheme", http).string("HTTP");
    return field.isAbsent
      ? []
      : { kind, field, port: numberOf(pod, field), scheme, path: scheme && pod.at("path", http).string("/") };
  });
}

/** The number of a port that is given by its number or its name. */
export function numberOf(pod: PodSpec, port: Field): number | undefined {
  const named = (): Field | undefined => portsOf(pod).items.find((each) => each.get("name").is(port.value ?? ""));
  return port.number() ?? pod.at("containerPort", named() ?? port).number();
}

/**
 * A Service's only port, where it leads to none that its pods declare. A container may listen on a port that it does not
 * declare, so it takes a probe or a known image to prove that.
 */
export function wrongTargetPort(stack: Stack, holder: KubernetesObject, pod: PodSpec): DeadEnd[] {
  const [only, ...others] = holder.at(["spec", "ports"]).items().items;
  if (!only || others.length > 0 || holder.at(["spec", "clusterIP"]).is("None") !== false) return [];
  const field = holder.at(["targetPort"], only);
  const wanted = field.or(only.get("port")).number();
  if (wanted === undefined || wanted >= 15000 || !pod.at("containers").items().isComplete) return [];

  const [container, ...sidecars] = pod.containers;
  const fixed = container && sidecars.length === 0 ? portOfImage(pod, container) : undefined;
  const declared = portsOf(pod).map((port) => pod.at("containerPort", port).number());
  const open = fixed === undefined ? [...new Set(declared)] : [fixed];
  if (open.length === 0 || open.includes(wanted) || !declared.isComplete) return [];
  if (fixed === undefined && (mentions(pod, wanted) || pod.containers.some((each) => pod.at("ports", each).isAbsent)))
    return [];

  const probed = pod.containers.flatMap((each) => probesOf(pod, each)).map(({ port }) => port);
  const isProved = (port: number): boolean => probed.includes(port) || mentions(pod, port, "env", "args", "command");
  // Where another Service leads to the declared port, this one is likely for a second port.
  const isSure = fixed !== undefined || (open.every(isProved) && !hasServiceFor(stack, holder, open));
  const ports = listOf(open.map(String));
  const problem = isSure
    ? `sends to port ${wanted}, while the pods of ${pod.workload.label} listen on ${ports}, so connections are refused`
    : `sends to port ${wanted}, while the pods of ${pod.workload.label} declare only ${ports}`;
  return [
    {
      holder,
      field,
      problem,
      target: pod.workload,
      meant: open.length === 1 ? open[0] : undefined,
      isDoubtful: !isSure,
    },
  ];
}

/** Probes of a name that the container lacks, or of a number on which its image does not listen. */
export function wrongProbePortsOf(stack: Stack): DeadEnd[] {
  return podsOf(stack).flatMap((pod) =>
    pod.containers.flatMap((container) =>
      probesOf(pod, container).flatMap(({ kind, field }): DeadEnd | [] => {
        const [holder, wanted] = [pod.workload, field.string()];
        if (wanted === undefined || /[$<{]/.test(wanted)) return [];
        if (field.number() !== undefined) {
          const meant = pod.containers.length === 1 ? portOfImage(pod, container) : undefined;
          const problem = `has a ${kind} on port ${wanted}, while its image listens on ${meant ?? ""}, so the probe fails`;
          return meant === undefined || meant === field.number() ? [] : { holder, field, problem, meant };
        }
        const names = pod
          .at("ports", container)
          .items()
          .map((port) => port.get("name"));
        if (names.some((name) => name.is(wanted)) !== false) return [];
        const [only, ...others] = pod.at("ports", container).items().items;
        const meant =
          only && others.length === 0
            ? (only.get("name").string() ?? pod.at("containerPort", only).number())
            : undefined;
        return {
          holder,
          field,
          problem: `has a ${kind} on the port ${wanted}, which its container does not name, so the probe cannot run`,
          meant,
        };
      }),
    ),
  );
}

/** A probe of a port that nothing else in the pod knows, while its Service sends to the one that is declared. */
export function strayProbePorts(service: KubernetesObject, pod: PodSpec): DeadEnd[] {
  const [container, ...sidecars] = pod.containers;
  const [declared, ...others] = portsOf(pod).items;
  if (!container || !declared || sidecars.length + others.length > 0 || portOfImage(pod, container) !== undefined)
    return [];
  const meant = pod.at("containerPort", declared).number();
  const isServed = service
    .at(["spec", "ports"])
    .items()
    .items.some((port) => numberOf(pod, service.at(["targetPort"], port).or(port.get("port"))) === meant);
  if (meant === undefined || !isServed) return [];
  const probes = probesOf(pod, container);
  // Many programs answer probes on a port of their own, but not on these.
  const isForRequests = (port = 0): boolean => [80, 3000, 5000, 8000, 8080].includes(port);
  const stray = probes.find(
    ({ port }) => port !== meant && isForRequests(port) && !mentions(pod, port ?? 0, "env", "args", "command"),
  );
  if (!stray) return [];
  const problem = `has a ${stray.kind} on port ${stray.port ?? ""}, while its container and ${service.label} use ${meant}, so the probe fails`;
  return [{ holder: pod.workload, field: stray.field, problem, meant }];
}

function portsOf(pod: PodSpec): PartialList<Field> {
  return PartialList.concat([...pod.containers, ...pod.initContainers].map((each) => pod.at("ports", each).items()));
}

function portOfImage(pod: PodSpec, container: Field): number | undefined {
  const name =
    container
      .get("image")
      .string()
      ?.replace(/[:@][^/]*$/, "") ?? "";
  const isConfigured =
    ["command", "args", "lifecycle.postStart"].some((key) => !pod.at(key, container).isAbsent) ||
    pod
      .at("volumeMounts", container)
      .items()
      .some((mount) => /^\/(etc|usr\/local|docker-)/.test(pod.at("mountPath", mount).string() ?? "/etc")) !== false;
  return isConfigured ? undefined : SERVER_IMAGES.find(({ image }) => image.test(name))?.port;
}

/** Whether the number stands anywhere in the containers, or in these of their keys. */
function mentions(pod: PodSpec, port: number, ...keys: readonly string[]): boolean {
  const number = new RegExp(`(?<![\\w.])${port}(?![\\w.])`);
  const fields = pod.containers.flatMap((each) => (keys.length > 0 ? keys.map((key) => each.get(key)) : each));
  return fields.some(
    ({ value }) =>
      value &&
      [...valuesWithin(value)].some((part) => part.kind !== "map" && part.kind !== "list" && number.test(sketch(part))),
  );
}

/** Whether a Service of another name, with the same selector, leads to one of the ports. */
function hasServiceFor(stack: Stack, service: KubernetesObject, ports: readonly number[]): boolean {
  const leadsThere = (other: KubernetesObject, item: Field): boolean =>
    ports.includes(other.at(["targetPort"], item).or(item.get("port")).number() ?? NaN);
  return (servicesBySelector(stack).get(selectorOf(service)) ?? []).some(
    (other) =>
      other.name.string() !== service.name.string() &&
      other
        .at(["spec", "ports"])
        .items()
        .items.some((item) => leadsThere(other, item)),
  );
}

const servicesBySelector = cached((stack: Stack) => groupBy(objectsOf(stack, "Service"), selectorOf));

function selectorOf(service: KubernetesObject): string {
  const labels = service.at(["spec", "selector"]).entries().items;
  return labels
    .map((label) => `${label.name ?? "…"}=${label.string() ?? "…"}`)
    .sort()
    .join();
}
