import { checkTexts } from "../support/rules";

// Small roots from which these tests build their estates.
export const PROVIDER = 'provider "aws" {}\n';

export const backend = (type, settings) => `terraform {\n  backend "${type}" {\n${settings}\n  }\n}\n`;
export const inBucket = (key, bucket = "states") => backend("s3", `bucket = "${bucket}"\nkey = "${key}"`);

export const remoteState = (name, type, config, more = "") =>
  `data "terraform_remote_state" "${name}" {\n  backend = "${type}"\n  config = { ${config} }\n${more}\n}\n`;
export const stateOf = (name, directory) => remoteState(name, "local", `path = "${directory}/terraform.tfstate"`);
export const outputOf = (state, name) => `data.terraform_remote_state.${state}.outputs.${name}`;
export const output = (name, value) => `output "${name}" {\n  value = ${value}\n}\n`;

/** With no NAT gateway, nodes in its private subnets are at fault. */
export const network = (more = "") => `${PROVIDER}
module "vpc" {
  source          = "terraform-aws-modules/vpc/aws"
  version         = "5.21.0"
  name            = "books"
  azs             = ["eu-west-1a", "eu-west-1b"]
  private_subnets = ["10.0.1.0/24", "10.0.2.0/24"]
  public_subnets  = ["10.0.3.0/24", "10.0.4.0/24"]
  ${more}
}
${output("subnets", "module.vpc.private_subnets")}`;

export const cluster = ({ name = '"books"', version = '"1.35"', subnets = "[]", more = "" } = {}) => `${PROVIDER}
module "eks" {
  source                         = "terraform-aws-modules/eks/aws"
  version                        = "20.37.2"
  cluster_name                   = ${name}
  cluster_version                = ${version}
  cluster_endpoint_public_access = true
  vpc_id                         = var.vpc_id
  subnet_ids                     = ${subnets}
  eks_managed_node_groups        = { main = {} }
  ${more}
}
${output("name", "module.eks.cluster_name")}`;

export const addon = (clusterName, name, version) => `
resource "aws_eks_addon" "this" {
  cluster_name = ${clusterName}
  addon_name   = "${name}"
  ${version ? `addon_version = "${version}"` : ""}
}
`;

export const CLAIM =
  "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata:\n  name: data\nspec:\n  storageClassName: gp2\n  accessModes: [ReadWriteOnce]\n  resources: { requests: { storage: 1Gi } }\n";

/** The errors and warnings as `rule path`, and the unchecked places as `path: message`. */
export async function check(texts) {
  const { findings, unresolved, pathOf } = await checkTexts(texts);
  const problems = findings.filter(({ severity }) => severity === "error" || severity === "warning");
  return {
    problems: problems.map(({ rule, path }) => `${rule} ${path}`),
    findings: problems,
    notices: unresolved.map(({ at, message }) => `${pathOf(at)}: ${message}`),
  };
}
