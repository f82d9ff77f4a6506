import { configureProvider } from "../../fixes/terraform/connections";
import { assign } from "../../fixes/write";
import { clustersOf } from "../../model/clusters/clusters";
import { subjectOf } from "../../model/stack";
import { unconfiguredProvidersOf, kubeconfigLoadersOf } from "../../model/terraform/connections";
import { defineRule } from "../rule";
import { KUBERNETES_PROVIDER, NAMESPACE, withCluster } from "./examples";

export const kubernetesProviderUnconfigured = defineRule({
  id: "kubernetes-provider-unconfigured",
  scope: "root",
  severity: "warning",
  page: () => ({
    summary: "The root talks to Kubernetes through a provider that points at no cluster.",
    why: `With no \`host\` or \`config_path\`, the kubernetes and helm providers dial localhost: they read no kubeconfig
      unasked. Each is configured on its own, and a block with an \`alias\` serves only what selects it. The kubectl provider
      takes whatever context the machine has, which is reported where the other two are given the cluster.`,
    exceptions: `Silent in a directory that may be a child module, and where Terragrunt may generate a provider that is not read. Suppress it when
      \`KUBE_CONFIG_PATH\` is set, or Terraform runs inside the cluster.`,
    symptoms: [
      {
        example: 'Post "http://localhost/api/v1/namespaces": dial tcp 127.0.0.1:80: connect: connection refused',
        pattern: /"http:\/\/localhost(?::80)?\/(?:apis?|version)\b|dial tcp (?:127\.0\.0\.1|\[::1\]):80: connect/,
        cause: "usual",
      },
      {
        example: "Kubernetes cluster unreachable: invalid configuration: no configuration has been provided",
        pattern: /invalid configuration: no configuration has been provided/,
        cause: "usual",
      },
    ],
    outsideTheFiles: `A provider also falls back on localhost while its \`host\` is unknown, as when the plan replaces the
      cluster or defers a data source. Apply the cluster first, with \`-target\`.`,
    examples: {
      bad: withCluster(`\n  provider "kubernetes" {}\n${NAMESPACE}`),
      good: withCluster(KUBERNETES_PROVIDER + NAMESPACE),
    },
    references: ["https://registry.terraform.io/providers/hashicorp/kubernetes/latest/docs#authentication"],
  }),
  fixes: {
    "configure-provider": {
      safety: "safe",
      description: `Points the provider at the root's only cluster, with a token from \`aws eks get-token\`. If an aliased
        provider already points there, selects that one. Keeps the kubectl provider from loading a kubeconfig.`,
    },
  },
  *check(stack) {
    for (const { provider, setting } of kubeconfigLoadersOf(stack)) {
      yield {
        subject: subjectOf(provider),
        at: provider.place,
        message:
          "Without load_config_file = false, the kubectl provider reads ~/.kube/config first, and dials localhost on a machine that has none.",
        fixes: () => [
          { id: "configure-provider", title: "Set load_config_file to false", patch: assign(setting, false) },
        ],
      };
    }
    const [cluster] = clustersOf(stack).filter(({ declaration }) => declaration?.isCertain);
    if (!cluster) return;
    for (const provider of unconfiguredProvidersOf(stack)) {
      const { address, block, clients } = provider;
      const [first] = clients;
      const reason = block
        ? `provider ${address} has no host or config_path`
        : `it gets no configured ${address} provider`;
      yield {
        subject: first,
        at: (block ?? first).place,
        message: `${first.label} ${provider.name === "kubectl" ? "goes to whichever cluster the machine's kubeconfig names" : "will not reach the cluster"}, because ${reason}.`,
        related: clients.map(({ place }) => ({ at: place, message: "Uses this provider." })),
        fixes: () => [
          {
            id: "configure-provider",
            title: `Connect the ${address} provider to ${cluster.label}`,
            patch: configureProvider(stack, provider),
          },
        ],
      };
    }
  },
});
