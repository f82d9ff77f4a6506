import { join } from "node:path/posix";
import type { Field } from "../../../evaluate/field";
import { isUnreadable } from "../../../evaluate/files";
import { spanKey } from "../../../syntax/source";
import { localChartIn } from "../../installs/local-chart";
import { fileLayer } from "../../installs/values/layers";
import { overlay } from "../../installs/values/merge";
import type { KubernetesObject } from "../../kubernetes/objects";
import { cached } from "../../stack";
import { kustomizationIn } from "../kustomize/build";
import { holdsOnlyDefinitions } from "../paths";
import type { Context, Rendering, Source } from "../tool";
import { isInCluster, targetOf } from "./destination";
import { renderDirectory, renderKustomization } from "./directory";
import { renderLocalChart, renderRemoteChart } from "./helm";
import { type Application, inNamespace, isDead, type LocalPart, type Part } from "./part";
import { registrationsIn } from "./registrations";
import { addressOf, checkoutOf, pathIn, pathsNamedIn, sketchOf, sourcesIn } from "./repository";

const UNREAD: Rendering = { isComplete: false };

export function followApplication(object: KubernetesObject): Source {
  const { label, place, declaration, name, body, cluster } = object;
  const [subject, spec] = [{ label, place, declaration }, body.get("spec")];
  return {
    key: keyOf(object),
    subject,
    via: "argo-cd",
    cluster,
    isReady: (context) => isInCluster(spec) || registrationsIn(context).length > 0,
    render: (context) => routed({ object, subject, key: `${keyOf(object)} sources`, name, spec }, context),
  };
}

/** One template of a chart, or one block of Terraform, may give many objects, whose names need not be known. */
export function keyOf({ body, name, declaration }: KubernetesObject): string {
  const spec = body.get("spec");
  const sources = sourcesIn(spec.get("template", "spec").or(spec)).items().items;
  const named = [name, ...sources.map((source) => source.get("chart").or(source.get("path")))].map(sketchOf);
  return ["argo-cd", spanKey(body.get("kind").keyPlace), declaration?.address, ...named].join(" ");
}

/** Sends the Application to its destination. */
export function routed(application: Application, context: Context): Rendering {
  const { key, subject } = application;
  const { mayBeHere, ...target } = targetOf(application, context);
  const source: Source = { key, subject, via: "argo-cd", ...target, render: (there) => render(application, there) };
  return { sources: [source], isComplete: !mayBeHere };
}

function render(application: Application, context: Context): Rendering {
  const { items: sources, isComplete } = sourcesIn(application.spec).items();
  if (!isComplete) unread(context, application.spec, "The sources of this Application are not known");
  const find = cached((source: Field) => {
    const url = source.get("repoURL");
    const paths = pathsNamedIn(sources, url);
    const known = paths.filter((path) => !path.startsWith("…"));
    return checkoutOf(context, application.object, url, known.length > 0 ? known : paths);
  });
  const parts = sources.map((source) => renderPart({ application, source, sources, context, checkoutOf: find }));
  return inNamespace(application, {
    documents: parts.flatMap(({ documents = [] }) => documents),
    releases: parts.flatMap(({ releases = [] }) => releases),
    sources: parts.flatMap((part) => part.sources ?? []),
    isComplete: isComplete && parts.every((part) => part.isComplete),
  });
}

function renderPart(part: Part): Rendering {
  const { application, source, context } = part;
  const [url, path] = [source.get("repoURL"), source.get("path")];
  if (source.get("chart").isSet !== false || url.string()?.startsWith("oci://")) return renderRemoteChart(part);
  if (path.isSet === false && source.get("ref").isSet !== false) return { isComplete: true };
  if (!source.get("plugin").isAbsent)
    return unread(context, source.get("plugin"), "A plugin of Argo CD renders this source");

  const checkout = part.checkoutOf(source);
  const relative = checkout ? pathIn(checkout, sketchOf(path)) : sketchOf(path);
  if (relative.includes("…")) return unread(context, path, "The path of this source is not known");
  const directory = checkout && join(checkout.top, relative);
  const listing = directory === undefined ? undefined : context.files.list(directory);
  if (checkout && directory !== undefined && listing && !isUnreadable(listing)) {
    const rendering = renderFolder(
      withOverrides({ ...part, context: checkout.isCopy ? inCopy(context) : context, checkout, directory }),
    );
    return checkout.isRebased ? { ...rendering, isComplete: false } : rendering;
  }
  if (directory !== undefined && isDead(part, checkout, source, path, directory)) {
    const { subject } = application;
    context.noteDeadPath({
      subject,
      at: path.place,
      path: directory,
      consequence: `Argo CD cannot sync ${subject.label}`,
    });
    return UNREAD;
  }
  if (holdsOnlyDefinitions(relative)) return { isComplete: true };
  const repository = addressOf(url);
  if (repository === undefined) return unread(context, url, "The repoURL of this source is not known");
  return unread(context, url, `A path of ${repository} is not among these files`, " Check that repository on its own.");
}

function inCopy(context: Context): Context {
  return { ...context, noteDeadPath: (path) => context.noteDeadPath({ ...path, isInCopy: true }) };
}

/** The source's own settings say which tool renders it, or else the folder's files do. */
function renderFolder(part: LocalPart): Rendering {
  const { source, directory, context } = part;
  const [stated] = ["helm", "kustomize", "directory"].filter((tool) => !source.get(tool).isAbsent);
  const isChosen = (tool: string): boolean => (stated ?? tool) === tool;
  if (isChosen("kustomize") && kustomizationIn(context.files, directory)) return renderKustomization(part);
  const chart = isChosen("helm") ? localChartIn(context.files, directory) : undefined;
  if (chart) return renderLocalChart(part, chart);
  if (stated !== undefined && stated !== "directory")
    return unread(context, source.get(stated), `The folder of this source has nothing that ${stated} can read`);
  const rendering = renderDirectory(part);
  if (!rendering.isComplete) unread(context, source.get("path"), "Part of this folder is jsonnet or cannot be read");
  return rendering;
}

function unread(context: Context, { place }: Field, why: string, advice = ""): Rendering {
  context.noteUnresolved(
    place,
    `${why}, so what it delivers is not checked, and nothing is reported as missing from its cluster.${advice}`,
  );
  return UNREAD;
}

/** Files in the folder override the Application's settings. Argo CD Image Updater writes them. */
function withOverrides(part: LocalPart): LocalPart {
  const { application, directory, context } = part;
  const source = [".argocd-source.yaml", `.argocd-source-${sketchOf(application.name)}.yaml`]
    .map((name) => context.files.read(join(directory, name)))
    .flatMap((file) => (isUnreadable(file) ? [] : (fileLayer(file).values.value ?? [])))
    .filter(({ kind }) => kind !== "null")
    .reduce((field, override) => field.holding(overlay(field.value, override)), part.source);
  return { ...part, source };
}
