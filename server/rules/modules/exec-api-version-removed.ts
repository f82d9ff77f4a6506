import { EXEC_API_VERSION } from "../../facts/providers";
import { assign, rewrite } from "../../fixes/write";
import { subjectOf } from "../../model/stack";
import { alphaExecVersionsOf } from "../../model/terraform/connections";
import { isProviderUnused } from "../../model/terraform/provider-versions";
import { defineRule } from "../rule";
import { KUBERNETES_PROVIDER, NAMESPACE, withCluster } from "./examples";
import { unknownVersion } from "./unknown-version";

export const execApiVersionRemoved = defineRule({
  id: "exec-api-version-removed",
  scope: "root",
  severity: "error",
  page: () => ({
    summary: "A provider asks its credential plugin for `v1alpha1`, which Kubernetes clients no longer have.",
    why: "Kubernetes 1.24 removed that API from its client library, and the helm and kubernetes providers followed.",
    exceptions: `Silent when a constraint or the lock file holds helm below 2.6, or kubernetes below 2.17. Only an info
      where nothing uses the provider.`,
    symptoms: [
      {
        example: 'exec plugin: invalid apiVersion "client.authentication.k8s.io/v1alpha1"',
        pattern: /invalid apiVersion \\?"client\.authentication\.k8s\.io\/v1alpha1/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "An old kubeconfig says the same. Update the AWS CLI, and run `aws eks update-kubeconfig` again.",
    examples: {
      bad: withCluster(KUBERNETES_PROVIDER.replace("v1beta1", "v1alpha1") + NAMESPACE),
      good: withCluster(KUBERNETES_PROVIDER + NAMESPACE),
    },
    references: [
      "https://github.com/hashicorp/terraform-provider-helm/issues/893",
      "https://github.com/hashicorp/terraform-provider-kubernetes/issues/1969",
    ],
  }),
  fixes: {
    "use-exec-v1beta1": { safety: "safe", description: "Writes `v1beta1`, which the kubectl provider accepts too." },
  },
  *check(stack) {
    for (const { provider, version, since, isRemoved } of alphaExecVersionsOf(stack)) {
      if (isRemoved === undefined) yield* unknownVersion(stack, provider.name, version.place, "its exec api_version");
      if (!isRemoved) continue;
      const isUnused = isProviderUnused(stack.root, provider.name);
      yield {
        severity: isUnused ? "info" : undefined,
        subject: subjectOf(provider),
        at: version.place,
        message: `The ${provider.name} provider will get no credentials${isUnused ? " once something uses it" : ""}, because it rejects v1alpha1 from release ${since} on.`,
        related: [{ at: version.keyPlace, message: "The provider's credential plugin." }],
        fixes: () => [
          {
            id: "use-exec-v1beta1",
            title: "Use v1beta1",
            patch: rewrite(version, EXEC_API_VERSION) ?? assign(version, EXEC_API_VERSION),
          },
        ],
      };
    }
  },
});
