import { al2023UserDataIgnored } from "../../../server/rules/nodes/al2023-user-data-ignored";
import { testRule } from "../../support/rules";
import { marking, withNodeGroup } from "../../support/terraform-texts";

const FIX = "use-cloudinit-pre-nodeadm";
const SCRIPT = "pre_bootstrap_user_data = <<-EOT\n  echo ready\nEOT";

testRule(al2023UserDataIgnored, {
  "moves a heredoc whole": {
    files: marking(withNodeGroup("21.3.0", SCRIPT), "pre_bootstrap_user_data", "warning"),
    fixed: {
      [FIX]: {
        "eks.tf": /cloudinit_pre_nodeadm = \[[^]*"text\/x-shellscript"\n +content += <<-EOT\n +echo ready\n +EOT\n/,
      },
    },
  },
  "has no fix for kubelet flags": {
    files: marking(
      withNodeGroup("21.3.0", 'bootstrap_extra_args = "--max-pods=20"'),
      "bootstrap_extra_args",
      "warning",
    ),
    fixed: { [FIX]: null },
  },
  "accepts v20 with no image type, which still renders the script": withNodeGroup("20.37.2", SCRIPT),
  "accepts a template of the user's own": withNodeGroup("21.3.0", `user_data_template_path = "boot.tpl"\n${SCRIPT}`),
});
