import { kubernetesManifestBeforeCluster } from "../../../server/rules/modules/kubernetes-manifest-before-cluster";
import { testRule } from "../../support/rules";
import { RAW_CLUSTER, marking } from "../../support/terraform-texts";
import { calling } from "./support";

const HEADER = 'resource "kubernetes_manifest" "it"';
const provider = (line) => `provider "kubernetes" {\n  ${line}\n}\n`;
const OWN = provider("host = aws_eks_cluster.main.endpoint");

testRule(kubernetesManifestBeforeCluster, {
  "reports inside a module that inherits the provider": [
    RAW_CLUSTER,
    OWN,
    calling("./apps", "depends_on = [aws_eks_cluster.main]"),
    marking({ "apps/main.tf": `${HEADER} {}\n` }, HEADER, "warning: aws_eks_cluster.main"),
  ],
  "accepts no instance": [RAW_CLUSTER, OWN, `${HEADER} { count = 0 }`],
  "accepts a kubeconfig": [RAW_CLUSTER, provider('config_path = "config"'), `${HEADER} {}`],
  "accepts another root's cluster": [
    RAW_CLUSTER,
    'data "aws_eks_cluster" "other" { name = "films" }',
    provider("host = data.aws_eks_cluster.other.endpoint"),
    `${HEADER} {}`,
  ],
});
