import { EXTERNAL_DNS } from "../../facts/components";
import { bumpsOf } from "../../fixes/external-dns/bump";
import { switchesToAddon } from "../../fixes/external-dns/to-addon";
import { BITNAMI_IMAGE, withdrawnImageOf } from "../../model/identity/lablabs/bitnami";
import { installsOf } from "../../model/installs/installs";
import { releaseNameOf } from "../../model/terraform/published";
import { lablabsExample } from "../examples";
import { defineRule } from "../rule";

const dropping = (keys: readonly string[]): string => (keys.length > 0 ? `, dropping ${keys.join(", ")}` : "");

export const externalDnsBitnamiImage = defineRule({
  id: "external-dns-bitnami-image",
  severity: "error",
  page: () => ({
    summary: "The lablabs external-dns module up to 1.2.0 pulls an image that Bitnami has withdrawn.",
    why: `These releases install Bitnami's chart. Bitnami took its versioned images off Docker Hub in 2025 and closed its
      mirror on ECR in 2026, so the apply passes and the pod stays in \`ImagePullBackOff\`. Raising the version alone is not
      enough: 1.2.1 fails to plan without \`irsa_assume_role_arns\`, and attaches no Route 53 policy unless it is told to.`,
    exceptions: `Silent when the version range reaches 1.2.1, when the module is switched off, and when the chart or the image
      comes from somewhere else, such as a mirror of your own.`,
    symptoms: [
      {
        example: 'Failed to pull image "docker.io/bitnami/external-dns:0.12.0-debian-11-r3": not found',
        pattern: /(?:Failed to pull|Back-off pulling) image \\?"[\w./-]{0,80}?(?<image>bitnami\/external-dns)\b/,
        cause: "sole",
      },
      {
        example: "docker.io/bitnami/external-dns:0.12.0-debian-11-r3: not found",
        pattern: /(?<image>bitnami\/external-dns):[\w.-]{1,128}:? not found/,
        cause: "sole",
      },
      {
        example: "external-dns-6c8d7f95b4-qx2lm 0/1 ImagePullBackOff 0 3m",
        pattern: /external-dns[\w-]{0,60} \d+\/\d+ (?:ImagePullBackOff|ErrImagePull)/,
        cause: "usual",
      },
    ],
    outsideTheFiles: `Run \`kubectl describe pod\` to see which image is pulled. A release that was installed by hand or by another
      root may still use Bitnami's chart.`,
    examples: { bad: lablabsExample("1.2.0"), good: lablabsExample("3.0.0") },
    references: [
      "https://github.com/lablabs/terraform-aws-eks-external-dns/releases",
      "https://github.com/bitnami/charts/issues/36537",
    ],
  }),
  fixes: {
    "bump-external-dns-module": {
      safety: "unsafe",
      description: `Moves to 1.2.1 with the two arguments that it needs, or to 3.0.0 beside version 6 of the aws provider. Where
        \`depends_on\` or a new zone would leave the module's own policy unknown at plan time, it passes the same policy as
        \`irsa_policy\`. Renamed arguments and outputs are carried over, and filters that only Bitnami's chart reads become
        flags in \`extraArgs\`. The title names the values that are dropped. It is not offered if one that decides records or
        credentials would be lost, if environments that share the call need different flags, or with version 3 of the helm
        provider, which no release works with.`,
    },
    "use-external-dns-addon": {
      safety: "unsafe",
      description: `Replaces the call by the EKS add-on, with a role for the same zones and the same owner id, filters and policy.
        It goes into the eks module's map, or into an \`aws_eks_addon\` where the map cannot take it. What waited for the call
        waits for the add-on, and what read its role reads the new one. The pod moves to the namespace \`external-dns\`, and the
        title names the values that are dropped. It is not offered for a role or a policy of your own, a role to assume, a
        call with \`count\` or a computed \`enabled\`, or the policy \`create-only\`, which the add-on refuses.`,
    },
  },
  *check(stack) {
    for (const install of installsOf(stack, EXTERNAL_DNS)) {
      const { call } = install;
      const image = withdrawnImageOf(install);
      if (!call?.release || !image) continue;
      yield {
        subject: install,
        at: call.pin.place,
        message: `${call.label} at ${releaseNameOf(call)} pulls ${image.name}, which Bitnami has withdrawn, so the pod stays in ImagePullBackOff.`,
        related: [image.redirect && { at: image.redirect.place, message: "This mirror is gone as well." }],
        about: { image: [BITNAMI_IMAGE] },
        fixes: () => [
          ...bumpsOf(install).map(({ version, dropped, patch }) => ({
            id: "bump-external-dns-module" as const,
            title: `Move to ${version}, which uses the upstream chart${dropping(dropped)}`,
            patch,
          })),
          ...switchesToAddon(install).map(({ dropped, patch }) => ({
            id: "use-external-dns-addon" as const,
            title: `Switch to the external-dns add-on, with a role${dropping(dropped)}`,
            patch,
          })),
        ],
      };
    }
  },
});
