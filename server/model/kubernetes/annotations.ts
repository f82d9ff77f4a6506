import { escapeRegExp } from "../../common/regexp";
import type { Field } from "../../evaluate/field";
import { textOfValue } from "../../evaluate/text";
import type { Value } from "../../evaluate/value";
import { ANNOTATION_FAMILIES, type AnnotationFamily, annotationsOf } from "../../facts/annotations";
import type { Cluster } from "../clusters/clusters";
import { templatesIn } from "../gitops/charts";
import { cached, cachedIn, type Stack, type Subject } from "../stack";
import { activeValuesOf, type ChartValues, chartValuesOf, type Nested } from "./chart-values";
import { classNameOf, isAlbIngress } from "./load-balancers";
import { allObjectsOf, type KubernetesObject } from "./objects";

/** An annotation that is meant for the load balancer controller or for external-dns. */
export interface Annotation {
  readonly holder: Holder;
  readonly field: Field;
  readonly family: AnnotationFamily;
  readonly prefix: string;
  /** What follows the prefix. */
  readonly name: string;
}

/** A map of annotations, in an object or in the values of a chart. */
export interface Holder {
  readonly subject: Subject;
  readonly annotations: Field;
  readonly cluster?: Cluster;
  /** Missing for a chart's values, to which the chart may add more. */
  readonly object?: KubernetesObject;
  /** Where the map stands in a chart's values. */
  readonly inValues?: { readonly source: ChartValues; readonly path: readonly string[] };
  /** Whether a value of this kind reaches the API server as it is, which then rejects all but strings. */
  keepsType(field: Field): boolean;
}

const prefixTable = cached((families: readonly AnnotationFamily[]) => {
  const pairs = families.flatMap((family) => annotationsOf(family).prefixes.map((prefix) => [prefix, family] as const));
  return new Map(pairs);
});

export function annotationsIn(stack: Stack): Annotation[] {
  return [...onObjects(stack), ...chartValuesOf(stack).flatMap((source) => inValues(stack, source))];
}

const onObjects = cached((stack: Stack) => allObjectsOf(stack).items.map(objectHolder).flatMap(annotationsOn));

const inValues = cachedIn((stack: Stack, source: ChartValues) =>
  activeValuesOf(source)
    .filter(({ path }) => /^(?!pod)\w*annotations$/i.test(path.at(-1) ?? ""))
    .flatMap((map) => annotationsOn(valuesHolder(stack, source, map))),
);

function annotationsOn(holder: Annotation["holder"]): Annotation[] {
  return holder.annotations.entries().items.flatMap((field) => read(holder, field) ?? []);
}

/** An Ingress of a class such as `nginx` may keep annotations that the controller never looks at. */
export function isForAnotherController(stack: Stack, { holder: { object }, family }: Annotation): boolean {
  if (family !== "ingress" || object?.kind !== "Ingress") return false;
  const name = classNameOf(object).string();
  return name !== undefined && !/alb|aws|eks/i.test(name) && isAlbIngress(stack, object) === false;
}

function read(holder: Holder, field: Field): Annotation | undefined {
  const key = field.name ?? "";
  const prefix = key.slice(0, key.indexOf("/") + 1);
  const family = prefixTable(ANNOTATION_FAMILIES).get(prefix);
  const name = key.slice(prefix.length);
  // Other clouds share the prefix for Services.
  const isForeign = family === "service" && !/^(aws|load-balancer-source)/i.test(name);
  return family && !isForeign && !field.isAbsent && !/[{$]/.test(name)
    ? { holder, field, family, prefix, name }
    : undefined;
}

function objectHolder(object: KubernetesObject): Holder {
  const { annotations, cluster, isTyped, declaration } = object;
  const convertsScalars = isTyped || declaration?.type === "kubernetes_manifest";
  return {
    subject: object,
    annotations,
    cluster,
    object,
    keepsType: ({ value }) => !convertsScalars || value?.kind === "list" || value?.kind === "map",
  };
}

function valuesHolder(stack: Stack, source: ChartValues, { field: map, path }: Nested): Holder {
  const { install, directory } = source;
  // What is left of a `set` that Helm cuts at a comma is another rule's finding.
  const cut = install?.layers.filter(({ setting }) => setting?.overflow !== undefined) ?? [];
  const isCut = cut.some(({ values }) => !values.get(...(install?.prefix ?? []), ...path).isAbsent);
  return {
    subject: source,
    annotations: isCut ? map.holding(undefined) : map,
    cluster: install?.cluster,
    keepsType: () => directory !== undefined && isCopiedAsYaml(templatesIn(stack.root.files, directory), path),
    inValues: { source, path },
  };
}

/** Some charts quote each value themselves. Those that use `toYaml` do not. */
function isCopiedAsYaml(templates: readonly string[], path: readonly string[]): boolean {
  const values = `\\.Values\\.${path.map(escapeRegExp).join("\\.")}\\b`;
  const copy = new RegExp(
    `toYaml \\$?${values}|${values} \\| toYaml|with \\$?${values} -?\\}\\}[^{]{0,80}\\{\\{-? toYaml \\. `,
  );
  return templates.some((text) => copy.test(text));
}

/** The string that was meant by a value of any type: a number as it was written, and a collection as JSON. */
export function textMeantBy(value: Value): string | undefined {
  if (value.kind === "list" || value.kind === "map") return jsonOf(value);
  const node = value.kind === "number" && value.origin?.syntax === "yaml" ? value.origin.node : undefined;
  return node?.kind === "scalar" ? node.source : textOfValue(value);
}

function jsonOf(value: Value): string | undefined {
  if (value.kind === "unknown" || value.kind === "partial") return undefined;
  if (value.kind === "null") return "null";
  if (value.kind !== "list" && value.kind !== "map") return JSON.stringify(value.value);
  const parts =
    value.kind === "list"
      ? value.items.map(jsonOf)
      : [...value.entries].map(([key, entry]) => jsonOf(entry.value)?.replace(/^/, () => `${JSON.stringify(key)}: `));
  if (parts.includes(undefined) || (value.kind === "map" && value.loose.length > 0)) return undefined;
  return value.kind === "list" ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
}
