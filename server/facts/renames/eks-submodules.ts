import { reprefixed, type InterfaceChange } from "./change";

const roleSettings = ["name", "use_name_prefix", "path", "description", "max_session_duration", "tags"];
const roleOutputs = ["arn", "name", "unique_id"];

export const EKS_SUBMODULE_CHANGES: readonly InterfaceChange[] = [
  {
    family: "eks",
    submodule: "karpenter",
    since: "20.0.0",
    source: "docs/UPGRADE-20.0.md; modules/karpenter/variables.tf at v20.0.0",
    arguments: {
      create_irsa: "create_iam_role",
      ...reprefixed("irsa_", "iam_role_", [...roleSettings, "permissions_boundary_arn"]),
      irsa_policy_name: "iam_policy_name",
      irsa_ssm_parameter_arns: "ami_id_ssm_parameter_arns",
      policies: "iam_role_policies",
      create_iam_role: "create_node_iam_role",
      ...reprefixed("iam_role_", "node_iam_role_", [
        ...roleSettings,
        "additional_policies",
        "arn",
        "attach_cni_policy",
        "permissions_boundary",
      ]),
    },
    outputs: {
      ...reprefixed("irsa_", "iam_role_", roleOutputs),
      ...reprefixed("role_", "node_iam_role_", roleOutputs),
    },
    removed: [
      {
        names: ["irsa_tag_*", "irsa_subnet_account_id", "enable_karpenter_instance_profile_creation"],
        advice: "drop it, as the module now writes Karpenter's own policy",
      },
    ],
  },
  {
    family: "eks",
    submodule: "karpenter",
    since: "21.0.0",
    source: "docs/UPGRADE-21.0.md; modules/karpenter/variables.tf at v21.0.0",
    removed: [
      {
        names: ["enable_irsa", "irsa_*", "enable_pod_identity"],
        advice: "drop it, as the controller's role now always uses Pod Identity",
      },
      { names: ["enable_v1_permissions"], advice: "drop it, as the v1 permissions are now the only ones" },
    ],
  },
  ...["eks-managed-node-group", "self-managed-node-group"].map((submodule): InterfaceChange => ({
    family: "eks",
    submodule,
    since: "21.0.0",
    source: "docs/UPGRADE-21.0.md",
    arguments: { cluster_version: "kubernetes_version" },
    removed: [
      { names: ["platform"], advice: "use `ami_type`" },
      { names: ["create_schedule", "schedules"], advice: "write `aws_autoscaling_schedule` resources" },
      { names: ["placement_group_az"], advice: "give that zone's subnet in `subnet_ids`" },
    ],
  })),
];
