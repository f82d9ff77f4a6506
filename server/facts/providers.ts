import type { ModuleFamily } from "./modules/families";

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

/** Blocks of provider 2 that provider 3 has no argument for. */
export const HELM_REMOVED: readonly string[] = ["set_string"];

/** Attributes of a release that are a list of at most one in provider 2, and an object from 3. */
export const HELM_OBJECTS: readonly string[] = ["metadata", "postrender"];

/** The constraint that a fix writes for each form. */
export const HELM_CONSTRAINTS = { blocks: "~> 2.17", arguments: "~> 3.0" } as const;

/** Helm provider 3 speaks only plugin protocol 6, and `terraform init` installs such providers from this release on. */
export const TERRAFORM_FOR_HELM_3 = "1.0.3";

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

/** Versions of a provider that some releases of a module admit, and fail on. */
export interface UnstatedLimit {
  readonly family: ModuleFamily;
  readonly submodules: readonly string[];
  /** The releases, from the first up to but not including the second. */
  readonly since: string;
  readonly before: string;
  readonly provider: string;
  /** The versions that do work. */
  readonly limit: string;
  /** What the others reject, by the names that Terraform's errors give. */
  readonly rejected: readonly string[];
}

const EKS = { family: "eks", provider: "aws" } as const;
const VPC = { family: "vpc", submodules: [""], provider: "aws" } as const;
const HELM_BLOCKS = { submodules: [""], provider: "helm", limit: "< 3.0", rejected: ["set"] } as const;

/**
 * From holding the resources of every release in the tables against the schemas of aws 4.67, 5.100 and 6.46, helm 2.17
 * and 3.1, and kubernetes 2.38 and 3.1. A release also has the limits of the modules that it calls.
 */
export const UNSTATED_LIMITS: readonly UnstatedLimit[] = [
  {
    ...EKS,
    submodules: ["", "self-managed-node-group"],
    since: "18.0.0",
    before: "18.6.1",
    limit: "< 5.0",
    rejected: ["tags"],
  },
  {
    ...EKS,
    submodules: ["", "eks-managed-node-group", "self-managed-node-group"],
    since: "17.0.0",
    before: "21.0.0",
    limit: "< 6.0",
    rejected: ["elastic_inference_accelerator", "elastic_gpu_specifications", "resolve_conflicts"],
  },
  {
    ...VPC,
    since: "2.0.0",
    before: "4.0.0",
    limit: "< 5.0",
    rejected: ["enable_classiclink", "enable_classiclink_dns_support"],
  },
  { ...VPC, since: "2.0.0", before: "5.0.0", limit: "< 6.0", rejected: ["vpc"] },
  {
    family: "cloudposse-helm-release",
    submodules: [""],
    since: "0.4.0",
    before: "0.10.2",
    provider: "helm",
    limit: "< 3.0",
    rejected: ["set", "set_sensitive", "postrender"],
  },
  { ...VPC, since: "6.0.0", before: "6.0.1", limit: ">= 6.0", rejected: ["region"] },
  {
    family: "blueprints-addons",
    submodules: [""],
    since: "0.1.0",
    before: "0.2.0",
    provider: "aws",
    limit: "< 6.0",
    rejected: ["resolve_conflicts"],
  },
  { ...HELM_BLOCKS, family: "external-dns", since: "0.4.0", before: "3.0.1" },
  { ...HELM_BLOCKS, family: "blueprints-addon", since: "1.0.0", before: "1.3.0" },
  // 1.24.0 requires provider 3, and calls eks-blueprints-addon 1.2.0, so it works with none.
  { ...HELM_BLOCKS, family: "blueprints-addons", since: "0.1.0", before: "1.24.1" },
];

/** Before this major, the kubernetes and helm providers read `~/.kube/config` unasked. Source: each one's guide to version 2. */
export const EXPLICIT_CONFIGURATION_SINCE = 2;

/** The resource that patches a ConfigMap, and what it lacks of the one that creates it. Source: the kubernetes provider's schema. */
export const CONFIG_MAP_PATCH = {
  type: "kubernetes_config_map_v1_data",
  since: "2.10.0",
  lacks: [
    ["binary_data"],
    ["immutable"],
    ...["labels", "annotations", "generate_name", "generation", "resource_version", "uid"].map((key) => [
      "metadata",
      key,
    ]),
  ],
} as const;

/**
 * Modules outside the tables whose older releases admit a major of the aws provider and fail on it, by registry address.
 * Source: `cpu_core_count` in `main.tf` of terraform-aws-modules/terraform-aws-ec2-instance, which aws 6 removed.
 */
export const OTHER_AWS_LIMITS: ReadonlyMap<string, { readonly before: string; readonly failsFrom: number }> = new Map([
  ["terraform-aws-modules/ec2-instance/aws", { before: "6.0.0", failsFrom: 6 }],
]);

/** The newest major of the providers that upgrades move. Configurations that work on one major often fail on the next. */
export const NEWEST_MAJORS: Readonly<Record<string, number>> = { aws: 6, helm: 3 };
