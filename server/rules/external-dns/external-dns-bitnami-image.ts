import { EXTERNAL_DNS } from "../../facts/components";
import { BITNAMI_IMAGE, withdrawnImageOf } from "../../model/identity/lablabs/bitnami";
import { bumpOf } from "../../model/identity/lablabs/bump";
import { switchToAddon, valuesLostByAddon } from "../../model/identity/lablabs/to-addon";
import { installsOf } from "../../model/installs/installs";
import { lablabsExample } from "../examples";
import { defineRule } from "../rule";

const dropping = (keys: readonly string[]): string => (keys.length > 0 ? `, dropping ${keys.join(", ")}` : "");

export const externalDnsBitnamiImage = defineRule({
  id: "external-dns-bitnami-image",
  severity: "error",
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
  fixes: {
    "bump-external-dns-module": {
      safety: "unsafe",
      description: `Moves to 1.2.1 with the two arguments that it needs, or to 3.0.0 beside version 6 of the aws provider. It
        carries renamed arguments and outputs over, and drops the chart version and the \`image.*\` and \`aws.*\` values of
        Bitnami's chart. No release works with version 3 of the helm provider.`,
    },
    "use-external-dns-addon": {
      safety: "unsafe",
      description: `Replaces the call by the EKS add-on, with a role for the same zones and the same owner id, filters and policy.
        Other values are not carried over, nor are these with v18 of the eks module, and the pod moves to the namespace \`external-dns\`.`,
    },
  },
  references: [
    "https://github.com/lablabs/terraform-aws-eks-external-dns/releases",
    "https://github.com/bitnami/charts/issues/36537",
  ],
  *check(deployment) {
    for (const install of installsOf(deployment, EXTERNAL_DNS)) {
      const { call } = install;
      const image = withdrawnImageOf(install);
      if (!call?.release || !image) continue;
      yield {
        subject: install,
        at: call.pin.place,
        message: `${call.label} at ${call.release.version} pulls ${image.name}, which Bitnami has withdrawn, so the pod stays in ImagePullBackOff.`,
        related: [image.redirect && { at: image.redirect.place, message: "This mirror is gone as well." }],
        about: { image: [BITNAMI_IMAGE] },
        fixes: () => {
          const bump = bumpOf(install);
          return [
            {
              id: "bump-external-dns-module",
              title: `Move to ${bump?.version ?? ""}, which uses the upstream chart${dropping(bump?.dropped ?? [])}`,
              patch: bump?.patch,
            },
            {
              id: "use-external-dns-addon",
              title: `Switch to the external-dns add-on, with a role${dropping(valuesLostByAddon(install))}`,
              patch: switchToAddon(install),
            },
          ];
        },
      };
    }
  },
});
