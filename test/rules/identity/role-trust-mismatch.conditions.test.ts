import { roleTrustMismatch as rule } from "../../../server/rules/identity/role-trust-mismatch";
import { testRule } from "../../support/rules";
import { account, block, cases, federated, role, workspace } from "./parts";

const issuedIn = (region) =>
  workspace(
    role(federated(`"arn:aws:iam::402719365817:oidc-provider/oidc.eks.${region}.amazonaws.com/id/AB12"`)) + account(),
  );
const associated = (condition) =>
  workspace(
    role(
      `{ Effect = "Allow", Action = ["sts:AssumeRole", "sts:TagSession"], Principal = { Service = "pods.eks.amazonaws.com" }, Condition = { StringEquals = { ${condition} } } }`,
    ) +
      block(
        'resource "aws_eks_pod_identity_association" "app"',
        "cluster_name = module.eks.cluster_name",
        'namespace = "default"',
        'service_account = "app"',
        "role_arn = aws_iam_role.app.arn",
      ),
  );

testRule(
  rule,
  cases({
    "an issuer in another region": [issuedIn("us-east-1"), "a cluster in us-east-1"],
    "an issuer in the cluster's region": [issuedIn("eu-west-1"), "an issuer that is written out", {}, { isInfo: true }],
    "the issuer of another cluster": [
      workspace(
        block('resource "aws_eks_cluster" "old"', 'name = "old"') +
          block(
            'resource "aws_iam_openid_connect_provider" "old"',
            "url = aws_eks_cluster.old.identity[0].oidc[0].issuer",
          ) +
          block('provider "kubernetes"', "host = module.eks.cluster_endpoint") +
          role(federated("aws_iam_openid_connect_provider.old.arn")) +
          account(),
      ),
      "issuer of aws_eks_cluster.old",
    ],
    "a session tag of another namespace": [
      associated('"aws:RequestTag/kubernetes-namespace" = "shop"'),
      "another aws:RequestTag",
    ],
    "a session tag of its namespace": [associated('"aws:RequestTag/kubernetes-namespace" = ["shop", "default"]')],
    "a claim that only IRSA has": [associated('"${module.eks.oidc_provider}:sub" = "x"'), "does not send"],
  }),
);
