import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";

const ECR = /^(?:oci:\/\/)?[^/]+\.dkr\.ecr\.[^/]+\.amazonaws\.com/;
const LOGINS = ["provider", "secretRef", "serviceAccountName", "certSecretRef"] as const;
const UNAUTHORIZED = "Flux does not log in to ECR, which answers 401";

const RECONCILED = ["GitRepository", "HelmRepository", "OCIRepository", "Bucket", "HelmRelease", "Kustomization"];
const RELEASE = { kinds: ["HelmRelease"], in: "spec" };
const DURATION = /^(?:[\d.]+(?:ms|s|m|h))+$/;

function ecrConstraints(kinds: readonly string[], address: string): Constraint[] {
  const source = { kinds, in: "spec", effect: UNAUTHORIZED };
  return [
    { ...source, when: { [address]: ECR }, needs: LOGINS, usual: "aws" },
    { ...source, when: { [address]: ECR, secretRef: false, serviceAccountName: false }, field: "provider", values: ["aws"] },
  ];
}

/** Source: the API types of Flux's controllers. */
export const fluxConstraints = once((): readonly Constraint[] => [
  ...ecrConstraints(["ImageRepository"], "image"),
  ...ecrConstraints(["OCIRepository", "HelmRepository"], "url"),
  { kinds: ["HelmRepository"], in: "spec", when: { url: /^oci:/ }, needs: ["type"], usual: "oci", effect: "Flux looks for an index there, and finds no chart" },
  { kinds: ["GitRepository"], field: "spec.url", pattern: /^(https?|ssh):\/\//, form: "an address that begins with https:// or ssh://", respell: [/^([\w-]+@[^:/]+):/, "ssh://$1/"] },
  { kinds: ["HelmRepository"], field: "spec.url", pattern: /^(https?|oci):\/\//, form: "an address that begins with https:// or oci://" },
  { kinds: ["OCIRepository"], field: "spec.url", pattern: /^oci:\/\//, form: "an address that begins with oci://", respell: [/^(https:\/\/)?/, "oci://"] },
  { kinds: RECONCILED, field: "spec.interval", pattern: DURATION, form: "a time in h, m and s" },
  { kinds: RECONCILED, field: "spec.timeout", pattern: DURATION, form: "a time in h, m and s" },
  { kinds: RECONCILED.filter((kind) => kind !== "HelmRepository"), in: "spec", needs: ["interval"], usual: "10m" },
  { kinds: ["Kustomization"], in: "spec", needs: ["prune"] },
  { kinds: ["Kustomization"], in: "spec", needs: ["sourceRef"] },
  { kinds: ["Kustomization"], field: "spec.sourceRef.kind", values: ["GitRepository", "OCIRepository", "Bucket", "ExternalArtifact"] },
  { ...RELEASE, needs: ["chart", "chartRef"] },
  { ...RELEASE, atMostOne: ["chart", "chartRef"] },
  { ...RELEASE, when: { chart: true }, needs: ["chart.spec.sourceRef"] },
  { ...RELEASE, field: "chart.spec.sourceRef.kind", values: ["HelmRepository", "GitRepository", "Bucket"] },
  { ...RELEASE, field: "chart.spec.version", pattern: /^(?!latest$)/, form: "a version or a range", respell: [/^latest$/, "*"], effect: "Flux finds no chart" },
  { ...RELEASE, refuses: "chart.spec.values", advice: "values go under spec" },
  { ...RELEASE, refuses: "chart.version", advice: "the version goes under chart.spec" },
  { ...RELEASE, refuses: "createNamespace", advice: "it goes under install" },
]);

const APPLICATION = { kinds: ["Application"], effect: "Argo CD does not sync it" };

function sourceConstraints(source: string): Constraint[] {
  const scope = { ...APPLICATION, in: source };
  const ofIndex = { ...scope, when: { chart: true, repoURL: /^https?:/ } };
  return [
    { ...scope, needs: source === "spec.source" ? ["path", "chart"] : ["path", "chart", "ref"] },
    { ...scope, when: { chart: true }, needs: ["targetRevision"] },
    { ...ofIndex, field: "targetRevision", pattern: /^(?!(HEAD|main|master|latest)$)/, form: "a version of the chart, or a range" },
    { ...ofIndex, field: "repoURL", pattern: /^(?!.*\.git$)/, form: "a chart repository beside chart, as a Git repository takes path" },
    ...["valueFiles", "values", "valuesObject", "parameters", "releaseName"].map((key) => ({
      ...scope,
      when: { "directory.recurse": "true", [`helm.${key}`]: true },
      refuses: "directory",
      advice: "a source takes either that or helm",
    })),
  ];
}

/** Source: `validateSourcePermissions`, `GetDestinationServer`, `ExplicitType` and `SyncOptions` in argoproj/argo-cd. */
export const argoCdConstraints = once((): readonly Constraint[] => [
  { ...APPLICATION, in: "spec.destination", atMostOne: ["server", "name"] },
  { ...APPLICATION, in: "spec.destination", needs: ["server", "name"] },
  { ...APPLICATION, in: "spec", needs: ["source", "sources", "sourceHydrator"] },
  ...["spec.source", "spec.sources"].flatMap(sourceConstraints),
  {
    ...APPLICATION,
    field: "spec.syncPolicy.syncOptions",
    pattern: /^[A-Z]\w+=(?!True|False)\w+$/,
    form: "spelt as CreateNamespace=true is",
    respell: [/ *= *[Tt]rue$/, "=true"],
    effect: "Argo CD ignores that option",
  },
]);
