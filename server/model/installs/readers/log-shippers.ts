import { boolValue, entry, mapValue, stringValue, unknown } from "../../../evaluate/build";
import { Field } from "../../../evaluate/field";
import { sketch } from "../../../evaluate/text";
import type { PartialList } from "../../../evaluate/truth";
import type { Value } from "../../../evaluate/value";
import { type KubernetesObject, objectsOf } from "../../kubernetes/objects";
import type { Stack } from "../../stack";
import type { InstallSpec } from "../install";
import { builtIn, type Layer } from "../values/layers";

/** By the last part of the image's name. */
const SHIPPERS: ReadonlyMap<string, string> = new Map([
  ["aws-for-fluent-bit", "fluent-bit"],
  ["cloudwatch-agent", "aws-cloudwatch-metrics"],
  ["fluent-bit", "fluent-bit"],
  ["fluentd", "fluentd"],
  ["fluentd-kubernetes-daemonset", "fluentd"],
]);

const POD = ["spec", "template", "spec"];

/** DaemonSets that ship logs or metrics with no chart. The files that they mount are read as `config.outputs`. */
export function readLogShippers(stack: Stack): PartialList<InstallSpec[]> {
  return objectsOf(stack, "DaemonSet").map((object) =>
    object
      .at([...POD, "containers"])
      .items()
      .items.flatMap((container): InstallSpec[] => {
        const image = sketch(container.get("image").value ?? unknown());
        const component = SHIPPERS.get(image.replace(/^.*\/|[:@].*$/g, ""));
        if (!component || object.isPatch) return [];
        const { label, place, declaration, cluster, name, namespace } = object;
        const layers = (): Layer[] => [builtIn({ values: Field.of(valuesOf(stack, object, container), place) })];
        return [
          {
            label,
            place,
            declaration,
            cluster,
            component,
            via: "manifest",
            release: name.value,
            namespace: namespace.value,
            layers,
          },
        ];
      }),
  );
}

function valuesOf(stack: Stack, object: KubernetesObject, container: Field): Value {
  const pod = (key: string): Field => object.at([...POD, key]);
  const account = pod("serviceAccountName").or(pod("serviceAccount")).value ?? stringValue("default");
  const fields = {
    hostNetwork: pod("hostNetwork"),
    podAnnotations: object.at(["spec", "template", "metadata", "annotations"]),
    env: container.get("env"),
    envFrom: object.at(["envFrom"], container),
  };
  const tag = /:(\d[^/@:]*)(?:@|$)/.exec(container.get("image").string() ?? "")?.[1];
  // Every namespace has the account `default`, with no role unless the files give it one.
  const isMade = account.kind === "string" && account.value === "default";
  return mapValue([
    entry("serviceAccount", mapValue([entry("create", boolValue(isMade)), entry("name", account)])),
    ...(tag === undefined ? [] : [entry("image", mapValue([entry("tag", stringValue(tag))]))]),
    entry("config", mapValue([entry("outputs", stringValue(mountedTexts(stack, object).join("\n")))])),
    ...Object.entries(fields).flatMap(([key, { value }]) => (value ? [entry(key, value)] : [])),
  ]);
}

/** The files of the ConfigMaps that a workload mounts. */
export function mountedTexts(stack: Stack, object: KubernetesObject): string[] {
  const names = object
    .at([...POD, "volumes"])
    .items()
    .items.map((volume) => object.at(["configMap", "name"], volume));
  return objectsOf(stack, "ConfigMap")
    .items.filter((map) => map.cluster === object.cluster && names.some(({ value }) => value && map.name.is(value)))
    .flatMap((map) => map.at(["data"]).entries().items)
    .flatMap(({ value }) => (value ? sketch(value) : []));
}
