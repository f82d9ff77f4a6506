import { countUnknownAtPlan } from "../../../server/rules/plan/count-unknown-at-plan";
import { testRule } from "../../support/rules";

const POLICY = 'resource "aws_iam_policy" "p" {}\nvariable "unset" {}';
const counting = (line, words) =>
  `${POLICY}\nresource "terraform_data" "a" {\n  ${line}\n${words ? `# ${"^".repeat(line.indexOf(" "))} warning: ${words}\n` : ""}}`;
const eks = (version, rest) => `
  ${POLICY}
  module "eks" {
    source  = "terraform-aws-modules/eks/aws"
    version = "${version}"
    ${rest}
  }`;

const ZONES = `
  #- network/main.tf
  data "aws_availability_zones" "all" {}
  locals { zones = slice(data.aws_availability_zones.all.names, 0, 3) }
  resource "aws_subnet" "private" {
    count = length(local.zones)`;

testRule(countUnknownAtPlan, {
  "a comparison with null": counting("count = aws_iam_policy.p.arn != null ? 1 : 0", "rests on aws_iam_policy.p.arn"),
  "a set of ARNs": counting('for_each = toset(["a", aws_iam_policy.p.arn])', "the for_each of terraform_data.a rests"),
  "a map keyed by an ARN": counting("for_each = { for p in [aws_iam_policy.p] : p.arn => p }", "only after apply"),
  "a filter on an ARN": counting('for_each = { for k, v in { a = aws_iam_policy.p.arn } : k => v if v != "" }', "arn"),
  "try() around a map of ARNs": counting("for_each = try({ a = aws_iam_policy.p.arn }, {})", "arn"),
  "compact()": counting("count = length(compact([aws_iam_policy.p.arn]))", "arn"),
  "a list of known length": counting("count = length([aws_iam_policy.p.arn])"),
  "flatten() of a string": counting("count = length([for p in flatten([aws_iam_policy.p.arn]) : p])"),
  "JSON, of which the start is known": counting("count = length(jsonencode({ a = aws_iam_policy.p.arn })) > 0 ? 1 : 0"),
  "a variable that may decide it": counting('count = var.unset && aws_iam_policy.p.arn != "" ? 1 : 0'),
  "a flag that decides it": counting('count = false && aws_iam_policy.p.arn != "" ? 1 : 0'),
  "an imported resource": [
    counting("for_each = toset([aws_iam_policy.p.arn])"),
    'import {\n  to = aws_iam_policy.p\n  id = "p"\n}',
  ],
  "a data source in a module with depends_on": [
    `${POLICY}\nmodule "network" {\n  source = "./network"\n  depends_on = [aws_iam_policy.p]\n}`,
    `${ZONES}
  # ^^^^^ warning: which the depends_on of module.network holds back until aws_iam_policy.p is made
  }`,
  ],
  "the same with no depends_on": ['module "network" {\n  source = "./network"\n}', `${ZONES}\n  }`],
  "depends_on on a resource with no instance": [
    'resource "aws_iam_policy" "p" { count = 0 }\nmodule "network" {\n  source = "./network"\n  depends_on = [aws_iam_policy.p]\n}',
    `${ZONES}\n  }`,
  ],
  "a data source that looks in a new VPC": `
    module "vpc" {
      source  = "terraform-aws-modules/vpc/aws"
      version = "5.21.0"
    }
    data "aws_subnets" "all" {
      filter {
        name   = "vpc-id"
        values = [module.vpc.vpc_id]
      }
    }
    resource "aws_ec2_tag" "elb" {
      for_each = toset(data.aws_subnets.all.ids)
    # ^^^^^^^^ warning: which one of its arguments holds back until module.vpc is made
    }`,
  "depends_on on eks 21 with nodes": eks(
    "21.19.0",
    `eks_managed_node_groups = { main = {} }
    depends_on = [aws_iam_policy.p]
  # ^^^^^^^^^^ warning: in release 21.19.0 of module.eks rests on a data source`,
  ),
  "depends_on on eks 21 with no nodes": eks("21.19.0", "depends_on = [aws_iam_policy.p]"),
});
