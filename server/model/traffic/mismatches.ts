import type { Field } from "../../evaluate/field";
import type { Scalar } from "../../facts/pitfalls/pitfall";
import type { Install } from "../installs/install";
import { ALB } from "../kubernetes/load-balancers";
import type { Stack, Subject } from "../stack";
import { type ArgoRoute, argoRoutesOf } from "./argo-cd";
import { type PodBackend, podBackendsOf } from "./backend-pods";
import { annotationOf, type Frontend, frontendsOf } from "./frontends";
import { expectsTls, type IstioArrival, istioArrivalsOf } from "./istio-protocols";
import { encryptsAgain, endsTls, type Listener, listenersOf, sendsProxyProtocol } from "./listeners";
import { strictModeBehind } from "./mutual-tls";
import { type Nginx, nginxAnnotationOf, nginxesOf, nginxOf, nginxPortOf } from "./nginx";
import { isAlb } from "./providers";

/** One end of a connection speaks a protocol that the other does not expect. */
export interface Mismatch {
  readonly subject: Subject;
  readonly field: Field;
  readonly kind: "plain to TLS" | "TLS to plain" | "proxy protocol unread" | "proxy protocol missing";
  readonly message: string;
  readonly cure?: Setting;
}

/** A value to write, in an object or among the values of an install. */
export interface Setting {
  readonly install?: Install;
  readonly field: Field;
  readonly to: Scalar;
  /** Further keys of the same map in an object, which go with it. */
  readonly siblings?: Readonly<Record<string, Scalar>>;
}

export function settingOf({ chart }: Frontend, field: Field, to: Scalar): Setting {
  return { install: chart?.install, field, to };
}

export function mismatchesOf(stack: Stack): Mismatch[] {
  const nginxes = nginxesOf(stack).filter(({ service }) => service.type === "LoadBalancer");
  const listeners = new Map(nginxes.map((nginx) => [nginx.service, nginx.listeners]));
  const services = frontendsOf(stack).filter(({ type }) => type === "LoadBalancer");
  return [
    ...nginxes.flatMap((nginx) => [
      ...nginx.listeners.flatMap((listener) => wrongNginxPort(nginx.service, listener) ?? []),
      ...[wrongProxyProtocol(nginx) ?? []].flat(),
    ]),
    ...istioArrivalsOf(stack).flatMap((arrival) => wrongIstioServer(arrival) ?? []),
    ...frontendsOf(stack).flatMap((ingress) => plainToStrictMesh(ingress) ?? []),
    ...frontendsOf(stack).flatMap((ingress) => wrongBackendProtocol(ingress) ?? []),
    ...argoRoutesOf(stack).flatMap((route) => tlsToInsecureArgo(route) ?? []),
    ...services.flatMap((service) => tlsOnPort80(service, listeners.get(service) ?? listenersOf(service)) ?? []),
  ];
}

function wrongNginxPort(service: Frontend, listener: Listener): Mismatch | undefined {
  const { target, port = listener.name } = listener;
  const [ends, reached] = [endsTls(service, listener), nginxPortOf(listener)];
  const arrivesEncrypted = ends
    ? encryptsAgain(service)
    : ends === false
      ? listener.name === "https" || port === 443
      : undefined;
  if (!reached || arrivesEncrypted === undefined || arrivesEncrypted === (reached === "https")) return undefined;
  // Whatever arrives on another port that the load balancer passes through may well be TLS.
  if (!ends && !arrivesEncrypted) return undefined;
  const common = {
    subject: service,
    field: target.entry?.written ? target : annotationOf(service, "ssl-cert"),
    cure: settingOf(service, target, arrivesEncrypted ? "https" : "http"),
  };
  return arrivesEncrypted
    ? {
        ...common,
        kind: "TLS to plain",
        message: `${service.label} ${ends ? "encrypts again" : "does not end TLS"} on port ${port}, and sends that traffic to the HTTP port of ingress-nginx, so every handshake fails.`,
      }
    : {
        ...common,
        kind: "plain to TLS",
        message: `${service.label} ends TLS on port ${port} and sends plain HTTP to the HTTPS port of ingress-nginx, which answers 400.`,
      };
}

function wrongProxyProtocol({ service, option }: Nginx): Mismatch | undefined {
  const [sends, field] = [sendsProxyProtocol(service), option("use-proxy-protocol")];
  const expects = field.bool(false);
  if (sends === undefined || expects === undefined || sends === expects) return undefined;
  const asked = annotationOf(service, "proxy-protocol");
  if (sends) {
    return {
      subject: service,
      field: asked.or(annotationOf(service, "target-group-attributes")),
      kind: "proxy protocol unread",
      message: `${service.label} starts each connection with the proxy protocol, which ingress-nginx reads only with use-proxy-protocol, so it answers 400.`,
      cure: settingOf(service, field, "true"),
    };
  }
  const reason = asked.isAbsent
    ? "does not ask for"
    : "is left to the cloud provider, whose NLBs ignore the annotation for";
  return {
    subject: service,
    field,
    kind: "proxy protocol missing",
    message: `ingress-nginx drops connections that lack the proxy protocol, and ${service.label} ${reason} it.`,
    cure: settingOf(service, field, "false"),
  };
}

function wrongIstioServer(arrival: IstioArrival): Mismatch | undefined {
  const { frontend, object, server, isEncrypted } = arrival;
  if (expectsTls(arrival) !== !isEncrypted) return undefined;
  const [field, port] = [server.get("port", "protocol"), server.get("port", "number").string() ?? ""];
  return {
    subject: object,
    field,
    kind: isEncrypted ? "TLS to plain" : "plain to TLS",
    message: `${object.label} expects ${isEncrypted ? "plain HTTP" : "TLS"} on port ${port}, and the load balancer of ${frontend.label} sends ${isEncrypted ? "TLS" : "plain text"} there, so every request fails.`,
    cure: isAlb(frontend)
      ? settingOf(frontend, annotationOf(frontend, "backend-protocol"), isEncrypted ? "HTTP" : "HTTPS")
      : undefined,
  };
}

function plainToStrictMesh(ingress: Frontend): Mismatch | undefined {
  const strict = ingress.kind === "Ingress" ? strictModeBehind(ingress) : undefined;
  return (
    strict && {
      subject: strict.policy,
      field: strict.mode,
      kind: "plain to TLS",
      message: `${strict.policy.label} demands mutual TLS of the pods behind ${ingress.label}, which its load balancer cannot speak, so requests get 502.`,
    }
  );
}

/** The pods' probes show a port's protocol. With no probe, port 80 is taken for HTTP and 443 for HTTPS. */
function wrongBackendProtocol(ingress: Frontend): Mismatch | undefined {
  const isForAlb = isAlb(ingress);
  if (!isForAlb && (!nginxOf(ingress) || !nginxAnnotationOf(ingress, "ssl-passthrough").isAbsent)) return undefined;
  const field = (isForAlb ? annotationOf : nginxAnnotationOf)(ingress, "backend-protocol");
  const sent = field.string("HTTP")?.toUpperCase();
  if (sent !== "HTTP" && sent !== "HTTPS") return undefined;
  const spokenBy = ({ scheme, podPort }: PodBackend): string | undefined =>
    scheme ?? (podPort === 443 ? "HTTPS" : podPort === 80 ? "HTTP" : undefined);
  const backend = podBackendsOf(ingress).find(
    (each) => (spokenBy(each) ?? sent) !== sent && each.service.annotations.get(`${ALB}backend-protocol`).isAbsent,
  );
  const spoken = sent === "HTTP" ? "HTTPS" : "HTTP";
  return (
    backend && {
      subject: ingress,
      field: field.or(backend.port),
      kind: sent === "HTTP" ? "plain to TLS" : "TLS to plain",
      message: `${ingress.label} sends ${sent} to port ${backend.podPort ?? ""} of the pods behind ${backend.service.label}, which speak ${spoken} there, so requests fail.`,
      cure: podBackendsOf(ingress).every((each) => spokenBy(each) === spoken)
        ? settingOf(ingress, field, spoken)
        : undefined,
    }
  );
}

function tlsToInsecureArgo({ frontend, field, sendsTls, isInsecure }: ArgoRoute): Mismatch | undefined {
  if (!sendsTls || !isInsecure) return undefined;
  return {
    subject: frontend,
    field,
    kind: "TLS to plain",
    message: `${frontend.label} sends TLS to Argo CD's server, which speaks only plain HTTP while it is insecure, so requests get 502.`,
    cure: frontend.kind === "Ingress" ? settingOf(frontend, field, "HTTP") : undefined,
  };
}

/** Clients send plain HTTP to port 80. */
function tlsOnPort80(service: Frontend, listeners: readonly Listener[]): Mismatch | undefined {
  const [http, https] = [80, 443].map((number) => listeners.find(({ port }) => port === number));
  const ports = annotationOf(service, "ssl-ports");
  if (!http || !https || !ports.isAbsent || !endsTls(service, http)) return undefined;
  return {
    subject: service,
    field: annotationOf(service, "ssl-cert"),
    kind: "plain to TLS",
    message: `${service.label} has a certificate and no ssl-ports, so its load balancer expects TLS on port 80 too, and http:// requests fail.`,
    cure: settingOf(service, ports, "443"),
  };
}
