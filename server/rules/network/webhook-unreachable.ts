import { setChartValue } from "../../fixes/installs/values";
import { correct } from "../../fixes/write";
import { clustersOf } from "../../model/clusters/clusters";
import { KUBELET_PORT, type UnreachableWebhook, unreachableWebhooksOn } from "../../model/network/unreachable-webhooks";
import { defineRule, type FixOffer } from "../rule";

/** The port that cert-manager's guide suggests in place of the kubelet's. */
const FREE_PORT = 10260;

const example = (more: string): string => `
  module "eks" {
    source  = "terraform-aws-modules/eks/aws"
    version = "~> 20.37"

    cluster_name                             = "books"
    cluster_endpoint_public_access           = true
    enable_cluster_creator_admin_permissions = true

    eks_managed_node_groups = {
      main = { attach_cluster_primary_security_group = true }
    }
    create_node_security_group = false

    fargate_profiles = {
      certificates = { selectors = [{ namespace = "cert-manager" }] }
    }
  }

  resource "helm_release" "cert_manager" {
    name             = "cert-manager"
    repository       = "https://charts.jetstack.io"
    chart            = "cert-manager"
    namespace        = "cert-manager"
    create_namespace = true
    values           = [yamlencode({ crds = { enabled = true }${more} })]
  }
`;

export const webhookUnreachable = defineRule({
  id: "webhook-unreachable",
  severity: "error",
  page: () => ({
    summary: "A webhook listens on the kubelet's port, or on an address that the control plane cannot reach.",
    why: `On Fargate, and in a node's network, a pod shares its address with a kubelet, which has port ${KUBELET_PORT}. That is the default
      port of cert-manager, external-secrets, metrics-server and the Prometheus operator. And EKS calls only addresses in the VPC, so
      where Cilium or Calico gives pods addresses of its own, a webhook must run in the node's network. The finding is a warning
      for a webhook that fails open.`,
    exceptions: `Silent when a Fargate profile selects by label, when Cilium manages network interfaces or is chained to the VPC CNI,
      with hybrid nodes, and when some values of the release are not known.`,
    symptoms: [
      {
        example:
          "x509: certificate is valid for ip-10-0-7-41.eu-west-1.compute.internal, not cert-manager-webhook.cert-manager.svc",
        pattern:
          /x509: certificate is valid for (?:fargate-)?ip-[\d-]{7,15}\.\S{1,80}.{0,200} not \S{1,120}\.(?<obstacle>svc)/,
        cause: "sole",
      },
      {
        example: "listen tcp :10250: bind: address already in use",
        pattern: /:10250: (?<obstacle>bind): address already in use/,
        cause: "sole",
      },
      {
        example:
          'Post "https://cert-manager-webhook.cert-manager.svc:443/validate?timeout=30s": Address is not allowed',
        pattern: /(?<obstacle>Address) is not allowed/,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "`kubectl get pods -o wide` shows whether the webhook's pod is on Fargate, and whether its address is in the VPC.",
    examples: { bad: example(""), good: example(`, webhook = { securePort = ${FREE_PORT} }`) },
    references: ["https://cert-manager.io/docs/installation/compatibility/"],
  }),
  fixes: {
    "move-webhook": {
      safety: "unsafe",
      description: `Moves the webhook to port ${FREE_PORT}, or into the node's network, where its ports must be free and admitted.`,
    },
  },
  check: (stack) =>
    clustersOf(stack)
      .flatMap(unreachableWebhooksOn)
      .map((found) => {
        const { install, webhook, setting, overlay } = found;
        return {
          subject: install,
          at: !overlay && setting?.isSet ? setting.keyPlace : install.place,
          severity: webhook.failsOpen ? "warning" : "error",
          message: messageOf(found),
          related: [overlay && { at: overlay.place, message: "The CNI that gives out the addresses." }],
          about: { obstacle: overlay ? ["Address"] : ["svc", "bind"] },
          fixes: () => offersFor(found),
        };
      }),
});

function messageOf({ install, webhook, obstacle, overlay }: UnreachableWebhook): string {
  const port = webhook.portValue?.join(".") ?? "its port";
  switch (obstacle) {
    case "Fargate's kubelet":
      return `${install.component} runs on Fargate with ${port} ${KUBELET_PORT}, where the kubelet has that port, so the control plane's calls to it fail.`;
    case "the node's kubelet":
      return `${install.component} runs in the node's network with ${port} ${KUBELET_PORT}, where the kubelet has that port, so it cannot start.`;
    case "overlay":
      return `${overlay?.label ?? ""} gives pods addresses outside the VPC, so the control plane cannot call ${install.component} unless ${install.workload ? "hostNetwork" : (webhook.hostNetwork?.join(".") ?? "")} is true.`;
  }
}

function offersFor({ install, webhook, port, hostNetwork }: UnreachableWebhook): FixOffer<"move-webhook">[] {
  const id = "move-webhook";
  if (!hostNetwork) {
    const patch =
      webhook.portValue && !install.workload ? setChartValue(install, webhook.portValue, FREE_PORT) : undefined;
    return [{ id, title: `Listen on port ${FREE_PORT}`, patch }];
  }
  // The kubelet's port would have to move too, and the nodes to admit the new one.
  if (port === KUBELET_PORT) return [];
  const patch = install.workload
    ? correct(hostNetwork, true)
    : webhook.hostNetwork && setChartValue(install, webhook.hostNetwork, true);
  return [{ id, title: "Run it in the node's network", patch }];
}
