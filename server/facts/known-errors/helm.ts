import { INSTALL, type KnownError } from "./row";

/** Sources: the messages in Helm's program, and public logs of Helm and its Terraform provider. */
export const helmErrors = (): readonly KnownError[] => [
  {
    id: "helm-operation-pending",
    summary: "An earlier Helm operation never finished.",
    pattern: /another operation \(install\/upgrade\/rollback\) is in progress/,
    example: "UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress",
    lookAt: `Make sure that none is running. Then find the pending revision with \`helm history\`, and \`helm
      rollback\` to the one before it, or uninstall a first install.`,
  },
  {
    id: "helm-name-in-use",
    summary: "The cluster already has a release of that name.",
    pattern: /cannot re-?use a name that is still in use|has no deployed releases/,
    example: "INSTALLATION FAILED: cannot re-use a name that is still in use",
    lookAt: `\`helm list --all --all-namespaces\` shows it. Uninstall one that a failed install left, or import one
      that works into Terraform's state.`,
    mayBeInFiles: true,
  },
  {
    id: "helm-object-not-owned",
    summary: "An object of the chart exists already, and is not this release's.",
    pattern:
      /(?:"(?<value>[\w.:-]{1,253})" in namespace "[\w-]*" exists and )?cannot be imported into the current release|invalid ownership metadata/,
    example:
      'ServiceAccount "dns" in namespace "dns" exists and cannot be imported into the current release: invalid ownership metadata',
    lookAt: `If Terraform, eksctl or an add-on makes it too, turn it off in the chart, as with
      \`serviceAccount.create\`. If it is left over, delete it, or give it the label and annotations that the
      error lists.`,
    mayBeInFiles: true,
    traces: [
      {
        of: /^[A-Z]/,
        has: /^metadata\.name=/i,
        says: ({ subject }) => `${subject} is made here, and the chart makes it too.`,
      },
    ],
  },
  {
    id: "helm-release-failed",
    summary: "Helm installed the release, and it did not become ready.",
    pattern: /was created but has a failed status|failed pre-install|pre-upgrade hooks failed/,
    example: 'Warning: Helm release "shop" was created but has a failed status.',
    lookAt: `The cause is in the cluster. Diagnose the output of \`kubectl get events\` in its namespace, and the
      logs of its pods and hook Jobs.`,
    mayBeInFiles: true,
  },
  {
    id: "helm-chart-not-found",
    summary: "The chart or its version is not in that repository.",
    pattern:
      /is not a valid chart repository or cannot be reached|chart "[^"]{1,100}" (?:version "(?<value>[^"]{1,60})" )?not found in \S+ repository/,
    example: 'chart "shop" version "9.9.9" not found in https://charts.example.com repository',
    lookAt: `Try \`helm show chart\` with the same repository and version. A chart's version is not its program's,
      and many charts have moved to \`oci://\` registries.`,
    mayBeInFiles: true,
    traces: [
      {
        has: /^(?:chart_)?version=|targetRevision=|\.version=/i,
        says: ({ subject, value }) => `${subject} asks for the version ${value}, which that repository does not have.`,
      },
      {
        of: INSTALL,
        has: /^repository=/i,
        onlyIfNamed: true,
        says: ({ subject, value }) => `${subject} asks for a chart that ${value} does not serve.`,
      },
    ],
  },
  {
    id: "helm-cache-missing",
    summary: "Helm's local files are incomplete.",
    pattern: /no cached repo found|found in Chart\.yaml, but missing in charts\/ directory/,
    example: "no cached repo found. (try 'helm repo update')",
    lookAt: `Run \`helm repo update\`, or \`helm dependency build\` for a local chart. The provider reads every
      repository in your Helm configuration, also those that it does not need.`,
    mayBeInFiles: true,
  },
  {
    id: "registry-token-expired",
    summary: "The stored login for a registry has expired.",
    pattern: /denied: Your authorization token has expired/,
    example: "denied: Your authorization token has expired. Reauthenticate and try again.",
    lookAt: `Log in again. For a public chart, \`helm registry logout public.ecr.aws\` and \`docker logout
      public.ecr.aws\` let it be pulled with no login.`,
  },
  {
    id: "crd-missing",
    summary: "The cluster does not serve that kind.",
    pattern:
      /(?:no matches for kind "|resource \[[\w./-]{1,120}\/)(?<value>\w+)(?:" in (?:version|group)|\] isn't valid for cluster)|ensure CRDs are installed first/,
    example: 'no matches for kind "Certificate" in version "cert-manager.io/v1" ensure CRDs are installed first',
    lookAt: `See which versions \`kubectl api-resources\` lists. Install the chart that brings the CRD first. Helm
      does not upgrade what lies in a chart's \`crds\` folder.`,
    mayBeInFiles: true,
    traces: [
      {
        has: /^kind=/i,
        says: ({ subject }) =>
          `${subject} is of a kind that the cluster does not serve under this API version. Its definition must be installed first, at a release that has that version.`,
      },
    ],
  },
  {
    id: "helm-stored-api-removed",
    summary: "The stored release holds an API version that the cluster has dropped.",
    pattern: /current release manifest contains removed kubernetes api/,
    example: "current release manifest contains removed kubernetes api(s) for this kubernetes version",
    lookAt: `Changing the chart does not help, since Helm reads the old manifest too. Rewrite it with the
      \`mapkubeapis\` plugin.`,
  },
  {
    id: "helm-wait-timed-out",
    summary: "Helm gave up waiting for a release's pods.",
    pattern: /(?:Error|FAILED|failed): (?:timed out waiting for the condition|context deadline exceeded)/,
    example: "Error: INSTALLATION FAILED: context deadline exceeded",
    lookAt: `This text does not say why. Diagnose the output of \`kubectl get events\` in the namespace. Helm also waits
      for claims to be bound, and for a Service of type \`LoadBalancer\` to get its address.`,
    mayBeInFiles: true,
  },
  {
    id: "chart-is-a-folder",
    summary: "Helm took a local folder for the chart.",
    pattern: /Chart\.yaml file is missing/,
    example: "Error: could not download chart: Chart.yaml file is missing",
    lookAt: `Helm looks for a folder with the name of the chart before it asks the repository. Rename that folder, or
      point \`chart\` at the folder that holds \`Chart.yaml\`.`,
    mayBeInFiles: true,
    traces: [
      {
        of: INSTALL,
        has: /^chart=/i,
        says: ({ subject, value }) =>
          `${subject} has the chart ${value}, and Helm finds a folder of that name with no Chart.yaml.`,
      },
    ],
  },
  {
    id: "chart-value-null",
    summary: "A chart's template reads below a value that is not set.",
    pattern: /at <\$?\.Values\.[\w.]{1,200}>: nil pointer evaluating/,
    example: "at <.Values.ingress.enabled>: nil pointer evaluating interface {}.enabled",
    lookAt: `Set the map that the error names. A key with nothing under it is null and removes the default, and
      \`--reuse-values\` leaves out the defaults that a newer chart adds.`,
    mayBeInFiles: true,
  },
];
