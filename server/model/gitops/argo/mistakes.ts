import { escapeRegExp } from "../../../common/regexp";
import type { Field } from "../../../evaluate/field";
import { textOfValue } from "../../../evaluate/text";
import { finalTextOf } from "../../../schema/mismatch";
import { neighbourWith } from "../../estate";
import { possibleInstallsOf } from "../../installs/installs";
import { isInCharts } from "../../kubernetes/chart-values";
import { isCreatedByHand } from "../../kubernetes/file-commands";
import { type KubernetesObject, objectsOf } from "../../kubernetes/objects";
import { isAllRead } from "../../kubernetes/references";
import { appliedObjectsOf, objectNamed } from "../../kubernetes/workloads";
import type { Mistake } from "../../mistake";
import { cached, type Stack } from "../../stack";
import { isInCluster } from "./destination";
import { argoNamespaceOf, mentioning } from "./installation";
import { sourcesIn } from "./repository";
import { dataOf, secretMistakesOf } from "./secret-mistakes";

export const ARGO_SIGNS = {
  repository: "is not permitted in project",
  destination: "do not match any of the allowed destinations",
  namespace: 'namespaces "',
} as const;

const CREATE_NAMESPACE = "CreateNamespace=true";

/** What keeps Argo CD from seeing or syncing an Application, beyond its own shape. */
export function argoMistakesOf(stack: Stack): Mistake[] {
  const applications = appliedObjectsOf(stack, "Application").filter(({ apiVersion }) =>
    apiVersion.is("argoproj.io/v1alpha1"),
  );
  return [
    ...applications.flatMap((each) => [
      ...beyondProject(stack, each),
      ...unwatched(stack, each),
      ...withoutNamespace(stack, each),
    ]),
    ...secretMistakesOf(stack),
  ];
}

const hasGlobalProjects = mentioning(/globalProjects/);
const watchesOtherNamespaces = mentioning(/application[.\\_-]+namespaces|sourceNamespaces/i);
const createsNamespacesByScript = mentioning(/\bcreate (ns|namespace)\b/);

function beyondProject(stack: Stack, subject: KubernetesObject): Mistake[] {
  const spec = subject.at(["spec"]);
  const project = objectNamed(stack, "AppProject", spec.get("project"), subject);
  if (!project) return [];
  const [repositories, destinations] = [project.at(["spec", "sourceRepos"]), project.at(["spec", "destinations"])];
  const related = { at: project.place, message: "The project." };

  const urls = sourcesIn(spec)
    .items()
    .items.map((source) => source.get("repoURL"));
  const forbidden = urls.flatMap((field): Mistake | [] => {
    const url = finalTextOf(field);
    if (url === undefined || repositories.items().some((each) => admits(each, url, true)) !== false) return [];
    const problem = `takes its source from ${url}, which is not among the sourceRepos of ${project.label}, so Argo CD does not sync it`;
    return { subject, field, problem, sign: ARGO_SIGNS.repository, related, cure: { at: repositories, append: url } };
  });

  const field = spec.get("destination", "namespace");
  const [namespace, server] = [finalTextOf(field), finalTextOf(spec.get("destination", "server"))];
  const isAllowed = destinations.items().some((item) => {
    const isOtherServer =
      server !== undefined && item.get("name").isAbsent && admits(item.get("server"), server) === false;
    return !isOtherServer && (namespace === undefined ? undefined : admits(item.get("namespace"), namespace));
  });
  const problem = `has a destination that is not among those of ${project.label}, so Argo CD does not sync it`;
  const all =
    isAllowed === false
      ? [...forbidden, { subject, field, problem, sign: ARGO_SIGNS.destination, related }]
      : forbidden;
  return all.length === 0 || mayBeWidened(stack) ? [] : all;
}

/** A global project, or a repository or cluster that is scoped to this one, adds to what it allows. */
function mayBeWidened(stack: Stack): boolean {
  const isScoped = objectsOf(stack, "Secret").items.some((secret) => !dataOf(secret).get("project").isAbsent);
  return isScoped || hasGlobalProjects(stack);
}

/** In a repository's address `*` stops at a slash, unless it is the whole pattern. Source: `IsSourcePermitted` in Argo CD. */
function admits(field: Field, text: string, isAddress = false): boolean | undefined {
  const pattern = field.isAbsent ? "" : finalTextOf(field);
  if (pattern === undefined || /[![?]/.test(pattern)) return undefined;
  if (pattern === "*") return true;
  const normal = (address: string): string =>
    isAddress
      ? address
          .toLowerCase()
          .replace(/^ssh:\/\/|^oci:\/\/|\.git$/g, "")
          .replace(/^([\w-]+@[^/:]+):/, "$1/")
      : address;
  const parts = normal(pattern)
    .split(/(\*+)/)
    .map((part) => (part === "*" && isAddress ? "[^/]*" : part.startsWith("*") ? ".*" : escapeRegExp(part)));
  return parts.length > 7 ? undefined : new RegExp(`^${parts.join("")}$`).test(normal(text));
}

function unwatched(stack: Stack, subject: KubernetesObject): Mistake[] {
  const { namespace: field, declaration } = subject;
  const [own, watched] = [finalTextOf(field), argoNamespaceOf(stack)];
  if (
    own === undefined ||
    watched === undefined ||
    own === watched ||
    declaration?.body.get("override_namespace").isSet
  )
    return [];
  const problem = `is in the namespace ${own}, and Argo CD watches only its own, ${watched}, so it is never synced`;
  return watchesOtherNamespaces(stack) ? [] : [{ subject, field, problem, cure: { set: watched } }];
}

/** The namespaces that something may create, with undefined for one whose name is not known. */
const namespaceMakersOf = cached((stack: Stack) => {
  const creating = objectsOf(stack, "Application", "ApplicationSet").items.flatMap((each) => {
    const spec = each.at(["spec", "template", "spec"]).or(each.at(["spec"]));
    const creates = spec
      .get("syncPolicy", "syncOptions")
      .items()
      .some((option) => option.is(CREATE_NAMESPACE));
    return creates === false ? [] : spec.get("destination", "namespace");
  });
  const installs = possibleInstallsOf(stack).items.filter(({ via }) => via !== "argo-cd" && via !== "addon");
  const names = [...creating, ...objectsOf(stack, "Namespace").items.map(({ name }) => name)].map(finalTextOf);
  return new Set([...names, ...installs.map(({ namespace }) => textOfValue(namespace))]);
});

/** Only for a remote chart, which almost never creates its namespace, on a cluster that the files make. */
function withoutNamespace(stack: Stack, subject: KubernetesObject): Mistake[] {
  const { cluster } = subject;
  const spec = subject.at(["spec"]);
  const field = spec.get("destination", "namespace");
  const name = finalTextOf(field) ?? "default";
  if (!cluster?.declaration || /^(default|kube-\w+)$/.test(name) || !isInCluster(spec)) return [];
  const makers = namespaceMakersOf(stack);
  const hasChart = sourcesIn(spec)
    .items()
    .some((source) => source.get("chart").isSet);
  if (!hasChart || makers.has(name) || makers.has(undefined) || !isAllRead(stack) || isInCharts(stack, "Namespace"))
    return [];
  if (
    createsNamespacesByScript(stack) ||
    isCreatedByHand(stack, "Namespace", name) ||
    neighbourWith(stack, cluster, () => true)
  )
    return [];
  return [
    {
      subject,
      field,
      problem: `delivers to the namespace ${name}, which nothing creates, and lacks the sync option ${CREATE_NAMESPACE}`,
      sign: ARGO_SIGNS.namespace,
      cure: { at: spec.get("syncPolicy", "syncOptions"), append: CREATE_NAMESPACE },
    },
  ];
}
