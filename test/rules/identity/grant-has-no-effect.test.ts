import { grantHasNoEffect as rule } from "../../../server/rules/identity/grant-has-no-effect";
import { testRule } from "../../support/rules";
import { edited, marked } from "../storage/fixtures";

const { good, bad } = rule.page().examples;
const OBJECTS = '"${aws_s3_bucket.covers.arn}/*"';

testRule(rule, {
  "adds the bucket for a listing": {
    files: marked(
      edited(good, "s3:GetObject", "s3:ListBucket", OBJECTS, '"arn:aws:s3:::covers/*"'),
      '"arn:aws:s3:::covers/*"',
      "warning: only on objects",
    ),
    fixed: { "correct-grant": { "main.tf": /"arn:aws:s3:::covers"\]/ } },
  },
  "accepts a pattern that covers both": edited(good, OBJECTS, '"arn:aws:s3:::covers*"'),
  "accepts a resource that is not known": edited(good, OBJECTS, "var.resource"),
  "leaves a role that no pod has": edited(bad, "role_arn        = aws_iam_role.catalogue.arn", "role_arn = var.role"),
  "attaches by name": {
    files: marked(
      edited(good, "role = aws_iam_role.catalogue.name", "role = aws_iam_role.catalogue.arn"),
      "role = aws",
      "warning: takes its name",
    ).replace("#^^^^^^^^^ ", "#^^^ "),
    fixed: { "correct-grant": { "main.tf": /role = aws_iam_role\.catalogue\.name/ } },
  },
});
