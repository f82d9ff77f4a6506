import { namePrefixTooLong } from "../../../server/rules/nodes/name-prefix-too-long";
import { testRule } from "../../support/rules";
import { eksModule, marking, withNodeGroup } from "../../support/terraform-texts";

const FIX = "drop-name-prefix";
const named = (length, more = "") => withNodeGroup("20.37.2", `name = "${"n".repeat(length)}"\n\n${more}`);
const marked = (length) => marking(named(length), `"${"n".repeat(length)}"`, "error");

testRule(namePrefixTooLong, {
  "reports a name of 23 characters": {
    files: marked(23),
    fixed: { [FIX]: { "eks.tf": /iam_role_use_name_prefix = false/ } },
  },
  "cures the group's own prefix too": {
    files: marking(named(37), `"${"n".repeat(37)}"`, "error: The node group's is too long as well"),
    fixed: { [FIX]: { "eks.tf": [/iam_role_use_name_prefix += false/, / use_name_prefix += false/] } },
  },
  "leaves the group's own prefix while it fits": {
    files: marked(36),
    fixed: { [FIX]: { "eks.tf": /^(?![^]* use_name_prefix)/ } },
  },
  "reports the group's prefix beside a short role": marking(
    named(37, 'iam_role_name = "nodes"'),
    `"${"n".repeat(37)}"`,
    "error: longer than 37",
  ),
  "reports a launch template": {
    files: marking(named(5, `launch_template_name = "${"t".repeat(99)}"`), `"${"t".repeat(99)}"`, "error: 99"),
    fixed: { [FIX]: { "eks.tf": /launch_template_use_name_prefix += false/ } },
  },
  "reports a whole name": {
    files: marking(
      named(50, "use_name_prefix = false\niam_role_use_name_prefix = false"),
      `"${"n".repeat(50)}"`,
      "error: 64",
    ),
    fixed: { [FIX]: null },
  },
  "keeps the names that work in the other results of a for": {
    files: marking(
      eksModule(
        "20.37.2",
        `eks_managed_node_groups = { for team in ["a", "${"n".repeat(23)}"] : team => { name = team } }`,
      ),
      `"${"n".repeat(23)}"`,
      "error",
    ),
    fixed: { [FIX]: { "eks.tf": /iam_role_use_name_prefix = length\(team\) <= 22/ } },
  },
  "keeps the role of another environment's cluster": {
    files: [
      { "eks.tf": eksModule("20.37.2")["eks.tf"].replace('"books"', "var.name") },
      'variable "name" {}\nprovider "aws" {}',
      {
        "prod.tfvars": 'name = "shop"',
        "preview.tfvars": `name = "${"n".repeat(30)}"\n#      ${"^".repeat(32)} error`,
      },
    ],
    fixed: { [FIX]: { "eks.tf": "iam_role_use_name_prefix = length(var.name) <= 29" } },
  },
  "has no fix when the whole name is too long as well": { files: marked(50), fixed: { [FIX]: null } },
  "reports a role of the IAM module's v6": marking(
    `module "role" {
      source  = "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts"
      version = "6.2.1"
      name    = "${"r".repeat(38)}"
    }`,
    `"${"r".repeat(38)}"`,
    "error",
  ),
  "accepts 22 characters": named(22),
  "accepts a short name for the role": named(30, 'iam_role_name = "nodes"'),
  "accepts no role": named(30, "create_iam_role = false"),
  "reports a plain role": marking(
    `resource "aws_iam_role" "a" {\n  name_prefix = "${"n".repeat(39)}"\n}`,
    `"${"n".repeat(39)}"`,
    "error",
  ),
  "accepts a plain role at the limit": `resource "aws_iam_role" "a" {\n  name_prefix = "${"n".repeat(38)}"\n}`,
  "reports a Fargate profile": marking(
    eksModule("21.19.0", `fargate_profiles = { ${"f".repeat(38)} = {} }`),
    "f".repeat(38),
    "error",
  ),
});
