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
