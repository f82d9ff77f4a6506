/**
 * What changed between releases of providers.
 * Sources: `helm/provider.go`, `helm/resource_helm_release.go` and `helm/data_helm_template.go` of
 * hashicorp/terraform-provider-helm at v2.17.0 and v3.1.0.
 */

/** A setting that is a block in helm provider 2, and an argument from 3. */
export interface HelmSetting {
  readonly block: string;
  readonly argument: string;
  readonly isList: boolean;
  /** The arguments of one block, where it has a fixed few. */
  readonly keys?: { readonly required: readonly string[]; readonly optional: readonly string[] };
  readonly nested?: readonly HelmSetting[];
}

const single = (name: string): HelmSetting => ({ block: name, argument: name, isList: false });
const list = (name: string): HelmSetting => ({ block: name, argument: name, isList: true });

const RELEASE_SETTINGS: readonly HelmSetting[] = [
  { ...list("set"), keys: { required: ["name", "value"], optional: ["type"] } },
  { ...list("set_list"), keys: { required: ["name", "value"], optional: [] } },
  { ...list("set_sensitive"), keys: { required: ["name", "value"], optional: ["type"] } },
  { ...single("postrender"), keys: { required: ["binary_path"], optional: ["args"] } },
];

/** By the type and first label of a top-level block. */
export const HELM_SETTINGS: ReadonlyMap<string, readonly HelmSetting[]> = new Map([
  ["resource helm_release", RELEASE_SETTINGS],
  ["data helm_template", RELEASE_SETTINGS],
  [
    "provider helm",
    [
      { ...single("kubernetes"), nested: [single("exec")] },
      single("experiments"),
      {
        ...list("registry"),
        argument: "registries",
        keys: { required: ["url", "username", "password"], optional: [] },
      },
    ],
  ],
]);

/** The constraint that a fix writes for each form. */
export const HELM_CONSTRAINTS = { blocks: "~> 2.17", arguments: "~> 3.0" } as const;

/** Providers whose local name means `hashicorp/NAME` in every module of the tables. */
export const HASHICORP_PROVIDERS: readonly string[] = "aws helm kubernetes tls time cloudinit null random".split(" ");

/** No module of this publisher puts an upper bound on the helm or kubernetes provider. */
export const AWS_ONLY_PUBLISHER = /(?:^|[/:])terraform-aws-modules\//i;

/**
 * The first release of each provider that is known to reject `client.authentication.k8s.io/v1alpha1`, which
 * client-go dropped in 0.24. Sources: issue 893 of the helm provider, and issue 1969 of the kubernetes provider.
 */
export const EXEC_ALPHA_REMOVED: ReadonlyMap<string, string> = new Map([
  ["helm", "2.6.0"],
  ["kubernetes", "2.17.0"],
]);

export const EXEC_API_VERSION = "client.authentication.k8s.io/v1beta1";

/** Provider versions that some releases of a module admit, and break on. */
export const UNSTATED_LIMITS = [
  // Launch template blocks that provider 6 removed. Source: pull request 3384 of the module.
  ...["", "eks-managed-node-group", "self-managed-node-group"].map(
    (submodule) =>
      ({ family: "eks", submodule, since: "17.0.0", before: "21.0.0", provider: "aws", limit: "< 6.0" }) as const,
  ),
  // `enable_classiclink` of the VPC, and `vpc` of the elastic IP. Sources: main.tf of the module at v3.19.0 and v4.0.2.
  { family: "vpc", submodule: "", since: "2.0.0", before: "4.0.0", provider: "aws", limit: "< 5.0" },
  { family: "vpc", submodule: "", since: "2.0.0", before: "5.0.0", provider: "aws", limit: "< 6.0" },
  // `dynamic "set"`. Sources: the `helm_release` of each, or of the lablabs/terraform-aws-eks-universal-addon that it wraps.
  { family: "external-dns", submodule: "", since: "0.4.0", before: "3.0.1", provider: "helm", limit: "< 3.0" },
  { family: "blueprints-addons", submodule: "", since: "1.0.0", before: "1.21.1", provider: "helm", limit: "< 3.0" },
  { family: "blueprints-addon", submodule: "", since: "1.0.0", before: "1.1.2", provider: "helm", limit: "< 3.0" },
] as const;

/** Before this major, the kubernetes and helm providers read `~/.kube/config` unasked. Source: each one's guide to version 2. */
export const EXPLICIT_CONFIGURATION_SINCE = 2;
