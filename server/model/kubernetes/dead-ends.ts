import { groupBy } from "../../common/collections";
import { isHclFile } from "../../common/file-kinds";
import { listOf } from "../../common/wording";
import type { Field } from "../../evaluate/field";
import { sketch } from "../../evaluate/text";
import { PartialList, type Truth } from "../../evaluate/truth";
import { nearestName } from "../../facts/nearest";
import { POD_TEMPLATES } from "../../facts/schemas/constraints/built-in";
import { isStandIn } from "../../schema/mismatch";
import type { Stack } from "../stack";
import { backendsOf } from "./backends";
import { isAlbIngress } from "./load-balancers";
import { missingKeysOf } from "./missing-keys";
import { areInOtherNamespaces, namespaceOf } from "./namespaces";
import { allObjectsOf, type KubernetesObject, objectsOf } from "./objects";
import { strayProbePorts, wrongProbePortsOf, wrongTargetPort } from "./pod-ports";
import { rbacGapsOf } from "./rbac";
import { resourcesInWrongGroupOf } from "./rbac-groups";
import { isNamedLikeCharts } from "./references";
import { isSample } from "./samples";
import { type PodSpec, podsOf } from "./workloads";

/** A port, a label or a volume that the object which it is meant for does not have. */
export interface DeadEnd {
  readonly holder: KubernetesObject;
  readonly field: Field;
  /** A sentence about the holder, without its subject. */
  readonly problem: string;
  readonly target?: KubernetesObject;
  readonly meant?: string | number;
  /** The files suggest it, and do not prove it. */
  readonly isDoubtful?: boolean;
}

interface Workloads {
  readonly byLabel: ReadonlyMap<string | undefined, readonly { readonly workload: KubernetesObject }[]>;
  readonly byStem: ReadonlyMap<string | undefined, readonly KubernetesObject[]>;
  readonly byFile: ReadonlyMap<string, readonly KubernetesObject[]>;
  readonly pods: ReadonlyMap<KubernetesObject, PodSpec>;
}

export function deadEndsOf(stack: Stack): DeadEnd[] {
  const whole = (kind: string): KubernetesObject[] => objectsOf(stack, kind).items.filter(({ isPatch }) => !isPatch);
  const services = whole("Service");
  const workloads = allObjectsOf(stack).items.filter(
    ({ kind }) => Object.hasOwn(POD_TEMPLATES, kind) || /^(Rollout|Replica\w+)$/.test(kind),
  );
  const index = {
    byLabel: indexByLabel(workloads),
    byStem: groupBy(workloads, stemOf),
    byFile: groupBy(workloads, ({ place }) => place.file.path),
    pods: new Map(podsOf(stack).map((pod) => [pod.workload, pod])),
  };
  const found = [
    ...whole("Ingress").flatMap((ingress) => missingServicePorts(stack, ingress)),
    ...workloads.filter(({ isPatch }) => !isPatch).flatMap(deadEndsOfWorkload),
    ...services.flatMap((service) => deadEndsOfService(stack, service, index)),
    ...wrongProbePortsOf(stack),
  ];
  const real = found.filter(
    ({ holder, field }) => !isStandIn(field.string() ?? "") && !isSample(stack.root, holder.place.file),
  );
  // A known controller's role is left to `controller-rbac-missing`, which explains more.
  const gaps = new Set(rbacGapsOf(stack).map((gap) => ("role" in gap ? gap.role : gap.binding)));
  return [
    ...real,
    ...missingKeysOf(stack),
    ...resourcesInWrongGroupOf(stack).filter(({ holder }) => !gaps.has(holder)),
  ];
}

function missingServicePorts(stack: Stack, holder: KubernetesObject): DeadEnd[] {
  return backendsOf(stack, holder).items.flatMap(({ port: field, service, type }) => {
    const [wanted, key] = [field.string(), field.name === "name" ? "name" : "port"];
    const ports = service.at(["spec", "ports"]).items();
    if (wanted === undefined || type === undefined || type === "ExternalName" || ports.isEmpty !== false) return [];
    if (ports.some((port) => mayBe(port.get(key), wanted)) !== false) return [];
    // A number in the place of a name is refused, which `object-field-invalid` reports.
    if (key === "name" && field.value?.kind === "number" && !isHclFile(field.place.file.path)) return [];
    const behind = ports.items.filter((port) => service.at(["targetPort"], port).is(wanted));
    // ingress-nginx takes the pods' port as well.
    if (behind.length > 0 && isAlbIngress(stack, holder) !== true) return [];
    const [only, ...others] = behind.length > 0 ? behind : ports.items;
    const meant = others.length > 0 ? undefined : key === "name" ? only?.get(key).string() : only?.get(key).number();
    const isNumberAsName = key === "name" && ports.some((port) => port.get("port").string() === wanted) === true;
    const lack = isNumberAsName ? "has as a number and not as a name" : "does not have";
    const problem = `names the port ${wanted}, which ${service.label} ${lack}, so its requests will reach nothing`;
    return { holder, field, problem, target: service, meant };
  });
}

function deadEndsOfService(
  stack: Stack,
  service: KubernetesObject,
  { byLabel, byStem, byFile, pods }: Workloads,
): DeadEnd[] {
  const selector = service.at(["spec", "selector"]).entries();
  if (selector.isEmpty !== false || !selector.isComplete) return [];
  const mayShareNamespace = (each: KubernetesObject): boolean =>
    !areInOtherNamespaces(stack, service, each) &&
    (each.namespace.isAbsent || service.namespace.isAbsent || each.cluster === service.cluster);
  const label = selector.items.map(labelText).find((text) => text !== undefined);
  if (label === undefined) return [];
  const candidates = [...(byLabel.get(label) ?? []), ...(byLabel.get(undefined) ?? [])].map(({ workload }) => workload);
  const selected = candidates.filter(
    (workload) => mayShareNamespace(workload) && selects(selector, workload) !== false,
  );
  const [only] = selected;
  if (!only) {
    const stem = stemOf(service);
    const ofSameName = stem === undefined ? [] : (byStem.get(stem) ?? []);
    const beside = byFile.get(service.place.file.path) ?? [];
    const elsewhere = [...new Set([...ofSameName, ...beside])].find(
      (each) => selects(selector, each) && areInOtherNamespaces(stack, service, each),
    );
    if (elsewhere) return [inOtherNamespace(stack, service, elsewhere)];
    // With no workload of its name, the only one in its file is meant, unless a chart may bring the pods.
    const isAlone =
      ofSameName.length === 0 && !selector.items.some(({ value }) => value && isNamedLikeCharts(stack, sketch(value)));
    const owners = isAlone ? beside.filter(({ kind }) => kind === "Deployment" && beside.length === 1) : ofSameName;
    return unmatchedLabel(service, selector, owners.filter(mayShareNamespace));
  }
  if (selected.length > 1 || !selects(selector, only)) return [];
  const pod = pods.get(only);
  return [
    ...missingContainerPorts(service, only),
    ...(pod ? [...wrongTargetPort(stack, service, pod), ...strayProbePorts(service, pod)] : []),
  ];
}

function inOtherNamespace(stack: Stack, holder: KubernetesObject, target: KubernetesObject): DeadEnd {
  const [own, meant] = [holder, target].map((each) => namespaceOf(stack, each).string());
  const problem = `is in the namespace ${own ?? "…"} and the pods of ${target.label} in ${meant ?? "another"}, so it has no endpoints`;
  return { holder, field: holder.namespace, problem, target };
}

/** Pods may come from anywhere, so it takes a workload that is evidently the Service's, and that differs in one label. */
function unmatchedLabel(
  holder: KubernetesObject,
  selector: PartialList<Field>,
  workloads: readonly KubernetesObject[],
): DeadEnd[] {
  const [target, ...others] = workloads;
  if (!target || others.length > 0 || holder.cluster !== target.cluster) return [];
  const labelOf = ({ name = "" }: Field): Field => podOf(target, "metadata", "labels").get(name);
  // A StatefulSet's controller adds labels of its own.
  const [field, ...more] = selector.items.filter(
    (wanted) =>
      !/^(statefulset|apps)\.kubernetes\.io\//.test(wanted.name ?? "") &&
      mayBe(labelOf(wanted), wanted.string()) === false,
  );
  if (!field || more.length > 0) return [];
  const problem = `selects ${field.name ?? ""}=${field.string() ?? ""}, which the pods of ${target.label} do not have, so it has no endpoints`;
  return [{ holder, field, problem, target, meant: labelOf(field).string() }];
}

function missingContainerPorts(holder: KubernetesObject, target: KubernetesObject): DeadEnd[] {
  const names = ["containers", "initContainers"]
    .map((key) => podOf(target, "spec", key).items())
    .map((containers) =>
      containers.flatMap((container) => target.at(["ports"], container).items()).map((port) => port.get("name")),
    );
  const ports = holder.at(["spec", "ports"]).items().items;
  // Only a Service's sole port is judged, as an injected sidecar may bring a further one.
  const field = ports.length === 1 && ports[0] ? holder.at(["targetPort"], ports[0]) : undefined;
  const wanted = field?.string();
  if (
    !field ||
    !wanted ||
    /^\d+$/.test(wanted) ||
    names.some((each) => each.some((name) => mayBe(name, wanted)) !== false)
  )
    return [];
  const known = names.flatMap(({ items }) => items.flatMap((name) => name.string() ?? []));
  const others = known.length > 1 ? `: they have ${listOf(known)}` : "";
  const problem = `has no endpoints, because the pods of ${target.label} have no port named ${wanted}${others}`;
  return [{ holder, field, problem, target, meant: known.length === 1 ? known[0] : undefined }];
}

/** The API server refuses a workload whose selector or mounts lead nowhere within itself. */
function deadEndsOfWorkload(holder: KubernetesObject): DeadEnd[] {
  const labels = podOf(holder, "metadata", "labels");
  const selector = holder.at(["spec", "selector", "matchLabels"]).entries().items;
  const unmatched = selector.flatMap((field) => {
    const { name } = field;
    if (name === undefined || labels.isAbsent || mayBe(labels.get(name), field.string()) !== false) return [];
    const problem = `is refused, because it selects ${name}=${field.string() ?? ""}, which its own pods do not have`;
    return { holder, field, problem, meant: labels.get(name).string() };
  });

  const volumes = PartialList.concat([
    podOf(holder, "spec", "volumes")
      .items()
      .map((volume) => volume.get("name")),
    holder
      .at(["spec", "volumeClaimTemplates"])
      .items()
      .map((claim) => holder.at(["metadata", "name"], claim)),
  ]);
  // An annotation may have a webhook add volumes.
  const isInjected = podOf(holder, "metadata", "annotations")
    .entries()
    .some(({ name }) => /inject|volume/i.test(name ?? ""));
  const mounts = podOf(holder, "spec", "containers")
    .items()
    .items.flatMap((container) => holder.at(["volumeMounts"], container).items().items);
  const unmounted = mounts.flatMap((mount) => {
    const field = mount.get("name");
    const name = field.string();
    if (name === undefined || isInjected !== false || volumes.some((volume) => mayBe(volume, name)) !== false)
      return [];
    const meant = nearestName(
      name,
      volumes.items.flatMap((volume) => volume.string() ?? []),
    );
    return { holder, field, problem: `is refused, because it mounts ${name}, which is none of its volumes`, meant };
  });
  return [...unmatched, ...unmounted];
}

/** A workload whose labels are not all known is indexed once, under no label. */
function indexByLabel(workloads: readonly KubernetesObject[]): Workloads["byLabel"] {
  const entries = workloads.flatMap((workload) => {
    const labels = podOf(workload, "metadata", "labels").entries().map(labelText);
    return (labels.isComplete && !workload.isPatch ? labels.items : [undefined]).map((label) => ({ label, workload }));
  });
  return groupBy(entries, ({ label }) => label);
}

function labelText(field: Field): string | undefined {
  const text = field.string();
  return field.name === undefined || text === undefined || isStandIn(text) ? undefined : `${field.name}=${text}`;
}

function stemOf({ name }: KubernetesObject): string | undefined {
  return name.string()?.replace(/-(svc|service|deploy|deployment)$/, "");
}

function selects(selector: PartialList<Field>, workload: KubernetesObject): Truth {
  const labels = podOf(workload, "metadata", "labels");
  const matches = selector.every((wanted) =>
    wanted.name === undefined ? undefined : mayBe(labels.get(wanted.name), wanted.string()),
  );
  return workload.isPatch ? undefined : matches;
}

function podOf(workload: KubernetesObject, ...path: string[]): Field {
  return workload.at([...(POD_TEMPLATES[workload.kind] ?? ["spec", "template"]), ...path]);
}

function mayBe(field: Field, text: string | undefined): Truth {
  if (field.isAbsent) return false;
  const own = field.string();
  return own === undefined || text === undefined || isStandIn(own) ? undefined : own === text;
}
