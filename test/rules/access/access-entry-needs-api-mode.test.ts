import { accessEntryNeedsApiMode } from "../../../server/rules/access/access-entry-needs-api-mode";
import { testRule } from "../../support/rules";
import { eksModule, marking, NAMESPACE } from "../../support/terraform-texts";

const FIX = "enable-access-entries";
const HEADER = 'resource "aws_eks_access_entry" "a"';
const entry = marking(`${HEADER} {\n  cluster_name = "books"\n}`, HEADER, "warning");

testRule(accessEntryNeedsApiMode, {
  "keeps the creator's access in a new block": {
    files: [{ "eks.tf": 'resource "aws_eks_cluster" "main" {\n  name = "books"\n}\n' }, entry],
    fixed: {
      [FIX]: {
        "eks.tf": /access_config \{[^}]*"API_AND_CONFIG_MAP"[^}]*bootstrap_cluster_creator_admin_permissions = true/,
      },
    },
  },
  "has no fix on v19, which has no such argument": { files: [eksModule("19.21.0"), entry], fixed: { [FIX]: null } },
  "reports the mode itself from v20": marking(
    eksModule("20.37.2", 'authentication_mode = "CONFIG_MAP"'),
    '"CONFIG_MAP"',
    "error",
  ),
  "accepts v19 with no entries": eksModule("19.21.0"),
  "keeps Terraform's own access": {
    files: [marking(eksModule("21.19.0", 'authentication_mode = "CONFIG_MAP"'), '"CONFIG_MAP"', "error"), NAMESPACE],
    fixed: { "enable-access-entries": { "eks.tf": /enable_cluster_creator_admin_permissions += true/ } },
  },
  "reports the entry that Karpenter's submodule makes": [
    eksModule("19.21.0"),
    marking(
      `
    module "karpenter" {
      source       = "terraform-aws-modules/eks/aws//modules/karpenter"
      version      = "20.37.2"
      cluster_name = module.eks.cluster_name
    }`,
      'module "karpenter"',
      "warning",
    ),
  ],
});
