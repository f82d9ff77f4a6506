import { reprefixed, type InterfaceChange, type Removal, type Renames } from "./change";

const roleArguments: Renames = {
  create_role: "create",
  ...reprefixed("role_", "", ["name", "path", "description"]),
  role_permissions_boundary_arn: "permissions_boundary",
};
const roleOutputs = reprefixed("iam_role_", "", ["arn", "name", "unique_id"]);
const roleRemovals: readonly Removal[] = [
  { names: ["role_name_prefix"], advice: "use `name`, which is a prefix unless `use_name_prefix` is false" },
  { names: ["force_detach_policies"], advice: "drop it, as policies are now always detached" },
];

export const IAM_CHANGES: readonly InterfaceChange[] = [
  {
    family: "iam",
    submodule: "iam-role-for-service-accounts-eks",
    since: "6.0.0",
    movedTo: "iam-role-for-service-accounts",
    source: "docs/UPGRADE-6.0.md; the submodule's outputs.tf at v6.0.0",
    arguments: {
      ...roleArguments,
      role_policy_arns: "policies",
      assume_role_condition_test: "trust_condition_test",
      ebs_csi_kms_cmk_ids: "ebs_csi_kms_cmk_arns",
    },
    outputs: { ...roleOutputs, iam_role_path: "path" },
    removed: [
      ...roleRemovals,
      { names: ["policy_name_prefix"], advice: "use `policy_name`" },
      { names: ["cluster_autoscaler_cluster_ids"], advice: "use `cluster_autoscaler_cluster_names`" },
      {
        names: ["attach_karpenter_controller_policy", "enable_karpenter_instance_profile_creation", "karpenter_*"],
        advice: "use the eks module's `//modules/karpenter` submodule",
      },
      { names: ["attach_appmesh_*"], advice: "attach a policy of your own through `policies`" },
      {
        names: ["allow_self_assume_role"],
        advice: "write the role with `//modules/iam-role` if it must assume itself",
      },
    ],
  },
  {
    family: "iam",
    submodule: "iam-assumable-role",
    since: "6.0.0",
    movedTo: "iam-role",
    source: "docs/UPGRADE-6.0.md; modules/iam-role/variables.tf at v6.0.0",
    arguments: roleArguments,
    outputs: { ...roleOutputs, ...reprefixed("iam_instance_profile_", "instance_profile_", ["arn", "id", "name"]) },
    removed: [
      ...roleRemovals,
      { names: ["custom_role_policy_arns"], advice: "use `policies`, which is a map" },
      { names: ["trusted_role_*"], advice: "write a statement in `trust_policy_permissions`" },
    ],
  },
  {
    family: "iam",
    submodule: "iam-assumable-role-with-oidc",
    since: "6.0.0",
    movedTo: "iam-role",
    source: "docs/UPGRADE-6.0.md; modules/iam-role/variables.tf at v6.0.0",
    arguments: {
      ...roleArguments,
      provider_urls: "oidc_provider_urls",
      oidc_fully_qualified_subjects: "oidc_subjects",
      oidc_subjects_with_wildcards: "oidc_wildcard_subjects",
      oidc_fully_qualified_audiences: "oidc_audiences",
    },
    outputs: roleOutputs,
    removed: [
      ...roleRemovals,
      { names: ["provider_url"], advice: "use the list `oidc_provider_urls`, with `enable_oidc = true`" },
      { names: ["role_policy_arns"], advice: "use `policies`, which is a map" },
    ],
  },
  {
    family: "iam",
    submodule: "iam-policy",
    since: "6.0.0",
    source: "docs/UPGRADE-6.0.md",
    arguments: { create_policy: "create" },
  },
];
