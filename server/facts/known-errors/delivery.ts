import type { KnownError } from "./row";

/** Sources: the FAQ and the source of Argo CD, and Kustomize. */
export const deliveryErrors = (): readonly KnownError[] => [
  {
    id: "kustomize-without-helm",
    summary: "A kustomization has `helmCharts`, and Kustomize is run without Helm.",
    pattern: /must specify --enable-helm/,
    example: "trouble configuring builtin HelmChartInflationGenerator: must specify --enable-helm",
    lookAt: `Pass that flag. For Argo CD, put it in \`kustomize.buildOptions\` of \`argocd-cm\`. Flux has no such
      option, and takes a HelmRelease.`,
    mayBeInFiles: true,
    traces: [
      {
        of: /^argo-cd$/,
        lacks: /--enable-helm/i,
        says: ({ subject }) =>
          `${subject} has no kustomize.buildOptions with --enable-helm, so it cannot build helmCharts.`,
      },
    ],
  },
  {
    id: "list-key-repeated",
    summary: "A list names the same variable or port twice.",
    pattern: /doesn't match \$setElementOrder list|duplicate entries for key \[/,
    example: '.spec.template.spec.containers[name="web"].env: duplicate entries for key [name="PORT"]',
    lookAt: `It is most often in a container's \`env\`, where a chart sets a variable that your values set again.
      Remove one of the two, also from the live object.`,
    mayBeInFiles: true,
  },
  {
    id: "schema-outdated",
    summary: "Argo CD is older than the cluster, and does not know a field of a live object.",
    pattern: /live resource: \.status\.\w+: field not declared in schema/,
    example: "error building typed value from live resource: .status.terminatingReplicas: field not declared in schema",
    lookAt: `Raise Argo CD to a release that is made for this version of Kubernetes. Until then, sync without
      \`ServerSideApply=true\`, or compare with \`ServerSideDiff=true\`.`,
    mayBeInFiles: true,
    traces: [
      {
        of: /^argo-cd$/,
        says: ({ subject }) => `${subject} is too old to know a field that the cluster writes.`,
      },
    ],
  },
  {
    id: "resource-shared",
    summary: "Two Applications manage the same object.",
    pattern: /is part of applications \S+ and /,
    example: "Namespace/shop is part of applications argocd/web and api",
    lookAt: `Keep the object in one of them. Before Argo CD 3, a label \`app.kubernetes.io/instance\` that a chart or
      a kustomization sets gives this too: set \`application.resourceTrackingMethod\` to \`annotation\`.`,
    mayBeInFiles: true,
  },
  {
    id: "login-token-too-large",
    summary: "The token of a user with many groups does not fit in Argo CD's cookie.",
    pattern: /invalid cookie, longer than max length/,
    example: "invalid cookie, longer than max length 4093",
    lookAt: `Have the identity provider send only the groups that Argo CD's policy names, or raise
      \`server.http.cookie.maxnumber\`.`,
  },
];
