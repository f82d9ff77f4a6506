import { LB_CONTROLLER } from "../../facts/components";
import { waitFor } from "../../fixes/installs/order";
import { installsOf } from "../../model/installs/installs";
import { isAppliedByTerraform, refusesServices, serviceMakersOf } from "../../model/installs/service-webhook";
import { areOrdered } from "../../model/terraform/order";
import { controllerExample, roleSetting } from "../examples";
import { defineRule } from "../rule";

const example = (order: string): string => `${controllerExample(roleSetting())}
  resource "helm_release" "cert_manager" {
    name       = "cert-manager"
    repository = "https://charts.jetstack.io"
    chart      = "cert-manager"
    set        = [{ name = "crds.enabled", value = true }]${order}
  }`;

export const lbWebhookRace = defineRule({
  id: "lb-webhook-race",
  scope: "root",
  severity: "info",
  page: () => ({
    summary: "A Service may be created while the load balancer controller's webhook has no pods yet.",
    why: `From chart 1.5.0 the controller's webhook intercepts every new Service in the cluster, and refuses it when no pod
  answers. Terraform installs unrelated releases at the same time, so a first apply fails whenever another one creates a
  Service in the seconds before the controller is ready.`,
    exceptions: `The rule is silent when either of the two depends on the other, with \`enableServiceMutatorWebhook: false\`, and
  when \`serviceMutatorWebhookConfig\` ignores failures or selects only some Services. It knows which of the common charts
  create a Service, and says nothing of others.`,
    symptoms: [
      {
        example:
          'failed calling webhook "mservice.elbv2.k8s.aws": failed to call webhook: Post "https://aws-load-balancer-webhook-service.kube-system.svc:443/mutate-v1-service?timeout=10s": no endpoints available for service "aws-load-balancer-webhook-service"',
        pattern: /mservice\.elbv2\.k8s\.aws.{0,300}no endpoints available for service/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "If a second apply fails too, the controller's pods are not running: read their events and their log.",
    examples: { bad: example(""), good: example("\n\n    depends_on = [helm_release.controller]") },
    references: ["https://github.com/kubernetes-sigs/aws-load-balancer-controller/issues/4140"],
  }),
  fixes: {
    "depend-on-lb-controller": {
      safety: "safe",
      description: "Adds the controller to `depends_on`, and has its release wait for its pods if it does not.",
    },
  },
  *check(stack) {
    for (const controller of installsOf(stack, LB_CONTROLLER)) {
      const { declaration, cluster, chart } = controller;
      if (!declaration || !isAppliedByTerraform(controller) || !refusesServices(controller)) continue;
      for (const other of serviceMakersOf(stack)) {
        if (!other.declaration || other.cluster !== cluster || areOrdered(other.declaration, declaration) !== false)
          continue;
        yield {
          subject: other,
          at: other.place,
          firstApplyOnly: true,
          message: `A first apply can fail with "no endpoints available", as ${other.label} creates a Service without waiting for ${controller.label}, whose webhook${chart?.version ? ` (chart ${chart.version})` : ""} refuses Services until its pods are ready.`,
          related: [{ at: controller.place, message: "The controller is installed here." }],
          fixes: () => [
            { id: "depend-on-lb-controller", title: `Wait for ${controller.label}`, patch: waitFor(controller, other) },
          ],
        };
      }
    }
  },
});
