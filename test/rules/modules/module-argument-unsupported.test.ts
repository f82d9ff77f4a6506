import { moduleArgumentUnsupported } from "../../../server/rules/modules/module-argument-unsupported";
import { testRule } from "../../support/rules";
import { marking } from "../../support/terraform-texts";
import { calling } from "./support";

const EKS = "terraform-aws-modules/eks/aws";
const IRSA = "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts";
const given = (source, version, line, expectation, ...more) =>
  marking(calling(source, `version = "${version}"`, line, ...more), line.split(" ")[0], expectation);
const renamed = (text) => ({ "rename-argument": text && { "main.tf": text } });

testRule(moduleArgumentUnsupported, {
  "renames to the newer name": {
    files: given(EKS, "~> 21.0", "cluster_version = var.v # ours", 'error: "kubernetes_version"'),
    fixed: renamed("kubernetes_version = var.v # ours"),
  },
  "renames to the older name, with no instance too": {
    files: given(EKS, "20.8.5", "addons = {}", "error", "count = 0"),
    fixed: renamed("cluster_addons = {}"),
  },
  "reports with an unknown count": given(EKS, "20.8.5", "addons = {}", "error", "count = var.n"),
  "keeps a role's name exact": {
    files: given(IRSA, "~> 6.0", 'role_name = "dns"', "error"),
    fixed: renamed([/ name += "dns"/, /use_name_prefix = false/]),
  },
  "keeps encryption off": {
    files: given(EKS, "~> 21.0", "cluster_encryption_config = {}", "error"),
    fixed: renamed("encryption_config = null"),
  },
  "keeps a setting off under its older name": {
    files: given(EKS, "20.8.5", "encryption_config = null", "error"),
    fixed: renamed("cluster_encryption_config = {}"),
  },
  "takes the one item where a list became an object": {
    files: given(EKS, "~> 21.0", 'cluster_encryption_config = [{ resources = ["secrets"] }]', "error"),
    fixed: renamed(/ encryption_config = \{\s*resources = \["secrets"\]\s*\}/),
  },
  "does not move a value under a name that wants another type": {
    files: given(EKS, "~> 21.0", 'cluster_addons = ["coredns", "vpc-cni"]', "error"),
    fixed: renamed(null),
  },
  "does not rename onto a name that is present": {
    files: given(EKS, "~> 21.0", 'cluster_name = "a"', "error", 'name = "b"'),
    fixed: renamed(null),
  },
  "says what replaced a removed argument": {
    files: given(EKS, "~> 20.0", "aws_auth_roles = []", "error: access_entries"),
    fixed: renamed(null),
  },
  "names the nearest argument": given(EKS, "~> 20.0", "subnet_idz = []", 'error: "subnet_ids"'),
  "only notes a name that a later release may have": given(EKS, "~> 21.0", "warp_drive = true", "info"),
  "judges the newest release when none accepts the call": given(
    EKS,
    ">= 17",
    "node_groups = {}",
    "error",
    'name = "a"',
  ),
  "reports a missing submodule": marking(
    calling(`${IRSA}-eks`, 'version = "~> 6.0"'),
    `"${IRSA}-eks"`,
    "error: successor",
  ),
  "leaves an unbounded call to another rule": calling(EKS, "node_groups = {}"),
  "is silent on an unknown major": calling(EKS, 'version = "~> 40.0"', "node_groups = {}"),
  "is silent on a new name where the pin is past the tables": calling(EKS, 'version = "21.999.0"', "warp_drive = true"),
});
