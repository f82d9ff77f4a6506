import { offerWithout } from "../../facts/addon-versions";
import { unpinAddon } from "../../fixes/clusters/addons";
import { allAddonsOf } from "../../model/clusters/addons";
import { isSkewedProxy, kubernetesVersionIn } from "../../model/clusters/versions";
import { eksExample } from "../examples";
import { defineRule } from "../rule";

/** Other publishers number their add-ons as they like. */
const AWS_ADDONS = /^(vpc-cni|coredns|kube-proxy|adot|snapshot-controller|aws-.+|amazon-.+|eks-.+)$/;
const BUILD = /^v\d+\.\d+\.\d+-eksbuild\.\d+$/;

const pinning = (version: string): string =>
  eksExample(
    21,
    `
    kubernetes_version = "1.35"

    addons = {
      kube-proxy = { addon_version = "${version}" }
    }`,
  );

export const addonVersionMismatch = defineRule({
  id: "addon-version-mismatch",
  severity: "error",
  page: () => ({
    summary: "An add-on is pinned to a version that EKS will not install on this cluster.",
    why: `kube-proxy may be up to three minor versions behind the cluster, and never ahead. AWS's add-ons are numbered like
      \`v1.2.3-eksbuild.4\`, which an image tag such as \`v1.2.3-minimal-eksbuild.4\` is not. A pin outside the
      range that EKS offers for the cluster's version is a warning.`,
    exceptions: "Silent for a pin within that range or newer than the tables, and for other publishers' add-ons.",
    symptoms: [
      {
        example: "InvalidParameterException: Addon version specified is not supported",
        pattern: /Addon version specified is not supported/i,
        cause: "sole",
      },
    ],
    outsideTheFiles: "List the versions on offer with `aws eks describe-addon-versions --kubernetes-version`.",
    examples: { bad: pinning("v1.30.0-eksbuild.3"), good: pinning("v1.35.0-eksbuild.2") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/managing-kube-proxy.html"],
  }),
  fixes: {
    "unpin-addon-version": {
      safety: "unsafe",
      description: "Removes the pin, so that EKS or the module picks the version.",
    },
  },
  *check(stack) {
    for (const addon of allAddonsOf(stack)) {
      const pin = addon.setting("addon_version");
      const text = pin.string();
      const version = kubernetesVersionIn(addon.cluster?.version);
      if (!text || !AWS_ADDONS.test(addon.name)) continue;
      // A number such as 1.30 that became "1.3" is the cause of another finding.
      const isSkewed = version !== undefined && version.length > 3 && isSkewedProxy(addon, version);
      const isWellFormed = BUILD.test(text);
      const offer = isWellFormed && version !== undefined ? offerWithout(addon.name, text, version) : undefined;
      if (!isSkewed && isWellFormed && !offer) continue;
      const fault = isSkewed
        ? `cannot run on Kubernetes ${version}`
        : offer
          ? `is not offered for Kubernetes ${version ?? ""}, which has ${offer.hasGap ? "others from " : ""}${offer.oldest} to ${offer.newest}`
          : "is not of the form v1.2.3-eksbuild.4";
      yield {
        subject: addon,
        at: pin.place,
        // What is installed already keeps running.
        severity: offer && !isSkewed ? "warning" : "error",
        message: `${addon.name} ${text} ${fault}, so EKS will refuse to install it.`,
        related: [
          isWellFormed && addon.cluster
            ? { at: addon.cluster.version.place, message: "The cluster's version." }
            : undefined,
        ],
        fixes: () => [
          { id: "unpin-addon-version", title: `Unpin ${addon.name}`, patch: unpinAddon(addon), onlyAlone: true },
        ],
      };
    }
  },
});
