import { defectsOfBinding, targetBindingsOf } from "../../model/traffic/bindings";
import { defineRule } from "../rule";
import { faultOfDefect, signOf } from "./defects";

const example = (type: string): string => `
    #- main.tf
    terraform {
      required_providers {
        kubectl = { source = "alekc/kubectl" }
      }
    }

    resource "aws_lb_target_group" "web" {
      port        = 8080
      protocol    = "HTTP"
      vpc_id      = var.vpc_id
      target_type = "${type}"
    }

    resource "kubectl_manifest" "binding" {
      yaml_body = yamlencode({
        apiVersion = "elbv2.k8s.aws/v1beta1"
        kind       = "TargetGroupBinding"
        metadata   = { name = "web" }
        spec = {
          serviceRef     = { name = "web", port = 80 }
          targetType     = "ip"
          targetGroupARN = aws_lb_target_group.web.arn
        }
      })
    }`;

export const targetGroupBindingInvalid = defineRule({
  id: "target-group-binding-invalid",
  severity: "error",
  page: () => ({
    summary: "A `TargetGroupBinding` does not fit its target group or its Service.",
    why: `The binding joins a target group that Terraform makes to a Service. Both must agree on the type of target, whose default is
  \`instance\`, and the Service must have the port, and for instance targets a node port. Otherwise the group stays empty. The controller also removes
  whatever else registers targets there.`,
    exceptions: "Silent when the target group or the Service is not in the files.",
    symptoms: [
      {
        example: "ValidationError: Instance ID '10.0.17.84' is not valid",
        pattern: /(?:Instance ID|IP address) '[\w.:-]+' (?<sign>is not valid|is not a valid IPv4)/,
        cause: "sole",
      },
      signOf("service type must be either", "service type must be either 'NodePort' or 'LoadBalancer': shop/web"),
      signOf("is already bound to", "TargetGroup shop-web is already bound to following TargetGroupBindings"),
      signOf(
        "elasticloadbalancing:RegisterTargets",
        "is not authorized to perform: elasticloadbalancing:RegisterTargets",
      ),
      signOf("unable to find port", "unable to find port 8080 on service shop/web"),
    ],
    outsideTheFiles: "`kubectl describe targetgroupbinding` shows the controller's last error.",
    examples: { bad: example("instance"), good: example("ip") },
    references: [
      "https://kubernetes-sigs.github.io/aws-load-balancer-controller/latest/guide/targetgroupbinding/targetgroupbinding/",
    ],
  }),
  fixes: {
    "correct-binding": {
      safety: "unsafe",
      description: "Changes the binding to fit, or else the target group, which Terraform then replaces.",
    },
  },
  check: (stack) =>
    targetBindingsOf(stack).flatMap((binding) =>
      defectsOfBinding(binding).map((defect) => faultOfDefect(binding.object, defect, "correct-binding")),
    ),
});
