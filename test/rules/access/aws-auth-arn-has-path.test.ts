import { awsAuthArnHasPath } from "../../../server/rules/access/aws-auth-arn-has-path";
import { testRule } from "../../support/rules";
import { eksModule, marking } from "../../support/terraform-texts";

const arn = (role) => `"arn:aws:iam::\${var.account}:role/${role}"`;
const mapping = (flag, ...roles) =>
  eksModule(
    "19.21.0",
    `manage_aws_auth_configmap = ${flag}\n\naws_auth_roles = [${roles.map((role) => `{ rolearn = ${arn(role)} }`).join(", ")}]`,
  );

const found = (pattern) => [
  `data "aws_iam_roles" "admins" {\n  name_regex = "${pattern}"\n}\n`,
  eksModule(
    "19.21.0",
    "manage_aws_auth_configmap = true\n\naws_auth_roles = [{ rolearn = tolist(data.aws_iam_roles.admins.arns)[0] }]",
  ),
];

testRule(awsAuthArnHasPath, {
  "strips the path from a partly known ARN": {
    files: marking(mapping(true, "a/b/ops"), arn("a/b/ops"), "warning: the role ops"),
    fixed: { "strip-role-path": { "eks.tf": `aws_auth_roles = [{ rolearn = ${arn("ops")} }]` } },
  },
  "accepts a role that is also listed without it": mapping(true, "a/ops", "ops"),
  "is silent when the module does not write the ConfigMap": mapping(false, "a/ops"),
  "strips the path from the ARN of a role in the files": {
    files: [
      marking(
        eksModule(
          "19.21.0",
          "manage_aws_auth_configmap = true\n\naws_auth_roles = [{ rolearn = aws_iam_role.ops.arn }]",
        ),
        "aws_iam_role.ops.arn",
        "warning",
      ),
      'resource "aws_iam_role" "ops" {\n  path = "/staff/"\n}',
    ],
    fixed: { "strip-role-path": { "eks.tf": /replace\(aws_iam_role.ops.arn, "\/:role\/\.\*\/\/", ":role\/"\)/ } },
  },
  "accepts a role at the top": [
    eksModule("19.21.0", "manage_aws_auth_configmap = true\n\naws_auth_roles = [{ rolearn = aws_iam_role.ops.arn }]"),
    'resource "aws_iam_role" "ops" {\n  path = "/"\n}',
  ],
  "finds a role of Identity Center that is looked up": {
    files: found("AWSReservedSSO_Admin_.*"),
    says: "never matches",
  },
  "accepts a search for other roles": found("admin-.*"),
});
