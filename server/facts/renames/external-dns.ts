import { reprefixed, type InterfaceChange } from "./change";

export const EXTERNAL_DNS_CHANGES: readonly InterfaceChange[] = [
  {
    family: "external-dns",
    submodule: "",
    since: "1.0.0",
    source: "variables.tf at v0.9.0 and v1.0.0",
    arguments: {
      ...reprefixed("k8s_assume_role_", "irsa_assume_role_", ["arn", "enabled"]),
      ...reprefixed("k8s_", "", [
        "irsa_additional_policies",
        "irsa_policy_enabled",
        "irsa_role_create",
        "irsa_role_name_prefix",
        "namespace",
        "rbac_create",
        "service_account_create",
        "service_account_name",
      ]),
      tags: "irsa_tags",
    },
  },
  {
    family: "external-dns",
    submodule: "",
    since: "1.2.1",
    source: "variables.tf at v1.2.0 and variables-addon-irsa.tf at v1.2.1",
    removed: [{ names: ["irsa_assume_role_arn"], advice: "use the list `irsa_assume_role_arns`" }],
  },
];
