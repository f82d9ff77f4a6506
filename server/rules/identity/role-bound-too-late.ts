import { addDependency } from "../../fixes/terraform/order";
import { type LateBinding, lateBindingsOf } from "../../model/identity/late-bindings";
import { clusterExample } from "../examples";
import { defineRule, type Fault } from "../rule";

const example = (first: string, second: string): string => `${clusterExample()}
  resource "aws_eks_addon" "agent" {
    cluster_name = module.eks.cluster_name
    addon_name   = "eks-pod-identity-agent"
  }

  resource "aws_eks_addon" "ebs" {
    cluster_name = module.eks.cluster_name
    addon_name   = "aws-ebs-csi-driver"${first}
  }

  resource "aws_eks_pod_identity_association" "ebs" {
    cluster_name    = module.eks.cluster_name
    namespace       = "kube-system"
    service_account = "ebs-csi-controller-sa"
    role_arn        = var.role_arn${second}
  }
`;

export const roleBoundTooLate = defineRule({
  id: "role-bound-too-late",
  severity: "warning",
  page: () => ({
    summary: "An association or a service account may be made only after the pods that need it.",
    why: `EKS gives a pod its credentials as the pod is created, and never later. Terraform waits for a release or an add-on to be
      ready, so one that needs its role to start, or whose service account is missing, times out before the binding is made. Any other runs
      without the role until its pods are restarted. An association may be made before its namespace and account exist.`,
    exceptions: `Silent for what a module, Argo CD or Flux installs, when the account has another binding too, and when a command restarts pods.
      A workload in no order with its association is an info, as either may come first.`,
    symptoms: [
      {
        example:
          "assumed-role/main-eks-node-group/i-0a1b2c3d is not authorized to perform: ec2:DescribeAvailabilityZones",
        pattern: /\/i-\w{1,20} is not authorized to perform|no EC2 IMDS role found|waiting for EKS Add-On/,
        cause: "possible",
      },
    ],
    outsideTheFiles: "Restart the pods, and look for `AWS_CONTAINER_CREDENTIALS_FULL_URI` or `AWS_ROLE_ARN` in them.",
    examples: {
      bad: example("", "\n\n    depends_on = [aws_eks_addon.ebs]"),
      good: example("\n\n    depends_on = [aws_eks_pod_identity_association.ebs]", ""),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/pod-id-how-it-works.html"],
  }),
  fixes: {
    "depend-on-association": { safety: "safe", description: "Adds the association to the workload's `depends_on`." },
  },
  check: (stack) => lateBindingsOf(stack).map(faultOf),
});

function faultOf({ user, binding, isReversed }: LateBinding): Fault<"depend-on-association"> {
  const [later, earlier] = [user.declaration, binding.declaration];
  if (isReversed) {
    return {
      subject: binding,
      at: earlier?.body.get("depends_on").entry?.written ?? binding.place,
      firstApplyOnly: true,
      message: `${binding.label} waits for ${user.label}, whose pods therefore start without their role. Reverse the order.`,
      related: [{ at: user.place, message: "This needs the role." }],
    };
  }
  return {
    subject: user,
    at: later?.place ?? user.place,
    severity: "info",
    firstApplyOnly: true,
    message: `${user.label} does not wait for ${binding.label}, so its first pods may start without their role.`,
    related: [{ at: binding.place, message: "The association." }],
    fixes: () => [
      {
        id: "depend-on-association",
        title: `Wait for ${binding.label}`,
        patch: later && earlier && addDependency(later, earlier),
      },
    ],
  };
}
