import { identityOf } from "../../model/identity/identity";
import { LB_CONTROLLER } from "../../facts/components";
import { CREATE_LOAD_BALANCER } from "../../facts/policies";
import { grantsFor } from "../../fixes/identity/allow";
import { bindExistingRole } from "../../fixes/identity/grant";
import { installsOf } from "../../model/installs/installs";
import { clusterExample, controllerExample, roleExample, roleSetting, VPC_SETTING } from "../examples";
import { defineRule } from "../rule";
import { missingRights } from "./no-role";

const CLUSTER_AND_ROLE =
  clusterExample() + roleExample("attach_load_balancer_controller_policy", `kube-system:${LB_CONTROLLER}`);

export const lbControllerNoPermissions = defineRule({
  id: "lb-controller-no-permissions",
  severity: "warning",
  page: () => ({
    summary: "The load balancer controller runs with no IAM role, or with one that lacks its policy.",
    why: `The chart binds no role by itself, and a role that is made but never named does nothing. The controller then calls AWS as
      the node, or with no credentials at all, and an Ingress never gets an address. For a values file with no cluster in the files
      the finding is only info, because Pod Identity leaves no trace there.`,
    exceptions: `Silent with the role annotation, a Pod Identity association (also in another root) or access keys, when the pods can
      borrow a node role that has the rights, and when the service account, the values or the nodes are not in the files.
      An unused role that trusts this very account is reported even with no nodes in the files.`,
    symptoms: [
      {
        example:
          "AccessDenied: User: arn:aws:sts::…:assumed-role/main-eks-node-group/i-0a1b2c3d is not authorized to perform: elasticloadbalancing:DescribeLoadBalancers",
        pattern:
          /\/i-\w{1,20} is not authorized to perform: (?:elasticloadbalancing:|ec2:Describe(?:AvailabilityZones|Subnets|SecurityGroups|RouteTables))/,
        cause: "sole",
      },
      {
        example: "is not authorized to perform: elasticloadbalancing:DescribeLoadBalancers",
        pattern:
          /not authorized to perform: elasticloadbalancing:(?:DescribeLoadBalancers|DescribeTargetGroups|CreateLoadBalancer)\b/,
        cause: "usual",
      },
      {
        example: "Failed build model due to NoCredentialProviders: no valid providers in chain",
        pattern:
          /(?:Failed (?:build|deploy) model|Elastic Load Balancing|Reconciler error).{0,400}(?:NoCredentialProviders|no EC2 IMDS role found|UnauthorizedOperation)/,
        cause: "usual",
      },
      { example: "no EC2 IMDS role found", pattern: /NoCredentialProviders|no EC2 IMDS role found/, cause: "possible" },
    ],
    outsideTheFiles: `Look for \`AWS_ROLE_ARN\` or \`AWS_CONTAINER_CREDENTIALS_FULL_URI\` in the pod. A pod that is older than its
      annotation or association has neither until it is restarted.`,
    examples: {
      bad: CLUSTER_AND_ROLE + controllerExample(VPC_SETTING),
      good: CLUSTER_AND_ROLE + controllerExample({ ...VPC_SETTING, ...roleSetting("module.role.arn") }),
    },
    references: ["https://kubernetes-sigs.github.io/aws-load-balancer-controller/latest/deploy/installation/"],
  }),
  fixes: {
    "annotate-service-account": {
      safety: "unsafe",
      description: `Binds the role in the files that was made for the controller: by the annotation, in the chart's values or on your own
        service account, or by an association if the role is for Pod Identity.`,
    },
    "grant-rights": {
      safety: "unsafe",
      description: "Turns on the controller's policy in the module that makes its role.",
    },
  },
  *check(stack) {
    for (const install of installsOf(stack, LB_CONTROLLER)) {
      const fault = missingRights<"annotate-service-account" | "grant-rights">(install, (lacking) => {
        if (identityOf(install).bindings.length > 0) {
          const title = "Give the role the controller's policy";
          return grantsFor(install, lacking).map((patch) => ({ id: "grant-rights", title, patch }));
        }
        const bound = bindExistingRole(install, CREATE_LOAD_BALANCER);
        return (
          bound && [
            {
              id: "annotate-service-account" as const,
              title: `Give the controller ${bound.role.label}`,
              patch: bound.patch,
            },
          ]
        );
      });
      if (fault) yield fault;
    }
  },
});
