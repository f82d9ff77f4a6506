import { clusterIdIsNotName } from "../../../server/rules/modules/cluster-id-is-not-name";
import { testRule } from "../../support/rules";
import { eksModule, marking } from "../../support/terraform-texts";
import { calling } from "./support";

const ID = "module.eks.cluster_id";
const cluster = eksModule("20.37.2");
const resource = (line) => `resource "helm_release" "it" {\n  ${line}\n}\n`;
const wanted = (line) => [cluster, marking(resource(line), ID, "error")];
const AUTH = `data "aws_eks_cluster_auth" "it" {\n  name = ${ID}\n}\n`;

testRule(clusterIdIsNotName, {
  "reports a chart value": wanted(`set = [{ name = "clusterName", value = ${ID} }]`),
  "reports encoded values": wanted(`values = [yamlencode({ clusterName = ${ID} })]`),
  "reports YAML text": wanted(`values = ["clusterName: \${${ID}}"]`),
  "reports a tag's key": wanted(`tags = { "kubernetes.io/cluster/\${${ID}}" = "owned" }`),
  "reports a command's argument": wanted(`args = ["--cluster-name", ${ID}]`),
  "fixes it where the module is read": {
    files: [
      { "c/eks.tf": cluster["eks.tf"] },
      marking({ "c/out.tf": `output "id" {\n  value = ${ID}\n}\n` }, ID, "error: data.aws_eks_cluster_auth.it"),
      calling("./c"),
      AUTH.replace(ID, "module.it.id"),
    ],
    fixed: { "use-cluster-name": { "c/out.tf": "value = module.eks.cluster_name" } },
  },
  "does not leave a look-up to run too early": {
    files: [cluster, marking(AUTH.replace("_auth", ""), ID, "error"), "locals {\n  all = data.aws_eks_cluster.it\n}\n"],
    fixed: { "use-cluster-name": { "main.tf": ["name = module.eks.cluster_name", "depends_on = [module.eks]"] } },
  },
  "only notes an output": [cluster, marking(`output "id" {\n  value = ${ID}\n}\n`, ID, "info")],
  "accepts a fallback": [cluster, AUTH.replace(ID, `coalesce(${ID}, "books")`)],
  "accepts a dependency": [cluster, resource(`depends_on = [${ID}]`)],
  "accepts v18": [eksModule("18.31.2"), AUTH],
  "accepts Outposts": [eksModule("20.37.2", "outpost_config = { outpost_arns = var.arns }"), AUTH],
  "accepts a mere trigger": [
    eksModule("20.37.2"),
    'resource "null_resource" "a" {\n  triggers = { cluster_id = module.eks.cluster_id }\n}',
  ],
  "reports a provisioner's command": [
    eksModule("20.37.2"),
    marking(
      'resource "null_resource" "a" {\n  provisioner "local-exec" {\n    command = "aws eks update-kubeconfig --name ${module.eks.cluster_id}"\n  }\n}',
      "module.eks.cluster_id",
      "error",
    ),
  ],
});
