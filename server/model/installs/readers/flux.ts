import type { Field } from "../../../evaluate/field";
import { concatenate } from "../../../evaluate/text";
import type { PartialList } from "../../../evaluate/truth";
import type { Value } from "../../../evaluate/value";
import { componentOf } from "../../../facts/components";
import { type KubernetesObject, objectsOf } from "../../kubernetes/objects";
import { cached, type Stack } from "../../stack";
import { type Chart, remoteChart } from "../chart";
import { ANY_COMPONENT, type InstallSpec } from "../install";
import { documentLayer, type Layer, unknownLayer } from "../values/layers";
import { opaqueSpec } from "./opaque";

const fluxObjectsOf = cached((stack: Stack) =>
  objectsOf(stack, "HelmRelease", "Kustomization", "HelmRepository", "OCIRepository").filter(({ apiVersion }) =>
    apiVersion.string()?.includes(".fluxcd.io/"),
  ),
);

export function readFlux(stack: Stack): PartialList<InstallSpec[]> {
  return fluxObjectsOf(stack).map((object) => {
    if (object.kind === "Kustomization") return [opaqueSpec(object, "flux", ANY_COMPONENT, false)];
    return object.kind === "HelmRelease" ? [readRelease(stack, object)] : [];
  });
}

function readRelease(stack: Stack, object: KubernetesObject): InstallSpec {
  const { label, place, declaration, body } = object;
  const spec = body.get("spec");
  const chart = chartOf(stack, spec);
  return {
    label,
    place,
    declaration,
    component: chart ? componentOf(chart.name) : ANY_COMPONENT,
    via: "flux",
    cluster: spec.get("kubeConfig").isAbsent ? object.cluster : undefined,
    chart,
    release: spec.get("releaseName").value ?? defaultName(object.name, spec.get("targetNamespace")),
    namespace: spec.get("targetNamespace").or(object.namespace).value,
    layers: () => layersOf(stack, object, spec),
    slot: { form: "document", field: spec.get("values") },
  };
}

function defaultName({ value: name }: Field, { value: target }: Field): Value | undefined {
  return name && target ? concatenate(target, "-", name) : name;
}

function chartOf(stack: Stack, spec: Field): Chart | undefined {
  const template = spec.get("chart", "spec");
  const reference = template.get("sourceRef").or(spec.get("chartRef"));
  const source = named(stack, reference.get("kind").string(), reference.get("name"))[0]?.body.get("spec");
  if (!template.isAbsent) {
    return remoteChart(template.get("chart"), source?.get("url") ?? reference.get("name"), template.get("version"));
  }
  const url = source?.get("url");
  return source && url && remoteChart(url, url, source.get("ref", "semver").or(source.get("ref", "tag")));
}

function layersOf(stack: Stack, { name, place }: KubernetesObject, spec: Field): Layer[] {
  const sources = spec.get("valuesFrom").items();
  const hasBase = sources.isEmpty !== true || !spec.get("chart", "spec", "valuesFiles").isAbsent;
  // A release of the same name that names no chart is a Kustomize patch of this one.
  const isPatched = named(stack, "HelmRelease", name).some(({ body }) => !chartOf(stack, body.get("spec")));
  const isOverridden = isPatched || sources.some((source) => source.get("targetPath").isSet) !== false;
  return [
    ...(hasBase ? [unknownLayer(place)] : []),
    documentLayer(spec.get("values")),
    ...(isOverridden ? [unknownLayer(place)] : []),
  ];
}

function named(stack: Stack, kind: string | undefined, name: Field): KubernetesObject[] {
  return fluxObjectsOf(stack).items.filter((object) => object.kind === kind && object.name.string() === name.string());
}
