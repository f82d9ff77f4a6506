/**
 * From 1.2.1 the lablabs module leaves its role to another repository's module, which the generated table does not read.
 * Sources: `iam.tf` and `addon-irsa.tf`, and `modules/addon-irsa` of lablabs/terraform-aws-eks-universal-addon.
 */
import type { ModuleRelease } from "../modules";
import { atLeast } from "../version";
import type { InnerCount } from "./modules";

const ON = "unset|true";
const MAKES_ROLE = { enabled: ON, rbac_create: ON, service_account_create: ON, irsa_role_create: ON };
const MAKES_POLICY = { ...MAKES_ROLE, irsa_policy_enabled: "true" };

/** 1.2.1 counts its policy by the length of the document, which it reads from a data source unless it is given one. */
const OWN_DOCUMENT = {
  when: { ...MAKES_POLICY, irsa_policy: "unset", irsa_assume_role_enabled: "unset|false" },
  readsOwnPolicy: true,
};

const SINCE_1_2_1: readonly InnerCount[] = [
  {
    topic: "counts on values",
    name: "irsa_policy",
    upTo: "nothing",
    when: { enabled: ON, irsa_policy_enabled: "true" },
  },
  { topic: "counts on values", name: "irsa_additional_policies", upTo: "not null", when: MAKES_ROLE },
];

const ONLY_1_2_1: readonly InnerCount[] = [
  { topic: "counts on data sources", name: "aws_iam_policy_document", ...OWN_DOCUMENT },
  { topic: "counts on values", name: "policy_allowed_zone_ids", upTo: "not null", ...OWN_DOCUMENT },
  { topic: "counts on items", name: "policy_allowed_zone_ids", upTo: "bounds", ...OWN_DOCUMENT },
  { topic: "counts on values", name: "aws_partition", upTo: "bounds", ...OWN_DOCUMENT },
  {
    topic: "counts on values",
    name: "irsa_assume_role_arns",
    upTo: "not null",
    when: { ...MAKES_ROLE, irsa_assume_role_enabled: "true", irsa_policy_enabled: "unset|false" },
  },
];

export function lablabsCounts({ family, version }: ModuleRelease): readonly InnerCount[] {
  if (family !== "external-dns" || !atLeast(version, "1.2.1")) return [];
  return atLeast(version, "2.0.0") ? SINCE_1_2_1 : [...ONLY_1_2_1, ...SINCE_1_2_1];
}
