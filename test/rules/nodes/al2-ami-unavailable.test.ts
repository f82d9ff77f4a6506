import { al2AmiUnavailable } from "../../../server/rules/nodes/al2-ami-unavailable";
import { testRule } from "../../support/rules";
import { eksModule, marking, withNodeGroup } from "../../support/terraform-texts";

const FIX = "use-al2023";
const selfManaged = (version, settings) =>
  eksModule(version, `cluster_version = "1.33"\n\nself_managed_node_groups = {\n  own = { ${settings} }\n}`);

testRule(al2AmiUnavailable, {
  "picks the Neuron image for Inferentia": {
    files: marking(
      withNodeGroup("20.37.2", 'ami_type       = "AL2_x86_64_GPU"\ninstance_types = ["inf2.xlarge"]'),
      '"AL2_x86_64_GPU"',
      "error",
    ),
    fixed: { [FIX]: { "eks.tf": 'ami_type       = "AL2023_x86_64_NEURON"' } },
  },
  "reports the default of a self-managed group": {
    files: marking(
      eksModule("20.37.2", 'cluster_version = "1.33"\n\nself_managed_node_groups = {\n  own = {}\n}'),
      "own",
      "error: the default",
    ),
    fixed: { [FIX]: { "eks.tf": /ami_type = "AL2023_x86_64_STANDARD"/ } },
  },
  "has no fix that would drop a script": {
    files: marking(
      withNodeGroup("20.37.2", 'ami_type = "AL2_ARM_64"\n\npre_bootstrap_user_data = "true"'),
      '"AL2_ARM_64"',
      "error",
    ),
    fixed: { [FIX]: null },
  },
  "accepts a group that is held at 1.32": withNodeGroup(
    "20.37.2",
    'ami_type        = "AL2_x86_64"\ncluster_version = "1.32"',
  ),
  "accepts an image of the user's own": withNodeGroup("20.37.2", 'ami_type = "AL2_x86_64"\nami_id   = "ami-1"'),
  "only notes it on a cluster with no version": marking(
    eksModule("20.37.2", 'eks_managed_node_groups = { main = { ami_type = "AL2_x86_64" } }'),
    '"AL2_x86_64"',
    "info: a new cluster",
  ),
  "reports the look-up of a release before 20.9, whatever the group sets": {
    files: marking(selfManaged("19.21.0", 'platform = "bottlerocket"'), "own", "error: 20.9 and later"),
    fixed: { [FIX]: null },
  },
  "reports the look-up beside an image of the group's own": {
    files: marking(selfManaged("20.37.2", 'ami_id = "ami-1"'), "own", "error: set ami_type"),
    fixed: { [FIX]: null },
  },
  "accepts a group for which nothing is looked up": selfManaged("19.21.0", "create_launch_template = false"),
  "accepts an image of its own with its type": selfManaged(
    "20.37.2",
    'ami_id = "ami-1", ami_type = "BOTTLEROCKET_x86_64"',
  ),
  "lets a null in the group win over the defaults": withNodeGroup(
    "20.37.2",
    "ami_type = null",
    'eks_managed_node_group_defaults = { ami_type = "AL2_x86_64" }',
  ),
});
