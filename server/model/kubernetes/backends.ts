import { dirname } from "node:path/posix";
import { stringValue } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import { sameText, sketch } from "../../evaluate/text";
import { PartialList, type Truth } from "../../evaluate/truth";
import { LB_CONTROLLER } from "../../facts/components";
import { clustersOf } from "../clusters/clusters";
import { mayShareCluster } from "../clusters/links";
import { supplierOf } from "../estate";
import { type Install, installsOf, possibleInstallsOf } from "../installs/installs";
import { cached, cachedIn, type Stack } from "../stack";
import { ALB, classParametersOf } from "./load-balancers";
import { type KubernetesObject, objectsOf } from "./objects";

export const TARGET_TYPE = `${ALB}target-type`;

/** A Service that an Ingress sends requests to. */
export interface Backend {
  /** Where the Ingress names it. */
  readonly name: Field;
  /** The number or the name of the Service's port. */
  readonly port: Field;
  readonly service: KubernetesObject;
  /** `ClusterIP`, `NodePort` and so on, if that is known. */
  readonly type?: string;
  /** The Service's annotation, which wins, or else the Ingress's. */
  readonly targetType: Field;
}

/** Where an Ingress names a Service and its port. An action of the load balancer controller is none. */
export const routesOf = cached((ingress: KubernetesObject): PartialList<Pick<Backend, "name" | "port">> => {
  const at = (from: Field, ...path: string[]): Field => ingress.at(path, from);
  const paths = at(ingress.body, "spec", "rules")
    .items()
    .flatMap((rule) => at(rule, "http", "paths").items());
  const fallback = at(ingress.body, "spec", "defaultBackend").or(at(ingress.body, "spec", "backend"));
  return PartialList.concat([fallback.items(), paths.map((path) => at(path, "backend"))])
    .filter((backend) => !at(backend, "service", "port", "name").or(at(backend, "servicePort")).is("use-annotation"))
    .map((backend) => ({
      name: at(backend, "service", "name").or(at(backend, "serviceName")),
      port: at(backend, "service", "port", "number").or(at(backend, "service", "port", "name")),
    }));
});

/** A backend whose Service is not in the files, or is there in several forms, makes the result incomplete. */
export const backendsOf = cachedIn((stack: Stack, ingress: KubernetesObject): PartialList<Backend> =>
  routesOf(ingress).map(({ name, port }) => {
    const service = serviceNamed(stack, name, ingress);
    if (!service) return undefined;
    const type = service.isPatch ? undefined : serviceTypeOf(service);
    const [own, shared] = [service.annotations.get(TARGET_TYPE), ingress.annotations.get(TARGET_TYPE)];
    return { name, port, service, type, targetType: own.isAbsent ? shared : own };
  }),
);

export function controllersOf(stack: Stack, ingress?: KubernetesObject): Install[] {
  return possibleInstallsOf(stack).items.filter(
    ({ component, cluster }) => component === LB_CONTROLLER && mayShareCluster(cluster, ingress?.cluster),
  );
}

/** Whether the load balancer sends this backend's requests to node ports. */
export function usesInstanceTargets(stack: Stack, ingress: KubernetesObject, targetType: Field): Truth {
  const controllers = controllersOf(stack, ingress);
  const parameters = [undefined, ...controllers].flatMap((each) => classParametersOf(stack, ingress, each));
  if (parameters.some((spec) => mayChooseIp(spec.get("targetType")))) return undefined;
  if (!targetType.isAbsent) return targetType.is("instance");
  const isUnseen = controllers.length === 0 && !installsOf(stack, LB_CONTROLLER).isComplete;
  if (isUnseen || controllers.some(mayDefaultToIp)) return undefined;
  if (controllers.length === 0 && ingress.cluster && ingress.cluster.isAutoMode !== false) return undefined;
  return supplierOf(stack, ingress.cluster, "IP targets") ? undefined : true;
}

/** Whether the stack may make IP targets the default of a cluster. */
export function mayChooseIpTargets(stack: Stack): boolean {
  return (
    controllersOf(stack).some(
      (each) => mayDefaultToIp(each) || mayChooseIp(each.values.get("ingressClassParams", "spec", "targetType")),
    ) ||
    objectsOf(stack, "IngressClassParams").items.some((each) => mayChooseIp(each.at(["spec", "targetType"]))) ||
    clustersOf(stack).some(({ isAutoMode }) => isAutoMode !== false)
  );
}

function mayDefaultToIp({ values }: Install): boolean {
  const flags = values.get("extraArgs").items().items;
  const hasFlag = flags.some(({ value }) => value && sketch(value).includes("default-target-type"));
  return hasFlag || mayChooseIp(values.get("defaultTargetType"));
}

function mayChooseIp(setting: Field): boolean {
  return setting.isSet !== false && setting.is("instance") !== true;
}

const servicesByName = cached((stack: Stack) => {
  const index = new Map<string, KubernetesObject[]>();
  for (const service of objectsOf(stack, "Service")) {
    const key = service.name.value ? sketch(service.name.value) : "";
    if (!index.get(key)?.push(service)) index.set(key, [service]);
  }
  return index;
});

/** Of Services with the same name, as alternatives in one repository have, the nearest is meant. */
function serviceNamed(stack: Stack, { value }: Field, ingress: KubernetesObject): KubernetesObject | undefined {
  if (!value) return undefined;
  const named = (servicesByName(stack).get(sketch(value)) ?? []).filter(
    (service) => service.name.is(value) && sharesNamespace(service, ingress),
  );
  const pathOf = ({ body }: KubernetesObject): string => body.place.file.path;
  const nearest = [
    named.filter((service) => pathOf(service) === pathOf(ingress)),
    named.filter((service) => dirname(pathOf(service)) === dirname(pathOf(ingress))),
    named,
  ].find(({ length }) => length > 0);
  return nearest?.length === 1 ? nearest[0] : undefined;
}

export function sharesNamespace(a: KubernetesObject, b: KubernetesObject): Truth {
  const fallback = stringValue("default");
  return a.cluster === b.cluster && sameText(a.namespace.value ?? fallback, b.namespace.value ?? fallback);
}

export function serviceTypeOf(service: KubernetesObject): string | undefined {
  return service.at(["spec", "type"]).string("ClusterIP");
}
