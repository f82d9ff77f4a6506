import { accessEntryNeedsApiMode } from "../../../server/rules/access/access-entry-needs-api-mode";
import { testRule } from "../../support/rules";
import { eksModule, marking } from "../../support/terraform-texts";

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
});
