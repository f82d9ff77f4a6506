import { dirname, join } from "node:path/posix";
import type { Field } from "../../../evaluate/field";
import { isUnreadable } from "../../../evaluate/files";
import type { PartialList } from "../../../evaluate/truth";
import { componentOf } from "../../../facts/components";
import { type KubernetesObject, objectsOf } from "../../kubernetes/objects";
import type { Stack } from "../../stack";
import { remoteChart } from "../chart";
import { ANY_COMPONENT, type InstallSpec, type ValueSlot } from "../install";
import { localChartIn, readingsOfLocal, type Release } from "../local-chart";
import { documentLayer, fileLayer, type Layer, settingLayers, unknownLayer } from "../values/layers";
import { opaqueSpec } from "./opaque";

export function readArgoCd(stack: Stack): PartialList<InstallSpec[]> {
  return objectsOf(stack, "Application", "ApplicationSet")
    .filter(({ apiVersion }) => apiVersion.string()?.startsWith("argoproj.io/"))
    .map((object) => {
      if (object.kind === "ApplicationSet") return [opaqueSpec(object, "argo-cd", ANY_COMPONENT, false)];
      const spec = object.body.get("spec");
      const { items, isComplete } = spec.get("sources").or(spec.get("source")).items();
      if (!isComplete) return [opaqueSpec(object, "argo-cd", ANY_COMPONENT, false)];
      return items.flatMap((source) => readSource(stack, object, source));
    });
}

function readSource(stack: Stack, object: KubernetesObject, source: Field): InstallSpec[] {
  const [name, url, path] = [source.get("chart"), source.get("repoURL"), source.get("path")];
  const reference = url.string()?.startsWith("oci://") ? name.or(url) : name;
  if (reference.isAbsent && path.isAbsent) return [];
  const directory = reference.isAbsent ? fromRepositoryTop(stack, object, path.string(), "Chart.yaml") : undefined;
  const local = directory === undefined ? undefined : localChartIn(stack.root.files, directory);
  const release = releaseOf(stack, object, source.get("helm"), directory);
  if (local) return readingsOfLocal(local, release);
  const chart = remoteChart(reference, url, source.get("targetRevision"));
  return [{ ...release, chart, component: chart ? componentOf(chart.name) : ANY_COMPONENT }];
}

function releaseOf(stack: Stack, object: KubernetesObject, helm: Field, directory?: string): Release {
  const { label, place, declaration } = object;
  const destination = object.body.get("spec", "destination");
  const isInCluster = /kubernetes\.default\.svc|^in-cluster$/.test(
    destination.get("server").or(destination.get("name")).string() ?? "",
  );
  return {
    label,
    place,
    declaration,
    via: "argo-cd",
    cluster: isInCluster ? object.cluster : undefined,
    release: helm.get("releaseName").or(object.name).value,
    namespace: helm.get("namespace").or(destination.get("namespace")).value,
    slot: slotIn(helm),
    layers: () => [
      ...valueFiles(stack, object, helm.get("valueFiles"), directory),
      documentLayer(helm.get("valuesObject").or(helm.get("values"))),
      ...settingLayers(helm.get("parameters"), { escapesCommas: true }),
      ...(helm.get("fileParameters").isAbsent ? [] : [unknownLayer(helm.place)]),
    ],
  };
}

/** A new `valuesObject` would replace the whole of `values`. */
function slotIn(helm: Field): ValueSlot {
  const isPlain = helm.get("parameters").isAbsent && helm.get("values").isAbsent;
  return isPlain
    ? { form: "document", field: helm.get("valuesObject") }
    : { form: "list", field: helm.get("parameters") };
}

function valueFiles(stack: Stack, object: KubernetesObject, list: Field, chart?: string): Layer[] {
  const names = list.strings();
  const layers = names.items.map((name) => {
    // `$values/…` starts at the top of another source, which is most often this very repository.
    const fromTop = /^(?:\$[\w-]+)?\/(.+)$/.exec(name)?.[1];
    const path = fromTop === undefined ? chart && join(chart, name) : fromRepositoryTop(stack, object, fromTop);
    const file = path === undefined ? undefined : stack.root.files.read(path);
    return file && !isUnreadable(file) ? fileLayer(file) : unknownLayer(list.place);
  });
  return names.isComplete ? layers : [...layers, unknownLayer(list.place)];
}

/** The top of the repository is some directory above the manifest: the nearest in which the path exists. */
function fromRepositoryTop(
  { root }: Stack,
  { place }: KubernetesObject,
  path?: string,
  within = "",
): string | undefined {
  if (path === undefined) return undefined;
  for (let above = dirname(place.file.path); above !== dirname(above); above = dirname(above)) {
    const file = root.files.read(join(above, path, within));
    if (!isUnreadable(file)) return join(above, path);
    if (file.unreadable === "outside") break;
  }
  return undefined;
}
