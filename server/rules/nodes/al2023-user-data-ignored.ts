import { moveScript, PARTS, SCRIPT } from "../../fixes/clusters/user-data";
import { ignoredUserDataOf } from "../../model/clusters/images";
import { allNodeGroupsOf } from "../../model/clusters/node-groups";
import { releaseNameOf } from "../../model/terraform/published";
import { nodeGroupExample } from "../examples";
import { defineRule } from "../rule";

const onAl2023 = (more: string): string => nodeGroupExample(`ami_type = "AL2023_x86_64_STANDARD"\n\n        ${more}`);

export const al2023UserDataIgnored = defineRule({
  id: "al2023-user-data-ignored",
  severity: "warning",
  page: () => ({
    summary: "A node group on AL2023 sets bootstrap arguments that only Amazon Linux 2 reads.",
    why: `AL2023 joins through \`nodeadm\` and has no bootstrap script. The EKS module leaves \`${SCRIPT}\`,
      \`post_bootstrap_user_data\` and \`bootstrap_extra_args\` out of its user data without a word. Scripts go into
      \`${PARTS}\`, and kubelet flags into a \`NodeConfig\` part there. AL2023 is the default from v21.`,
    exceptions: "Silent on Bottlerocket and Amazon Linux 2, and with a `user_data_template_path` of your own.",
    symptoms: [],
    examples: {
      bad: onAl2023(`${SCRIPT} = "dnf install -y htop"`),
      good: onAl2023(`${PARTS} = [{
          content_type = "text/x-shellscript"
          content      = "dnf install -y htop"
        }]`),
    },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/docs/user_data.md"],
  }),
  fixes: {
    "use-cloudinit-pre-nodeadm": {
      safety: "unsafe",
      description: `Moves \`${SCRIPT}\` into a shell script part. The script starts to run, and the nodes roll.`,
    },
  },
  *check(stack) {
    for (const nodes of allNodeGroupsOf(stack)) {
      for (const setting of ignoredUserDataOf(nodes)) {
        yield {
          subject: nodes,
          at: setting.keyPlace,
          message: `${nodes.label} runs AL2023, on which ${setting.name ?? ""} has no effect: release ${releaseNameOf(nodes)} of the EKS module builds its user data from ${PARTS}.`,
          related: [{ at: nodes.setting("ami_type").place, message: "This group runs AL2023." }],
          fixes: () => [
            {
              id: "use-cloudinit-pre-nodeadm",
              title: `Move the script to ${PARTS}`,
              patch: moveScript(nodes, setting, ignoredUserDataOf),
            },
          ],
        };
      }
    }
  },
});
