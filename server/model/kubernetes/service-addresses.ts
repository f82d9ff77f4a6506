import { groupBy } from "../../common/collections";
import { listOf } from "../../common/wording";
import { stringValue } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import type { Stack } from "../stack";
import { areAppliedTogether } from "../traffic/frontends";
import type { DeadEnd } from "./dead-ends";
import { areInOtherNamespaces, namespaceOf } from "./namespaces";
import { isAllRead, isNamedLikeCharts } from "./references";
import { type KubernetesObject, objectsOf } from "./objects";
import { objectNamed, type PodSpec, podsOf } from "./workloads";

/** A Service's name in the cluster's DNS, perhaps with its namespace and a port, as a URL or a setting for a host has it. */
const ADDRESS =
  /^(?:[a-z+]+:\/\/(?:[^@/]*@)?)?([a-z][a-z\d-]*)(?:\.([a-z\d-]+)\.svc(?:\.cluster\.local)?)?(?::(\d+))?(?:\/|$)/;

/** Variables of pods that address a Service of the files in the wrong namespace, or on a port that it lacks. */
export function wrongAddressesOf(stack: Stack): DeadEnd[] {
  const services = groupBy(objectsOf(stack, "Service"), ({ name }) => name.string());
  return podsOf(stack).flatMap((pod) =>
    addressesIn(pod).flatMap((field): DeadEnd | [] => {
      const holder = pod.workload;
      const [, name = "", namespace, port] = ADDRESS.exec(field.string() ?? "") ?? [];
      const [target, ...others] = services.get(name) ?? [];
      if (!target || target.isPatch || others.length > 0 || !areAppliedTogether(stack, holder, target)) return [];
      const theirs = namespaceOf(stack, target).string();
      const isElsewhere =
        namespace === undefined
          ? areInOtherNamespaces(stack, holder, target)
          : theirs !== undefined && theirs !== namespace;
      if (isElsewhere) {
        const problem = `looks for ${target.label} in ${namespace ?? "its own namespace"}, while it is in ${theirs ?? "another"}, so the name will not resolve`;
        return isAllRead(stack) && !isNamedLikeCharts(stack, name) ? { holder, field, problem, target } : [];
      }
      const ports = target
        .at(["spec", "ports"])
        .items()
        .map((each) => each.get("port").number());
      // The name of a headless or external Service leads to every port.
      const isProxied = target.at(["spec", "clusterIP"]).isAbsent && target.at(["spec", "externalName"]).isAbsent;
      if (
        port === undefined ||
        !isProxied ||
        ports.isEmpty !== false ||
        ports.some((each) => each === Number(port)) !== false
      )
        return [];
      return {
        holder,
        field,
        target,
        problem: `connects to port ${port} of ${target.label}, which has only ${listOf(ports.items.map(String))}`,
      };
    }),
  );
}

/** The Services that a pod's variables name with a port, or by a URL that implies one. */
export function calledServicesOf(stack: Stack, pod: PodSpec): { service: KubernetesObject; port: number }[] {
  return addressesIn(pod).flatMap((field) => {
    const text = field.string() ?? "";
    const [, name, namespace, port = text.startsWith("http://") ? "80" : undefined] = ADDRESS.exec(text) ?? [];
    if (name === undefined || port === undefined) return [];
    const service = objectNamed(stack, "Service", field.holding(stringValue(name)), pod.workload);
    const isMeant = service && (namespace === undefined || namespaceOf(stack, service).string() === namespace);
    return isMeant ? { service, port: Number(port) } : [];
  });
}

/** A program connects to most of the addresses that it is given, but only hands on those that are for a browser. */
function isCalled(name: string): boolean {
  return (
    /(?:HOST|URL|URI|ADDR|ADDRESS|ENDPOINT)$/i.test(name) &&
    !/CORS|ORIGIN|REDIRECT|CALLBACK|FRONTEND|PUBLIC/i.test(name)
  );
}

function addressesIn(pod: PodSpec): Field[] {
  return pod.containers
    .flatMap((container) => pod.at("env", container).items().items)
    .filter((variable) => isCalled(variable.get("name").string() ?? ""))
    .map((variable) => variable.get("value"));
}
