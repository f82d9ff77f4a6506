import type { Truth } from "../../evaluate/truth";
import type { Stack } from "../stack";
import { annotationOf, type Frontend, frontendsOf } from "./frontends";
import { albListenersOf } from "./groups";
import { gatewayBehind, type IstioGateway, istioGatewaysOf, type IstioServer, serversOn } from "./istio";
import { encryptsAgain, endsTls, type Listener } from "./listeners";
import { isAlb } from "./providers";

/** What a load balancer that ends the client's connection sends to a server of Istio's gateway. */
export interface IstioArrival extends IstioServer {
  readonly frontend: Frontend;
  readonly gateway: IstioGateway;
  readonly isEncrypted: boolean;
  /** The client used TLS, and the load balancer has ended it. */
  readonly endedTls: boolean;
}

export function istioArrivalsOf(stack: Stack): IstioArrival[] {
  const gateways = istioGatewaysOf(stack);
  if (gateways.length === 0) return [];
  const arriving = (
    frontend: Frontend,
    gateway: IstioGateway,
    listener: Listener,
    isEncrypted: Truth,
    endedTls: boolean,
  ): IstioArrival[] =>
    isEncrypted === undefined
      ? []
      : serversOn(gateway, listener).map((server) => ({ ...server, frontend, gateway, isEncrypted, endedTls }));

  const ofServices = gateways
    .filter(({ service }) => service.type === "LoadBalancer")
    .flatMap((gateway) =>
      gateway.listeners
        .filter((listener) => endsTls(gateway.service, listener))
        .flatMap((listener) => arriving(gateway.service, gateway, listener, encryptsAgain(gateway.service), true)),
    );
  const ofIngresses = frontendsOf(stack).flatMap((ingress) => {
    const behind = isAlb(ingress) ? gatewayBehind(ingress) : undefined;
    if (!behind) return [];
    const protocol = behind.gateway.service.annotations
      .get("alb.ingress.kubernetes.io/backend-protocol")
      .or(annotationOf(ingress, "backend-protocol"));
    const endedTls = [...(albListenersOf(ingress)?.values() ?? [])].includes("HTTPS");
    return arriving(ingress, behind.gateway, behind.listener, protocol.is("HTTPS"), endedTls);
  });
  return [...ofServices, ...ofIngresses];
}

export function expectsTls({ server }: IstioServer): Truth {
  const protocol = server.get("port", "protocol").string()?.toUpperCase();
  return protocol === "HTTPS" || protocol === "TLS"
    ? true
    : protocol === "HTTP" || protocol === "HTTP2"
      ? false
      : undefined;
}
