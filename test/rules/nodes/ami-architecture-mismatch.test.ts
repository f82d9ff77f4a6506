import { amiArchitectureMismatch } from "../../../server/rules/nodes/ami-architecture-mismatch";
import { testRule } from "../../support/rules";
import { marking, withNodeGroup, withPools } from "../../support/terraform-texts";

const FIX = "match-ami-architecture";
const running = (types, more = "") => withNodeGroup("20.37.2", `instance_types = ${JSON.stringify(types)}`, more);

testRule(amiArchitectureMismatch, {
  "keeps the operating system": {
    files: marking(
      running(["c6i.large"], 'eks_managed_node_group_defaults = { ami_type = "BOTTLEROCKET_ARM_64" }'),
      '"c6i.large"',
      "error",
    ),
    fixed: { [FIX]: { "eks.tf": /ami_type = "BOTTLEROCKET_x86_64"/ } },
  },
  "has no fix for a mixed list": {
    files: marking(running(["m5.large", "im4gn.large"]), '"im4gn.large"', "error"),
    fixed: { [FIX]: null },
  },
  "does not take a GPU family for Graviton": running(["g4dn.xlarge", "g5.xlarge", "m7i-flex.large"]),
  "accepts a custom image": running(["t4g.small"], 'eks_managed_node_group_defaults = { ami_type = "CUSTOM" }'),
  "changes a `for` whose groups all need it": {
    files: marking(
      marking(
        withPools('{\n    a = "t4g.small"\n    b = "m7g.large"\n  }', "instance_types = [pool]"),
        '"t4g.small"',
        "error",
      ),
      '"m7g.large"',
      "error",
    ),
    fixed: { "match-ami-architecture": { "eks.tf": /ami_type += "AL2023_ARM_64_STANDARD"/ } },
  },
  "leaves a block alone that also makes an x86 group": {
    files: marking(
      `
    resource "aws_eks_node_group" "pool" {
      for_each       = { a = "t4g.small", b = "t3.small" }
      instance_types = [each.value]
    }`,
      '"t4g.small"',
      "error",
    ),
    fixed: { "match-ami-architecture": null },
  },
  "leaves an optional default alone that an x86 group takes too": {
    files: [
      withPools("var.pools", "instance_types = [pool.type]\n    ami_type       = pool.image"),
      marking(
        `
      provider "aws" {}

      variable "pools" {
        type    = map(object({ type = string, image = optional(string, "AL2023_x86_64_STANDARD") }))
        default = { a = { type = "t4g.small" }, b = { type = "t3.small" } }
      }`,
        '"t4g.small"',
        "error",
      ),
    ],
    fixed: { "match-ami-architecture": null },
  },
});
