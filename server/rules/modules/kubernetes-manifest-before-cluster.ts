import { subjectOf } from "../../model/stack";
import { clusterBehind } from "../../model/terraform/connections";
import { resourcesOf } from "../../model/terraform/declarations";
import { isCreatedHere } from "../../model/terraform/early-reads";
import { providerFor } from "../../model/terraform/providers";
import { defineRule } from "../rule";
import { KUBERNETES_PROVIDER, NAMESPACE, withCluster } from "./examples";

const MANIFEST = `
  resource "kubernetes_manifest" "books" {
    manifest = {
      apiVersion = "v1"
      kind       = "Namespace"
      metadata   = { name = "books" }
    }
  }
`;

export const kubernetesManifestBeforeCluster = defineRule({
  id: "kubernetes-manifest-before-cluster",
  scope: "root",
  severity: "warning",
  page: () => ({
    summary: "A `kubernetes_manifest` is planned against a cluster that the same root has yet to make.",
    why: `The resource asks the API for its schema while Terraform plans, so \`depends_on\` does not help. Move it to a root
      that is applied later, or use a typed resource, \`kubectl_manifest\` or a chart.`,
    exceptions: `Silent for a cluster that is imported or belongs to another root, and with \`count = 0\`. Suppress it when
      the cluster is always applied first, with \`-target\`.`,
    symptoms: [
      {
        example: "Failed to construct REST client: cannot create REST client: no client config",
        pattern: /Failed to construct REST client|cannot create REST client: no client config/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "The provider's configuration must be known at plan. Check that the root which makes the cluster has been applied.",
    examples: { bad: withCluster(KUBERNETES_PROVIDER + MANIFEST), good: withCluster(KUBERNETES_PROVIDER + NAMESPACE) },
    references: ["https://github.com/hashicorp/terraform-provider-kubernetes/issues/1775"],
  }),
  fixes: {},
  *check(stack) {
    for (const manifest of resourcesOf(stack, "kubernetes_manifest")) {
      const { block } = providerFor(manifest, "kubernetes");
      const cluster = block && clusterBehind(stack, block);
      if (!cluster || !isCreatedHere(cluster)) continue;
      yield {
        subject: subjectOf(manifest),
        at: manifest.place,
        firstApplyOnly: true,
        message: `The first plan will fail, because kubernetes_manifest.${manifest.name} needs the API of ${cluster.label} before that cluster exists.`,
        related: [
          { at: block.place, message: "The provider that takes its host from the cluster." },
          { at: cluster.place, message: "The cluster that this root makes." },
        ],
      };
    }
  },
});
