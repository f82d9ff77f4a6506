import { kmsKeyDenied as rule } from "../../../server/rules/identity/kms-key-denied";
import { cluster } from "./fixtures";
import { testRule } from "../../support/rules";
import { edited, marked } from "../storage/fixtures";

const { bad } = rule.page().examples;
const KEY = 'resource "aws_kms_key" "books" {}';
const admitting = (principal) => `resource "aws_kms_key" "books" {
    policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "kms:*", Principal = { AWS = ${principal} } }] })
  }`;
const ROOT = '"arn:aws:iam::402719365817:root"';
const disk = (principal) => [
  cluster({ group: " block_device_mappings = { root = { ebs = { kms_key_id = aws_kms_key.books.arn } } } " }),
  `\n  ${admitting(principal)}`,
];

testRule(rule, {
  "grants on the key, where its policy admits only the account": {
    files: marked(edited(bad, KEY, admitting(ROOT)), "kms_key_id", "warning: kms:Decrypt on aws_kms_key.books"),
    fixed: { "allow-call": { "main.tf": /Resource = \[aws_kms_key\.books\.arn\]/ } },
  },
  "accepts a key that names the role": edited(bad, KEY, admitting("aws_iam_role.reader.arn")),
  "accepts a principal that is not known": edited(bad, KEY, admitting("var.reader")),
  "accepts a key from elsewhere": edited(bad, "aws_kms_key.books.arn", "var.key"),
  "reports a node's disk": [
    marked(disk(ROOT)[0], "kms_key_id", "warning: AWSServiceRoleForAutoScaling"),
    disk(ROOT)[1],
  ],
  "accepts a key that admits Auto Scaling": disk(
    '"arn:aws:iam::402719365817:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling"',
  ),
});
