import { append, correct } from "../../fixes/write";
import { clustersOf } from "../../model/clusters/clusters";
import { settingsOf } from "../../model/clusters/settings";
import { accountLabel } from "../../model/identity/accounts";
import { providerGapOf } from "../../model/identity/openid";
import { STS_AUDIENCE } from "../../model/identity/trust";
import { addonExample, roleExample } from "../examples";
import { defineRule } from "../rule";

const withIrsa = (isOn: boolean): string =>
  addonExample("aws-ebs-csi-driver", "service_account_role_arn = module.role.arn", `\n\n    enable_irsa = ${isOn}`) +
  roleExample("attach_ebs_csi_policy", "kube-system:ebs-csi-controller-sa").replace(
    "module.eks.oidc_provider_arn",
    '"arn:aws:iam::${var.account}:oidc-provider/${module.eks.oidc_provider}"',
  );

export const irsaProviderMissing = defineRule({
  id: "irsa-provider-missing",
  severity: "warning",
  page: () => ({
    summary: "A service account uses IRSA, and IAM has no OpenID provider that takes the cluster's tokens.",
    why: `Every cluster has an issuer, but STS takes its tokens only once IAM has a provider for it, with the audience
      \`${STS_AUDIENCE}\`. \`aws_eks_cluster\` makes none, and the eks module makes one only with \`enable_irsa\`.`,
    exceptions: `Silent when the files make or look up any provider that may be this one, and when another root, a module or a script may
      make it. Suppress it if the provider was made by hand.`,
    symptoms: [
      {
        example: "InvalidIdentityToken: No OpenIDConnect provider found in your account for https://oidc.eks",
        pattern: /No OpenIDConnect provider found in your account/,
        cause: "usual",
      },
      {
        example: "InvalidIdentityToken: Incorrect token audience",
        pattern: /Incorrect token audience/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "Compare `aws iam list-open-id-connect-providers` with the cluster's issuer, in the account of the role. A cluster that is made anew has a new issuer.",
    examples: { bad: withIrsa(false), good: withIrsa(true) },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/enable-iam-roles-for-service-accounts.html"],
  }),
  fixes: {
    "enable-irsa": {
      safety: "unsafe",
      description: "Has the module make the provider, which fails if it exists already, or adds the audience to yours.",
    },
  },

  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      const gap = providerGapOf(cluster);
      if (!gap) continue;

      const { binding, audiences } = gap;
      const flag = settingsOf(cluster).makesOpenIdProvider;
      const cause = audiences
        ? `The OpenID provider of ${cluster.label} lacks the audience ${STS_AUDIENCE}`
        : `Nothing makes an OpenID provider for ${cluster.label}`;
      yield {
        subject: cluster,
        at: (audiences ?? flag)?.keyPlace ?? cluster.place,
        message: `${cause}, so STS refuses the token of ${accountLabel(binding)}.`,
        related: [{ at: binding.place, message: "This uses IRSA." }],
        fixes: () => [
          {
            id: "enable-irsa",
            title: "Give the cluster an OpenID provider",
            patch: audiences ? append(audiences, STS_AUDIENCE) : flag && correct(flag, true),
          },
        ],
      };
    }
  },
});
