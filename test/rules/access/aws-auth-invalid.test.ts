import { awsAuthInvalid } from "../../../server/rules/access/aws-auth-invalid";
import { testRule } from "../../support/rules";
import { RAW_CLUSTER, rawGroup, resource, saying, serviceRole } from "../../support/terraform-texts";

const FIX = "correct-mapping";
const ARN = "arn:aws:iam::482910375561:role/nodes";
const manifest = (roles, key = "mapRoles", namespace = "kube-system") => ({
  "aws-auth.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: aws-auth\n  namespace: ${namespace}\ndata:\n  ${key}: |\n${roles.replace(/^/gm, "    ")}\n`,
});
const mapping = (username, groups, principal = `rolearn: ${ARN}`) =>
  `- ${principal}\n  username: ${username}\n  groups: ${groups}`;
const ADMIN = mapping("admin", "[system:masters]");
const patching = (arn) => [
  RAW_CLUSTER,
  serviceRole("nodes", "ec2"),
  rawGroup("node_role_arn = aws_iam_role.nodes.arn"),
  resource(
    "kubernetes_config_map_v1_data",
    "auth",
    `metadata {\n  name      = "aws-auth"\n  namespace = "kube-system"\n}\n\ndata = { mapRoles = yamlencode([{ rolearn = ${arn} }]) }`,
  ),
];

const besideFargate = (username) => [
  ...patching(`aws_iam_role.nodes.arn, username = "${username}", groups = ["system:masters"]`),
  resource("aws_eks_fargate_profile", "apps", "cluster_name = aws_eks_cluster.main.name"),
];

testRule(awsAuthInvalid, {
  "finds a user among the roles": saying("no rolearn", manifest(mapping("a", "[dev]", `userarn: ${ARN}`))),
  "accepts a key in another case": manifest(mapping("a", "[dev]", `roleARN: ${ARN}`)),
  "finds an instance profile": saying("matches no one", manifest(ADMIN.replace("role/", "instance-profile/"))),
  "finds groups as a string": saying("only a list", manifest(mapping("a", "system:masters"))),
  "finds a node's name": saying("knows a node only", manifest(mapping("node", "[system:nodes]"))),
  "finds nodes without their group": saying(
    "lacks the group",
    manifest(mapping("system:node:{{EC2PrivateDNSName}}", "[system:bootstrappers]")),
  ),
  "accepts nodes": manifest(mapping("system:node:{{EC2PrivateDNSName}}", "[system:bootstrappers, system:nodes]")),
  "finds a misspelt key": saying("does not read maproles", manifest(ADMIN, "maproles")),
  "moves it to kube-system": saying("only from kube-system", manifest(ADMIN, "mapRoles", "default"), FIX),
  "finds a lone mapping": saying("not a list", manifest(`rolearn: ${ARN}`)),
  "finds the nodes' role left out": saying("without the role", patching('"arn:aws:iam::482910375561:role/admin"')),
  "accepts it listed": patching("aws_iam_role.nodes.arn"),
  "finds Fargate's mapping overwritten": saying("start no more pods", besideFargate("admin"), FIX),
  "accepts a list that has one": besideFargate("system:node:{{SessionName}}"),
});
