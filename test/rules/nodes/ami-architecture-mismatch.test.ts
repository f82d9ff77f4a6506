import { amiArchitectureMismatch } from "../../../server/rules/nodes/ami-architecture-mismatch";
import { testRule } from "../../support/rules";
import { marking, withNodeGroup } from "../../support/terraform-texts";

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
});
