import { componentsWithRights, LB_CONTROLLER } from "../../facts/components";
import { outdatedPolicyOf } from "../../model/identity/shortfall";
import { installsOf } from "../../model/installs/installs";
import { defineRule } from "../rule";
import { karpenterExample } from "./examples";
import { outdatedFault } from "./outdated";

export const controllerPolicyOutdated = defineRule({
  id: "controller-policy-outdated",
  severity: "warning",
  page: () => ({
    summary: "A controller's IAM policy is older than the controller.",
    why: `New releases call new actions, and a copied policy or a pinned module does not follow. Karpenter manages instance
      profiles from 0.32, lists them from 1.7, which the eks module's submodule allows from 21.2, and reads the status of
      instances from 1.12. An action that only an optional feature needs is an info.`,
    exceptions: `Silent when a wildcard or another policy covers the actions, when any policy of the role or the controller's
      version is not known, and when the module may be newer than the tables. The load balancer controller has
      \`lb-controller-policy-outdated\`.`,
    symptoms: [
      {
        example: "is not authorized to perform: iam:ListInstanceProfiles",
        pattern:
          /not authorized to perform: (?<action>iam:(?:ListInstanceProfiles|(?:Get|Create|Tag|AddRoleTo)InstanceProfile)|ec2:Describe(?:InstanceStatus|PlacementGroups|CapacityReservations))\b/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "Compare the policy that IAM holds with the one that the controller publishes for the release that runs.",
    examples: { bad: karpenterExample({ module: "21.1.0" }), good: karpenterExample() },
    references: ["https://karpenter.sh/docs/upgrading/upgrade-guide/"],
  }),
  fixes: {
    "update-controller-policy": {
      safety: "unsafe",
      description:
        "Raises the module that makes the policy within its major. Where that does not help, it adds a policy with the missing actions.",
    },
  },

  *check(stack) {
    for (const install of installsOf(stack, ...componentsWithRights(LB_CONTROLLER))) {
      const outdated = outdatedPolicyOf(install);
      if (outdated) yield outdatedFault(install, outdated, "update-controller-policy");
    }
  },
});
