import { didYouMean } from "../../common/wording";
import { correct } from "../../fixes/write";
import { deliveredTo } from "../../model/gitops/delivered";
import { type MissingObject, missingObjectsOf } from "../../model/kubernetes/references";
import { monitorDeadEndsOf } from "../../model/monitoring/monitors";
import { wrongAddressesOf } from "../../model/kubernetes/service-addresses";
import { chartServiceDeadEndsOf } from "../../model/traffic/chart-services";
import { routeDeadEndsOf } from "../../model/traffic/gateway-routes";
import { istioDeadEndsOf } from "../../model/traffic/istio-references";
import { defineRule, type Fault } from "../rule";
import { deadEndsOf } from "../../model/kubernetes/dead-ends";

const example = (source: string): string => `
    #- flux/podinfo.yaml
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: { name: podinfo, namespace: shop }
    spec: { url: https://stefanprodan.github.io/podinfo }
    ---
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: { name: podinfo, namespace: shop }
    spec:
      interval: 10m
      chart:
        spec:
          chart: podinfo
          sourceRef: { kind: HelmRepository, name: ${source} }`;

export const referenceNotFound = defineRule({
  id: "reference-not-found",
  severity: "warning",
  page: () => ({
    summary: "An object or a kustomization names another object that does not exist.",
    why: `Kubernetes accepts a name that leads nowhere, and the controller that reads it then waits: for a Flux source, a node
      class, an issuer, a secret store, a storage or ingress class, a Service, a Gateway, a service account, a role, a claim, a Secret, a
      ConfigMap, a key of those two, or a workload to scale. A Service's ports and its selector, and a probe's port, fail as silently, and a workload is refused
      for a selector or a mount that leads nowhere. Nothing can be created in a namespace that does not exist. Kustomize stops
      when a patch, a replica count, a replacement or a generator that merges finds no object.`,
    exceptions: `A name is reported when an object of nearly that name is there. It is also reported when all of a cluster's files
      were read and they show where such objects come from: Flux syncs them, the files have other issuers, stores or classes, or
      the root that makes the cluster uses a namespace that nothing makes. Silent for an \`optional\` reference, and when a chart, a
      remote base, a command or a folder of no known cluster may bring the object. A \`targetPort\` that no container
      declares is an info, unless a probe, a setting or the image shows where the container listens. An object that names no
      namespace counts as in \`default\` when Terraform applies it, or when its neighbours name theirs and no script or README
      passes one. Suppress it if something else creates the object.`,
    symptoms: [
      {
        example: 'could not get SecretStore "aws", secretstores.external-secrets.io "aws" not found',
        pattern:
          /\w\.(?:external-secrets\.io|cert-manager\.io|karpenter\.k8s\.aws|(?:storage|networking|csi\.x-)\.?k8s\.io) \\?"(?<name>[\w.-]+)\\?" not found/,
        cause: "usual",
      },
      {
        example: 'create: failed to create: namespaces "monitoring" not found',
        pattern:
          /\b(?:namespaces|serviceaccount|persistentvolumeclaim|[Ss]ervices?) \\?"(?<name>[\w.-]+)\\?" not found/,
        cause: "usual",
      },
      {
        example: 'failed to load serviceAnnotation due to no object matching key "shop/web" in local store',
        pattern: /no object matching key \\?"[\w-]+\/(?<name>[\w.-]+)\\?" in local store/,
        cause: "usual",
      },
      {
        example: 'MountVolume.SetUp failed for volume "config" : configmap "web" not found',
        pattern: /\b(?:configmap|secret)s? \\?"(?<name>[\w.-]+)\\?" not found/,
        cause: "usual",
      },
      {
        example: "couldn't find key name in Secret shop/products-db",
        pattern: /couldn't find key (?<key>[\w.-]+) in (?:Secret|ConfigMap) /,
        cause: "usual",
      },
      {
        example: 'User "system:serviceaccount:shop:ci" cannot list resource "deployments" in API group "apps"',
        pattern: /cannot \w+ resource \\?"(?<key>\w+)\\?" in API group/,
        cause: "possible",
      },
      {
        example: "Readiness probe failed: dial tcp 10.0.3.7:8080: connect: connection refused",
        pattern: /probe failed: .{0,200}:(?<port>\d+): connect: connection refused/,
        cause: "possible",
      },
      {
        example: "unable to find port 8080 on service shop/web",
        pattern: /unable to find port (?<port>[\w-]+) on service /,
        cause: "sole",
      },
      {
        example: 'failed to get source: HelmRepository.source.toolkit.fluxcd.io "podinfo" not found',
        pattern: /\.toolkit\.fluxcd\.io \\?"(?<name>[\w.-]+)\\?" not found/,
        cause: "usual",
      },
      {
        example: "no matches for Id Deployment.v1.apps/web.[noNs]; failed to find unique target for patch",
        pattern: /no matches for Id [^\s/]{1,200}\/(?<name>[\w-]+)/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "Check that the object is in the cluster, in the namespace in which it is looked for.",
    examples: { bad: example("pod-info"), good: example("podinfo") },
    references: [
      "https://fluxcd.io/flux/components/helm/helmreleases/",
      "https://kubectl.docs.kubernetes.io/references/kustomize/kustomization/patches/",
    ],
  }),
  fixes: {
    "correct-name": {
      safety: "unsafe",
      description:
        "Writes the one name, kind or port that differs by a typo, which may be another object than the one that was meant.",
    },
    "create-namespace": {
      safety: "unsafe",
      description:
        "Sets `create_namespace` on the release. If the name is a typo, the release lands in a namespace of its own.",
    },
  },
  *check(stack) {
    yield* deliveredTo(stack).deadReferences;
    yield* missingObjectsOf(stack).map(missingFault);
    for (const { holder, field, problem, target, meant, isDoubtful } of [
      deadEndsOf,
      istioDeadEndsOf,
      routeDeadEndsOf,
      chartServiceDeadEndsOf,
      wrongAddressesOf,
      monitorDeadEndsOf,
    ].flatMap((find) => find(stack))) {
      yield {
        subject: holder,
        at: field.place,
        severity: isDoubtful ? "info" : undefined,
        message: `${holder.label} ${problem}.${didYouMean(meant?.toString())}`,
        related: [target && { at: target.place, message: `The ${target.kind} that is meant.` }],
        about: { port: [field.string() ?? ""], key: [field.string() ?? ""], name: [] },
        fixes: () =>
          meant === undefined
            ? []
            : [{ id: "correct-name", title: `Change to "${meant}"`, patch: correct(field, meant) }],
      };
    }
  },
});

function missingFault(missing: MissingObject): Fault<"correct-name" | "create-namespace"> {
  const { holder, name, kind, kindField, namespace, consequence, meant, creation } = missing;
  const where = namespace?.string() === undefined ? "" : ` in the namespace ${namespace.string() ?? ""}`;
  const [field, right] =
    meant?.differs === "kind"
      ? [kindField, meant.object.kind]
      : [name, meant?.differs === "spelling" && meant.object.name.string()];
  return {
    subject: holder,
    at: name.place,
    message: `${holder.label} names the ${kind} ${name.string() ?? ""}, which does not exist${where}, so ${consequence}.${hintFor(missing)}`,
    related: [meant && { at: meant.object.place, message: `The ${meant.object.kind} that may be meant.` }],
    about: { name: [name.string() ?? ""], port: [], key: [] },
    fixes: () => {
      if (field && right) return [{ id: "correct-name", title: `Change to "${right}"`, patch: correct(field, right) }];
      return (
        creation && [
          { id: "create-namespace", title: "Have Helm create the namespace", patch: correct(creation, true) },
        ]
      );
    },
  };
}

function hintFor({ meant }: MissingObject): string {
  if (meant?.differs === "hash") {
    return " Kustomize adds a hash to the generated name: set disableNameSuffixHash, or list this field under nameReference in configurations.";
  }
  if (meant?.differs === "kind") return ` That is the name of the ${meant.object.kind}.`;
  if (meant?.differs === "namespace")
    return ` There is one in ${meant.object.namespace.string("default") ?? "another namespace"}.`;
  return didYouMean(meant?.object.name.string());
}
