import { dirname } from "node:path/posix";
import { escapeRegExp } from "../../common/regexp";
import { oldestSupported } from "../../facts/calendar";
import { COMPONENTS } from "../../facts/components/all";
import { type RemovedApi, removedApi, removedApiVersions, TYPED_APIS } from "../../facts/removed-apis";
import { atLeast } from "../../facts/version";
import { correct } from "../../fixes/write";
import { kubernetesVersionIn } from "../../model/clusters/versions";
import { type Unserved, unservedApiOf } from "../../model/kubernetes/definitions";
import { allObjectsOf, type KubernetesObject } from "../../model/kubernetes/objects";
import { mismatchesUnder } from "../../model/kubernetes/shapes";
import type { Stack } from "../../model/stack";
import { defineRule, type Fault } from "../rule";

const REMOVED = removedApiVersions().join("|").replaceAll(".", "\\.");
const CUSTOM = `(?:${COMPONENTS.flatMap(({ resources }) => resources?.groups.map(escapeRegExp) ?? []).join("|")})/\\w+`;

const example = (apiVersion: string): string => `
    #- budget.yaml
    apiVersion: ${apiVersion}
    kind: PodDisruptionBudget
    metadata:
      name: web
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app: web`;

export const kubernetesApiRemoved = defineRule({
  id: "kubernetes-api-removed",
  severity: "error",
  page: () => ({
    summary: "An object uses an API version that its cluster does not serve.",
    why: `Kubernetes removes beta APIs some releases after their successors arrive, and then rejects every object that names
  one. EKS upgrades a cluster by itself when its support ends, so an object is judged at its cluster's version or at the
  oldest one that EKS supports, whichever is newer. Resources such as \`kubernetes_ingress\` always call a removed API. The custom resources of Karpenter, cert-manager, external-secrets, KEDA, the
      load balancer controller and the Secrets Store driver are judged by the release that the files install, which may also be
      too old for them.`,
    exceptions: `Silent on custom resources whose release is not known, or whose definitions the files apply themselves. Suppress it for a
  manifest that is meant for an older cluster outside EKS.`,
    symptoms: [
      {
        example:
          'resource mapping not found for name: "web": no matches for kind "PodDisruptionBudget" in version "policy/v1beta1"',
        pattern: new RegExp(
          `no matches for kind \\\\?"(?<kind>\\w+)\\\\?" in version \\\\?"(?<version>${REMOVED})\\\\?"`,
        ),
        cause: "sole",
      },
      {
        example:
          "resource [batch/v1beta1/CronJob] isn't valid for cluster, check the APIVersion and Kind fields are valid",
        pattern: new RegExp(`resource \\[(?<version>${REMOVED})/(?<kind>\\w+)\\] isn't valid for cluster`),
        cause: "sole",
      },
      {
        example:
          "Failed to create Ingress 'shop/web' because: the server could not find the requested resource (post ingresses.extensions)",
        pattern: /could not find the requested resource \(post \w+\.(?:extensions|batch|policy|autoscaling)\)/,
        cause: "usual",
      },
      {
        example: "resource [karpenter.k8s.aws/v1beta1/EC2NodeClass] isn't valid for cluster",
        pattern: new RegExp(`resource \\[(?<version>${CUSTOM})/(?<kind>\\w+)\\] isn't valid for cluster`),
        cause: "possible",
      },
      {
        example: 'no matches for kind "NodePool" in version "karpenter.sh/v1beta1"',
        pattern: new RegExp(
          `no matches for kind \\\\?"(?<kind>\\w+)\\\\?" in version \\\\?"(?<version>${CUSTOM})\\\\?"`,
        ),
        cause: "possible",
      },
    ],
    outsideTheFiles: `The object may come from a Helm chart: move to a newer release of it. If only the stored release names the old API,
  the \`helm-mapkubeapis\` plugin rewrites it. A custom resource is also refused while its
      definition is not installed: \`kubectl api-resources\` lists what is served.`,
    examples: { bad: example("policy/v1beta1"), good: example("policy/v1") },
    references: ["https://kubernetes.io/docs/reference/using-api/deprecation-guide/"],
  }),
  fixes: {
    "update-api-version": {
      safety: "sometimes",
      description: `Names the successor, where the object fits it as it stands. It is safe for a built-in kind that Kubernetes removed, as
        the same fields mean the same there. The defaults of a custom resource may differ.`,
    },
  },
  check: (stack) =>
    allObjectsOf(stack).items.flatMap((object) => faultOf(stack, object) ?? unservedFault(stack, object) ?? []),
});

function faultOf(stack: Stack, object: KubernetesObject): Fault<"update-api-version"> | undefined {
  const { kind, label, cluster, apiVersion } = object;
  const typed = object.isTyped ? TYPED_APIS[object.declaration?.type ?? ""] : undefined;
  const api = removedApi(typed?.apiVersion ?? apiVersion.string() ?? "", kind);
  if (!api) return undefined;
  const [own, oldest] = [kubernetesVersionIn(cluster?.version), oldestSupported(stack.today)];
  const isGoneHere = own !== undefined && atLeast(own, api.goneIn);
  if (!isGoneHere && !atLeast(oldest, api.goneIn)) return undefined;
  const where = isGoneHere ? `on ${own}` : "on every version that EKS supports";
  const caveat = api.caveat ?? (selectsNothing(object) ? "an empty selector matches every pod" : undefined);
  const advice = adviceOn({ ...api, caveat, successor: typed ? typed.successor : api.successor });
  const successor = typed || caveat || object.isPatch ? undefined : api.successor;
  return {
    subject: object,
    at: typed ? object.place : apiVersion.place,
    message: `${label} is rejected ${where}, because Kubernetes ${api.goneIn} removed ${kind} from ${api.apiVersion}${advice}.`,
    related: [cluster && isGoneHere ? { at: cluster.version.place, message: "The cluster's version." } : undefined],
    // The definitions of one folder come from one release, and are replaced together.
    causes: kind === "CustomResourceDefinition" ? [dirname(apiVersion.place.file.path)] : [],
    about: { kind: [kind], version: [api.apiVersion] },
    fixes: () =>
      successor
        ? [{ id: "update-api-version", title: `Use ${successor}`, safe: true, patch: correct(apiVersion, successor) }]
        : [],
  };
}

function unservedFault(stack: Stack, object: KubernetesObject): Fault<"update-api-version"> | undefined {
  const unserved = unservedApiOf(stack, object);
  if (!unserved) return undefined;
  const { kind, label, apiVersion } = object;
  const { definitions, successor } = unserved;
  const { install, release } = definitions;
  const isOpen = install !== undefined && !definitions.isExact;
  const fits = (version: string): boolean =>
    !object.isPatch && mismatchesUnder(object, definitions, version).length === 0;
  const newKind = definitions.resources?.successors?.[kind];
  const advice = successor ? `: use ${successor}` : newKind ? `: ${newKind} replaces it` : "";
  return {
    subject: object,
    at: apiVersion.place,
    // A release that is not pinned may have been installed when it still served the version.
    severity: isOpen ? "warning" : undefined,
    message: `${label} is rejected, because ${[definitions.component ?? "Kubernetes", release].join(" ").trim()} has no ${kind} in ${apiVersion.string() ?? ""}${historyOf(unserved)}${advice}.`,
    related: [install && { at: install.chart?.pin.place ?? install.place, message: "The release that is installed." }],
    about: { kind: [kind], version: [apiVersion.string() ?? ""] },
    fixes: () =>
      successor && fits(successor)
        ? [{ id: "update-api-version", title: `Use ${successor}`, safe: false, patch: correct(apiVersion, successor) }]
        : [],
  };
}

function historyOf({ servedBy, definitions: { release = "" } }: Unserved): string {
  const next = servedBy.find((each) => atLeast(each, release));
  if (next !== undefined) return `, which came in ${next}`;
  return servedBy.length > 0 ? `, which ${servedBy.at(-1) ?? ""} was the last to serve` : "";
}

function selectsNothing(object: KubernetesObject): boolean {
  const selector = object.at(["spec", "selector"]);
  if (object.kind !== "PodDisruptionBudget" || object.isTyped || selector.isAbsent) return false;
  return (
    selector.get("matchLabels").entries().isEmpty !== false &&
    selector.get("matchExpressions").items().isEmpty !== false
  );
}

function adviceOn({ successor, caveat }: RemovedApi): string {
  if (successor === undefined) return " with no successor";
  return `: use ${successor}${caveat ? `, where ${caveat}` : ""}`;
}
