import { accessEntryInvalid } from "../../../server/rules/access/access-entry-invalid";
import { testRule } from "../../support/rules";
import { eksModule, marking, RAW_CLUSTER, resource, saying, serviceRole } from "../../support/terraform-texts";

const FIX = "correct-access-entry";
const ROLE = "arn:aws:iam::482917305561:role";
const entry = (more, principal = `${ROLE}/ops`) =>
  resource("aws_eks_access_entry", "ops", `cluster_name  = "books"\nprincipal_arn = "${principal}"\n\n${more}`.trim());
const inModule = (body) =>
  eksModule("20.37.2", `access_entries = {\n  ops = {\n    principal_arn = "${ROLE}/ops"\n\n    ${body}\n  }\n}`);
const policy = (arn, scope = 'type = "cluster"') =>
  inModule(`policy_associations = { one = { policy_arn = "${arn}", access_scope = { ${scope} } } }`);
const POLICY = "arn:aws:eks::aws:cluster-access-policy/AmazonEKS";
const refusing = (principal, words) => marking(entry("", principal), `"${principal}"`, `error: ${words}`);
const SSO = "arn:aws:iam::${data.aws_caller_identity.me.account_id}:role/AWSReservedSSO_Ops_0a1b";

const FOR_OPERATOR = "cluster_name  = aws_eks_cluster.main.name\nprincipal_arn = aws_iam_role.operator.arn";
const ASSOCIATED = [
  RAW_CLUSTER,
  serviceRole("operator", "codebuild"),
  resource("aws_eks_access_policy_association", "operator", FOR_OPERATOR),
];

testRule(accessEntryInvalid, {
  "finds a service-linked role": refusing(`${ROLE}/aws-service-role/batch.amazonaws.com/Batch`, "service-linked"),
  "finds a session": refusing("arn:aws:sts::482917305561:assumed-role/ops/me", "not the ARN"),
  "accepts another path": entry("", `${ROLE}/service-role/ops`),
  "looks a single sign-on role up": {
    files: [refusing(SSO, "path"), 'data "aws_caller_identity" "me" {}'],
    fixed: {
      [FIX]: {
        "aws_eks_access_entry.tf": [/principal_arn = data.aws_iam_role.ops.arn/, /name = "AWSReservedSSO_Ops_0a1b"/],
      },
    },
  },
  "cannot look it up in another account": {
    files: refusing(`${ROLE}/AWSReservedSSO_Ops_0a1b`, "path"),
    fixed: { [FIX]: null },
  },
  "replaces system:masters on a resource": {
    files: marking(entry('kubernetes_groups = ["system:masters"]'), '"system:masters"', "error"),
    fixed: {
      [FIX]: { "aws_eks_access_entry.tf": /resource "aws_eks_access_policy_association" "ops"[^]*ClusterAdminPolicy/ },
    },
  },
  "replaces it in the module, and keeps other groups": {
    files: marking(inModule('kubernetes_groups = ["system:masters", "ops"]'), '"system:masters"', "error"),
    fixed: { [FIX]: { "eks.tf": [/kubernetes_groups += \["ops"\]/, /ClusterAdminPolicy/] } },
  },
  "finds empty groups on a resource for nodes": marking(
    entry('type = "EC2_LINUX"\n\nkubernetes_groups = []'),
    "kubernetes_groups",
    "error: second apply",
  ),
  "accepts them on a standard entry": entry("kubernetes_groups = []"),
  "finds a policy of IAM": marking(
    policy("arn:aws:iam::aws:policy/AdministratorAccess"),
    '"arn:aws:iam::aws:policy/AdministratorAccess"',
    "error",
  ),
  "corrects a policy's name": {
    files: marking(policy(`${POLICY}ViewerPolicy`), `"${POLICY}ViewerPolicy"`, "error"),
    fixed: { [FIX]: { "eks.tf": /cluster-access-policy\/AmazonEKSViewPolicy/ } },
  },
  "accepts a policy that it does not know": policy(`${POLICY}SecretReaderPolicy`),
  "finds a namespace scope with none": marking(
    policy(`${POLICY}ViewPolicy`, 'type = "namespace"'),
    '"namespace"',
    "error",
  ),
  "accepts one with some": policy(`${POLICY}ViewPolicy`, 'type = "namespace", namespaces = ["a"]'),
  "accepts one with unknown ones": policy(`${POLICY}ViewPolicy`, 'type = "namespace", namespaces = var.teams'),
  "finds a policy with no entry": saying("no access entry", ASSOCIATED),
  "accepts a policy for a capability's role": ASSOCIATED.with(1, serviceRole("operator", "capabilities.eks")),
  "accepts a policy with one": [...ASSOCIATED, resource("aws_eks_access_entry", "operator", FOR_OPERATOR)],
  "finds an entry with no rights": saying("do nothing", [
    RAW_CLUSTER,
    serviceRole("operator", "codebuild"),
    resource("aws_eks_access_entry", "operator", FOR_OPERATOR),
  ]),
});
