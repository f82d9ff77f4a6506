import { efsNotMountable as rule } from "../../../server/rules/storage/efs-not-mountable";
import { testRule } from "../../support/rules";
import { edited, marked } from "./fixtures";

const { good, bad } = rule.page().examples;
const TARGET = 'resource "aws_efs_mount_target" "books"';
const zoned = (index) => `${edited(good, "var.subnet_id", `module.vpc.private_subnets[${index}]`)}
  module "vpc" {
    source  = "terraform-aws-modules/vpc/aws"
    version = "6.0.1"

    azs             = ["eu-west-1a", "eu-west-1b"]
    private_subnets = ["10.0.0.0/20", "10.0.16.0/20"]
  }

  resource "aws_efs_mount_target" "more" {
    file_system_id  = aws_efs_file_system.books.id
    subnet_id       = module.vpc.private_subnets[1]
    security_groups = [var.security_group_id]
  }`;

testRule(rule, {
  "reports the default group": marked(
    edited(good, "security_groups = [var.security_group_id]", ""),
    TARGET,
    "warning: default group",
  ),
  "reports two targets in a zone": marked(
    zoned(1),
    'resource "aws_efs_file_system" "books"',
    "warning: two mount targets in eu-west-1b",
  ),
  "accepts one in each": zoned(0),
  "accepts a target of a file system that is not known": edited(
    good,
    "file_system_id  = aws_efs_file_system.books.id",
    "file_system_id = var.id",
  ),
  "accepts a module that may add targets": `${bad}
  module "targets" {
    source = "example/targets/aws"
    id     = aws_efs_file_system.books.id
  }`,
});
