import { COMPONENTS } from "../../facts/components/all";
import { MANAGED_GROUP_NEEDS, SELF_MANAGED_GROUP_NEEDS } from "../../facts/pitfalls/node-groups";
import { unmetNeedsOf } from "../../model/pitfalls/needs";
import { nodeGroupExample } from "../examples";
import { faultOf, symptomsOf } from "../pitfalls";
import { defineRule } from "../rule";

export const featureSwitchedOff = defineRule({
  id: "feature-switched-off",
  severity: "warning",
  page: () => ({
    summary: "Something is configured, while the switch that it depends on is off.",
    why: `Modules and charts drop a setting without a word when another one defeats it: user data beside
      \`use_custom_launch_template = false\`, \`iam_role_arn\` while the module makes its own role, \`secretObjects\` while
      the Secrets Store driver syncs no secrets. The apply passes, and the feature is missing. The pairs come from the
      EKS and add-ons modules, and from each component's chart.`,
    exceptions: `Silent when the switch is unknown, when the setting is empty or comes from defaults that other node groups
      share, and when a second release of the component may serve the object. Suppress it where you keep settings for a
      feature that you have turned off.`,
    symptoms: symptomsOf([
      ...MANAGED_GROUP_NEEDS,
      ...SELF_MANAGED_GROUP_NEEDS,
      ...COMPONENTS.flatMap(({ needs }) => needs?.() ?? []),
    ]),
    outsideTheFiles: "Compare the values that the release runs with, from `helm get values`, with those in the files.",
    examples: {
      bad: nodeGroupExample('use_custom_launch_template = false\n        key_name                   = "operator"'),
      good: nodeGroupExample('key_name = "operator"'),
    },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/docs/faq.md"],
  }),
  fixes: {
    "turn-switch-on": {
      safety: "unsafe",
      description: `Moves the switch, whereupon the setting takes effect, which may replace nodes. With the launch template
        it also moves \`disk_size\` into \`block_device_mappings\`.`,
    },
  },

  check: (stack) => unmetNeedsOf(stack).map((match) => faultOf(match, "turn-switch-on")),
});
