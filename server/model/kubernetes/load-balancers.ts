import type { Field } from "../../evaluate/field";
import { and, not, or, Several, type Truth } from "../../evaluate/truth";
import { atLeast } from "../../facts/version";
import type { Cluster } from "../clusters/clusters";
import type { Deployment } from "../deployment";
import type { Install } from "../installs/install";
import { type KubernetesObject, mayBePatched, objectsOf } from "./objects";

export const ALB = "alb.ingress.kubernetes.io/";
const NLB = "service.beta.kubernetes.io/aws-load-balancer-";

/** An Ingress or a Service for which the load balancer controller makes a load balancer. */
export interface LoadBalancer {
  readonly object: KubernetesObject;
  readonly isApplication: boolean;
  /** `internal` or `internet-facing`, if that is known. */
  readonly scheme?: string;
  /** It has no subnets named for it, so the controller picks them. */
  readonly discoversSubnets: Truth;
}

/** With no controller in view, those that a controller with the chart's defaults would serve. */
export function loadBalancersOf(deployment: Deployment, controller?: Install): Several<LoadBalancer> {
  return servedBy(deployment, controller?.cluster, controller, {
    ingress: (each) => isAlbIngress(deployment, each, controller),
    service: (each) => isNlbService(each, controller),
  });
}

/** Those that Auto Mode makes itself. With no controller beside it, it also takes the Services that name no class. */
export function autoModeLoadBalancersOf(cluster: Cluster, controller?: Install): Several<LoadBalancer> {
  const { deployment, isAutoMode } = cluster;
  if (!isAutoMode) return new Several([]);
  return servedBy(deployment, cluster, undefined, {
    ingress(each) {
      const declared = classNameOf(each).isAbsent ? defaultClassOf(deployment) : classOf(deployment, each);
      return declared?.at(["spec", "controller"]).is("eks.amazonaws.com/alb");
    },
    service(each) {
      const className = each.at(["spec", "loadBalancerClass"]);
      const isClaimed = className.isAbsent ? !controller : className.is("eks.amazonaws.com/nlb");
      return and(each.at(["spec", "type"]).is("LoadBalancer"), isClaimed);
    },
  });
}

function servedBy(
  deployment: Deployment,
  home: Cluster | undefined,
  controller: Install | undefined,
  takes: Readonly<Record<"ingress" | "service", (object: KubernetesObject) => Truth>>,
): Several<LoadBalancer> {
  const mayBeServed = ({ cluster }: KubernetesObject): boolean => !cluster || !home || cluster === home;
  const ingresses = objectsOf(deployment, "Ingress").filter((each) => and(mayBeServed(each), takes.ingress(each)));
  const services = objectsOf(deployment, "Service").filter((each) => and(mayBeServed(each), takes.service(each)));
  return Several.concat([
    ingresses.map((ingress) => applicationLoadBalancer(deployment, ingress, ingresses, controller)),
    services.map((service) => networkLoadBalancer(service, controller)),
  ]).map((each) =>
    mayBePatched(deployment, each.object) ? { ...each, scheme: undefined, discoversSubnets: undefined } : each,
  );
}

export function isAlbIngress(deployment: Deployment, ingress: KubernetesObject, controller?: Install): Truth {
  const name = classNameOf(ingress);
  if (name.isAbsent)
    return ingress.annotations.entries().some((entry) => entry.name?.startsWith(ALB)) ? undefined : false;
  const declared = classOf(deployment, ingress)?.at(["spec", "controller"]);
  if (declared) return declared.is("ingress.k8s.aws/alb");
  const served = controller?.values.get("ingressClass").string("alb") ?? "alb";
  return name.is(served);
}

/** The `spec` of each IngressClassParams that may apply to the Ingress. These win over its annotations. */
export function classParametersOf(deployment: Deployment, ingress: KubernetesObject, controller?: Install): Field[] {
  const wanted = classOf(deployment, ingress)?.at(["spec", "parameters", "name"]).value;
  const objects = objectsOf(deployment, "IngressClassParams").items.filter(
    ({ name }) => !wanted || name.is(wanted) !== false,
  );
  return [
    ...objects.map((each) => each.at(["spec"])),
    ...(controller ? [controller.values.get("ingressClassParams", "spec")] : []),
  ];
}

export function classNameOf(ingress: KubernetesObject): Field {
  return ingress.annotations.get("kubernetes.io/ingress.class").or(ingress.at(["spec", "ingressClassName"]));
}

function classOf(deployment: Deployment, ingress: KubernetesObject): KubernetesObject | undefined {
  const { value } = classNameOf(ingress);
  return objectsOf(deployment, "IngressClass").items.find(({ name }) => value && name.is(value));
}

function defaultClassOf(deployment: Deployment): KubernetesObject | undefined {
  return objectsOf(deployment, "IngressClass").items.find(({ annotations }) =>
    annotations.get("ingressclass.kubernetes.io/is-default-class").is("true"),
  );
}

function applicationLoadBalancer(
  deployment: Deployment,
  object: KubernetesObject,
  all: Several<KubernetesObject>,
  controller?: Install,
): LoadBalancer {
  const group = object.annotations.get(`${ALB}group.name`).value;
  const members = all.items.filter(
    (other) => other === object || (group && other.annotations.get(`${ALB}group.name`).is(group) !== false),
  );
  const setting = (key: string): Field | undefined =>
    [
      ...classParametersOf(deployment, object, controller).map((spec) => spec.get(key)),
      ...members.map(({ annotations }) => annotations.get(ALB + key)),
    ].find(({ isAbsent }) => !isAbsent);
  const [scheme, subnets] = [setting("scheme"), setting("subnets")];
  return {
    object,
    isApplication: true,
    scheme: scheme ? scheme.string() : defaultScheme(controller),
    discoversSubnets: !subnets || (subnets.entry?.written ? false : undefined),
  };
}

function isNlbService(service: KubernetesObject, controller?: Install): Truth {
  const type = service.annotations.get(`${NLB}type`);
  const className = service.at(["spec", "loadBalancerClass"]);
  const version = controller?.appVersion;
  // From 2.5 the controller claims every new Service of this type.
  const claimsAll =
    controller &&
    and(
      version === undefined ? undefined : atLeast(version, "2.5.0"),
      controller.values.get("enableServiceMutatorWebhook").bool(true),
    );
  const isClaimed = className.isAbsent
    ? or(type.is("external"), type.is("nlb-ip"), controller ? claimsAll : false)
    : className.is("service.k8s.aws/nlb");
  return and(service.at(["spec", "type"]).is("LoadBalancer"), isClaimed);
}

function networkLoadBalancer(object: KubernetesObject, controller?: Install): LoadBalancer {
  const scheme = object.annotations.get(`${NLB}scheme`);
  const internal = object.annotations.get(`${NLB}internal`);
  const older = { true: "internal", false: "internet-facing" }[String(internal.bool(true))];
  return {
    object,
    isApplication: false,
    scheme: scheme.string(internal.isAbsent ? defaultScheme(controller) : older),
    discoversSubnets: not(object.annotations.get(`${NLB}subnets`).isSet),
  };
}

/** Whether a network load balancer has a listener for plain TCP, and not only for UDP or TLS. */
export function listensOnTcp({ object, isApplication }: LoadBalancer): Truth {
  const ports = object.at(["spec", "ports"]).items();
  const hasTcp = ports.some((port) => port.get("protocol").string("TCP") === "TCP");
  return and(!isApplication, hasTcp, not(object.annotations.get(`${NLB}ssl-cert`).isSet));
}

function defaultScheme(controller?: Install): string | undefined {
  return controller ? controller.values.get("defaultLoadBalancerScheme").string("internal") : "internal";
}
