import { duplicatesOf, TAKEN } from "../../model/terraform/duplicates";
import { clusterExample } from "../examples";
import { faultFrom, signOf } from "../mistakes";
import { defineRule } from "../rule";

const example = (
  isOn: boolean,
): string => `${clusterExample().replace(/\n {2}\}\n\s*$/, `\n\n    enable_irsa = ${isOn}\n  }\n`)}
  resource "aws_iam_openid_connect_provider" "cluster" {
    url            = module.eks.cluster_oidc_issuer_url
    client_id_list = ["sts.amazonaws.com"]
  }
`;

export const createdTwice = defineRule({
  id: "created-twice",
  severity: "warning",
  page: () => ({
    summary: "Two parts of the configuration create the same role, add-on, node group, route, release or the like.",
    why: `Terraform plans both, and the second fails during the apply. The EKS module makes the cluster's OpenID provider unless
      \`enable_irsa\` is false, and its log group too. The vpc module associates its own subnets. Most charts make their service account unless \`serviceAccount.create\` is false, and Helm does not take
      over one that Terraform or eksctl has made. A cluster starts with the storage class \`gp2\`. A block whose
      address another in its folder has already stops Terraform before it plans.`,
    exceptions:
      "Silent when the two use different providers, when a name is not known, when they lie in two roots beside the cluster's, which may be alternatives, and when the files import anything.",
    symptoms: [
      signOf(TAKEN.iam),
      signOf(TAKEN.release, "cannot re-use a name that is still in use"),
      signOf(TAKEN.unowned),
      signOf(TAKEN.object, 'storageclasses.storage.k8s.io "gp2" already exists', "possible"),
    ],
    outsideTheFiles: "An earlier apply that failed, or another state, may have made it. Import it or delete it.",
    examples: { bad: example(true), good: example(false) },
    references: ["https://helm.sh/docs/helm/helm_install/#options"],
  }),
  fixes: {},
  check: (stack) => duplicatesOf(stack).map((mistake) => ({ ...faultFrom(mistake, ""), fixes: undefined })),
});
