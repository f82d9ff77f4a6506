import { LB_CONTROLLER } from "../../facts/components";
import { DESCRIBE_LISTENER_ATTRIBUTES, READS_HTTP_LISTENERS_SINCE } from "../../facts/policies";
import { atLeast } from "../../facts/version";
import type { Demand } from "../../model/identity/needs";
import { outdatedPolicyOf } from "../../model/identity/shortfall";
import { installsOf } from "../../model/installs/installs";
import { listensOnTcp, loadBalancersOf } from "../../model/kubernetes/load-balancers";
import { clusterExample, controllerExample, roleSetting, VPC_SETTING } from "../examples";
import { defineRule } from "../rule";
import { outdatedFault } from "./outdated";

const withIam = (version: string): string => `${clusterExample()}
  module "role" {
    source  = "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts-eks"
    version = "${version}"

    attach_load_balancer_controller_policy = true

    oidc_providers = {
      books = {
        provider_arn               = module.eks.oidc_provider_arn
        namespace_service_accounts = ["kube-system:aws-load-balancer-controller"]
      }
    }
  }
${controllerExample({ ...VPC_SETTING, ...roleSetting("module.role.iam_role_arn") })}`;

export const lbControllerPolicyOutdated = defineRule({
  id: "lb-controller-policy-outdated",
  severity: "warning",
  page: () => ({
    summary: "The load balancer controller's IAM policy is older than the controller.",
    why: `New releases call new actions, and a copied policy or a pinned module does not follow. From 2.10.1 (chart 1.10.1) the controller
      reads the attributes of every HTTP, HTTPS and TCP listener, so without \`DescribeListenerAttributes\` it finishes no load
      balancer. From 2.9 it reads those of TCP listeners, which counts when a network load balancer is in the files. The
      call \`AddTags\` on what is being created has been needed since 2023, and policies before 2.4.7 and the iam module before
      5.16 do not allow it. The other late actions mostly serve optional features, and their absence is only info. So is a policy that \`data "http"\`
      fetches by the tag of an older release, since its text is not in the files.`,
    exceptions:
      "Silent when a wildcard covers the actions, and when any policy of the role, or the controller's version, is not known.",
    symptoms: [
      {
        example: "is not authorized to perform: elasticloadbalancing:DescribeListenerAttributes",
        pattern:
          /not authorized to perform: (?<action>elasticloadbalancing:(?:(?:Describe|Modify)(?:ListenerAttributes|CapacityReservation)|DescribeTrustStores|ModifyIpPools|SetRulePriorities)|ec2:(?:GetSecurityGroupsForVpc|DescribeIpamPools|DescribeRouteTables))/,
        cause: "sole",
      },
      {
        example: "is not authorized to perform: elasticloadbalancing:AddTags",
        pattern: /not authorized to perform: (?<action>elasticloadbalancing:AddTags)/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "Compare the policy that IAM holds with `docs/install/iam_policy.json` at the tag of the controller that runs.",
    examples: { bad: withIam("5.44.0"), good: withIam("5.60.0") },
    references: [
      "https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/main/docs/install/iam_policy.json",
    ],
  }),
  fixes: {
    "update-lb-controller-policy": {
      safety: "unsafe",
      description: `Adds each missing action to the statement that has it upstream, or raises the module that makes the policy within
        its major, or the tag that it is fetched by. Where none of that can be done, it adds a policy with those actions.`,
    },
  },
  *check(stack) {
    for (const install of installsOf(stack, LB_CONTROLLER)) {
      const outdated = outdatedPolicyOf(install);
      if (!outdated) continue;
      const readsAll = atLeast(outdated.controller, READS_HTTP_LISTENERS_SINCE);
      const effectOf = ({ action, need }: Demand): string | undefined => {
        if (action !== DESCRIBE_LISTENER_ATTRIBUTES || readsAll) return need.isOptional ? undefined : need.effect;
        return loadBalancersOf(stack, install).some(listensOnTcp) ? `${need.effect} that listens on TCP` : undefined;
      };
      yield outdatedFault(install, outdated, "update-lb-controller-policy", effectOf);
    }
  },
});
