import { kubernetesVersionUnsupported } from "../../../server/rules/nodes/kubernetes-version-unsupported";
import { testRule } from "../../support/rules";
import { eksModule, marking } from "../../support/terraform-texts";

const FIX = "bump-kubernetes-version";
const on = (version, more = "") => eksModule("20.37.2", `cluster_version = ${version}\n\n${more}`);

testRule(kubernetesVersionUnsupported, {
  "bumps the value where it was written": {
    files: [
      on("var.k8s"),
      'provider "aws" {}',
      marking('variable "k8s" {\n  default = "1.29"\n}', '"1.29"', "error: on 2026-03-23"),
    ],
    fixed: { [FIX]: { "main.tf": 'default = "1.32"' } },
  },
  "frees a kube-proxy pin that the bump would strand": {
    files: marking(
      on('"1.24"', 'cluster_addons = {\n  kube-proxy = { addon_version = "v1.24.7-eksbuild.2" }\n}'),
      '"1.24"',
      "error",
    ),
    fixed: { [FIX]: { "eks.tf": "kube-proxy = {}" } },
  },
  "only quotes a number that lost its zero": {
    files: marking(on("1.40"), "1.40", 'error: as version "1.4"'),
    fixed: { [FIX]: { "eks.tf": 'cluster_version = "1.40"' } },
  },
  "informs of extended support": marking(on('"1.33"'), '"1.33"', "info: 2027-07-29"),
  "refuses extended support under the STANDARD policy": {
    files: marking(on('"1.33"', 'cluster_upgrade_policy = { support_type = "STANDARD" }'), '"1.33"', "error: STANDARD"),
    fixed: { [FIX]: { "eks.tf": 'cluster_version = "1.35"' }, "allow-extended-support": { "eks.tf": /"EXTENDED"/ } },
  },
  "reads that policy of a resource": marking(
    'resource "aws_eks_cluster" "a" {\n  version = "1.34"\n\n  upgrade_policy {\n    support_type = "STANDARD"\n  }\n}',
    '"1.34"',
    "error",
  ),
  "accepts that policy in standard support": on('"1.35"', 'cluster_upgrade_policy = { support_type = "STANDARD" }'),
  "takes a node group to its cluster's version": {
    files: marking(on('"1.35"', 'eks_managed_node_groups = { a = { cluster_version = "1.29" } }'), '"1.29"', "error"),
    fixed: { [FIX]: { "eks.tf": /a = { cluster_version = "1.35" }/ } },
  },
  "accepts a version newer than the calendar": on('"1.99"'),
  "reports a node group's own version": {
    files: marking(
      'resource "aws_eks_node_group" "old" {\n  version = "1.29"\n}',
      '"1.29"',
      "error: aws_eks_node_group.old",
    ),
    fixed: { "bump-kubernetes-version": { "main.tf": 'version = "1.32"' } },
  },
});
