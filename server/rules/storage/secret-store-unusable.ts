import { remove } from "../../fixes/write";
import { forbiddenNamespacesOf, unmanagedStoresOf } from "../../model/secrets/stores";
import { defineRule } from "../rule";

const example = (controller: string): string => `
  #- secrets.yaml
  apiVersion: source.toolkit.fluxcd.io/v1
  kind: HelmRepository
  metadata: { name: external-secrets, namespace: books }
  spec: { url: https://charts.external-secrets.io }
  ---
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: { name: external-secrets, namespace: books }
  spec:
    chart:
      spec:
        chart: external-secrets
        sourceRef: { kind: HelmRepository, name: external-secrets }
    interval: 10m
  ---
  apiVersion: external-secrets.io/v1
  kind: SecretStore
  metadata: { name: aws, namespace: books }
  spec:${controller}
    provider:
      aws: { service: SecretsManager, region: eu-west-1 }`;

export const secretStoreUnusable = defineRule({
  id: "secret-store-unusable",
  severity: "warning",
  page: () => ({
    summary: "external-secrets will not use a store.",
    why: `An operator skips a store whose \`spec.controller\` is not its own \`controllerClass\`, which is \`default\` unless it is set. A
      ClusterSecretStore with \`conditions\` serves only those namespaces, and a SecretStore takes credentials only from its own.`,
    exceptions:
      "A class is not judged when no operator is in the files, or when another folder may install a second one.",
    symptoms: [
      {
        example: "skipping unmanaged store",
        pattern:
          /(?:skipping|can not reference) unmanaged store|denied by spec\.condition|namespace should either be empty or match/,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "`kubectl describe` on the store gives its state. Compare its `spec.controller` with the operator's `--controller-class`.",
    examples: { bad: example("\n    controller: books"), good: example("") },
    references: ["https://external-secrets.io/latest/guides/controller-class/"],
  }),
  fixes: {
    "correct-store": { safety: "unsafe", description: "Removes the class, so that every operator serves the store." },
  },

  *check(stack) {
    for (const { kind, store, subject, field } of forbiddenNamespacesOf(stack)) {
      const namespace = field.string() ?? "";
      yield {
        subject,
        at: field.place,
        message:
          kind === "user"
            ? `The conditions of ${store.label} do not list the namespace ${namespace}, so ${subject.label} may not use it.`
            : `${store.label} takes its credentials from the namespace ${namespace}, which only a ClusterSecretStore may do.`,
        related: [{ at: store.place, message: "The store." }],
      };
    }
    for (const { store, controller, operator, operatorClass } of unmanagedStoresOf(stack)) {
      yield {
        subject: store,
        at: controller.place,
        message: `${store.label} is for the controller class "${controller.string() ?? ""}", and ${operator.label} has the class "${operatorClass}", so it skips the store.`,
        related: [{ at: operator.place, message: "The operator." }],
        fixes: () => [{ id: "correct-store", title: "Remove the controller class", patch: remove(controller) }],
      };
    }
  },
});
