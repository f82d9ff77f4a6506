import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { lookUp, mayBeDocumented } from "../../client/reference/look-up";
import { findNames } from "../../server/service/names";
import { createService } from "../../server/service/service";
import { textOf } from "../../server/syntax/source";

/** The hover at the `‸` in one of the files, and the text that it covers. */
async function hover(fixture) {
  const files = Object.entries(typeof fixture === "string" ? { "main.tf": fixture } : fixture);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "eks-preflight-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of files) writeFileSync(join(folder, name), text.replace("‸", ""));
  const [name, text] = files.find(([, text]) => text.includes("‸"));
  const line = text.split("\n").find((each) => each.includes("‸"));
  if (!mayBeDocumented(line.replace("‸", ""))) return undefined;

  const service = await createService({ folders: [folder], log: (message) => expect.fail(message) });
  const names = await findNames(service, join(folder, name), text.indexOf("‸"));
  return names
    .map((found) => ({ markdown: lookUp(found, (rule) => `file:///${rule}.md`), covers: textOf(found.span) }))
    .find(({ markdown }) => markdown);
}

const call = (source, body) => `module "it" {\n  source = "${source}"\n  ${body}\n}\n`;
const eks = (body) => call("terraform-aws-modules/eks/aws", body);
const release = (chart, repository, body) =>
  `resource "helm_release" "it" {\n  name = "it"\n  chart = "${chart}"\n  repository = "${repository}"\n  ${body}\n}\n`;
const controller = (body) => release("aws-load-balancer-controller", "https://aws.github.io/eks-charts", body);

it("says what a name does, its trap, its versions under both spellings, its rule and its source", async () => {
  const { markdown, covers } = await hover(eks("cluster_endpoint_pub‸lic_access = false"));
  expect(covers).toBe("cluster_endpoint_public_access");
  expect(markdown.split("\n\n")).toEqual([
    "**`cluster_endpoint_public_access`**: argument of the EKS module",
    expect.stringContaining("from the internet"),
    expect.stringContaining("**Watch out:** It is false by default"),
    "**Versions:** `endpoint_public_access` since 21.0.0; `cluster_endpoint_public_access` up to 20.37.2.",
    expect.stringMatching(
      /\(<file:\/\/\/private-endpoint-unreachable.md>\).*terraform-aws-eks\/blob\/v21.*variables.tf/,
    ),
  ]);
});

it.each(
  Object.entries({
    "a Git source": [
      call("github.com/terraform-aws-modules/terraform-aws-vpc?ref=v5.0.0", "‸enable_nat_gateway = true"),
      "VPC module",
    ],
    "a node group key": [eks("eks_managed_node_groups = { a = { ‸disk_size = 50 } }"), "block_device_mappings"],
    "the node group submodule": [
      call("terraform-aws-modules/eks/aws//modules/eks-managed-node-group", "‸disk_size = 50"),
      "GiB",
    ],
    "node group defaults": [eks("eks_managed_node_group_defaults = { ‸ami_type = null }"), "AL2_"],
    "groups from a loop": [
      eks("eks_managed_node_groups = { for k in var.a : k => merge(var.b, { ‸min_size = 1 }) }"),
      "fewest",
    ],
    "an add-on key": [eks('cluster_addons = { vpc-cni = { "‸before_compute" = true } }'), "vpc-cni"],
    "a submodule that moved": [
      call("terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts-eks", '‸role_name = "a"'),
      "`name` since 6.0.0; `role_name` from 4.12.0 to 5.60.0",
    ],
    "the lablabs module": [call("lablabs/eks-external-dns/aws", "‸irsa_assume_role_arns = []"), "since 1.2.1"],
    "a nested block": [
      'resource "aws_eks_cluster" "a" {\n vpc_config {\n ‸endpoint_public_access = false\n }\n}',
      "true by default",
    ],
    "a dynamic block": [controller('dynamic "‸set" {\n for_each = []\n content {}\n }'), "Provider 2"],
    "a provider": ['provider "helm" {\n kubernetes = { exec = { ‸api_version = "a" } }\n}', "v1alpha1"],
    "an output of a call in another file": [
      { "a.tf": eks(""), "b.tf": "locals { a = module.it.cluster_‸id }" },
      "Outpost",
    ],
    "a tag": ['locals { tags = { "kubernetes.io/‸role/elb" = 1 } }', "subnet tag"],
    "a tag that ends in a name": ['locals { tags = { "kubernetes.io/‸cluster/${var.a}" = "owned" } }', "exactly one"],
    "a block beside a half-typed one": [`locals {\n  a = [\n\n${eks('‸name = "a"')}`, "cluster's name"],
    "a file with CRLF and Korean": [`# 클러스터 🚀\n${eks('‸name = "a"')}`.replaceAll("\n", "\r\n"), "cluster's name"],
    "an annotation in a template": [
      { "a.yaml": "{{- if .a }}\n  alb.ingress.kubernetes.io/‸scheme: {{ .b }}\n" },
      "internet-facing",
    ],
    "an annotation in a heredoc": ['locals {\n a = <<-A\n external-dns.kubernetes.io/‸ttl: "1"\n A\n}', "since 0.22.0"],
    "a set name": [
      controller('set = [{ name = "serviceAccount.‸name", value = "a" }]'),
      "aws-load-balancer-controller chart",
    ],
    "an escaped set name": [
      controller('set {\n name = "serviceAccount.annotations.eks\\\\.amazonaws\\\\.com/‸role-arn"\n value = "a"\n }'),
      "by IRSA",
    ],
    yamlencode: [controller('values = [yamlencode({ ‸vpcId = "a" })]'), "which VPC"],
    "values in a heredoc": [controller("values = [<<-A\n    ‸webhookBindPort: 1\n  A\n  ]"), "9443"],
    "a file that a release reads": [
      { "a.tf": controller('values = [file("b.yaml")]'), "b.yaml": "‸region: a\n" },
      "AWS region",
    ],
    "a lone values file": [{ "values.yaml": "txtOwnerId: a\n‸policy: sync\n" }, "external-dns chart"],
  }),
)("explains %s", async (_, [fixture, words]) => {
  expect((await hover(fixture))?.markdown).toContain(words);
});

it.each(
  Object.entries({
    "another module": call("./eks", '‸name = "a"'),
    "another submodule": call("terraform-aws-modules/eks/aws//modules/karpenter", '‸cluster_name = "a"'),
    "the module's own version": eks('‸version = "21.0.0"'),
    "a node group's name": eks('eks_managed_node_groups = { a = { ‸name = "a" } }'),
    "a label that is spelt like a key": eks("eks_managed_node_groups = { a = { labels = { ‸disk_size = 1 } } }"),
    "a map that only feeds a loop": eks("eks_managed_node_groups = { for k, v in { ‸min_size = 1 } : k => v }"),
    "a map that is indexed": eks("eks_managed_node_groups = { a = { ‸min_size = {} } }[var.a]"),
    "a value": eks('name = "‸name"'),
    "a comment": eks("# ‸endpoint_public_access = true"),
    "a data source": 'data "aws_eks_cluster" "a" {\n ‸version = 1\n}',
    "an output of another module": `${call("./eks", "")}locals { a = module.it.cluster_‸id }`,
    "the name of a set": controller('set = [{ ‸name = "vpcId", value = "a" }]'),
    "another chart's value": release(
      "grafana",
      "https://grafana.github.io/helm-charts",
      "values = [yamlencode({ ‸region = 1 })]",
    ),
    "Bitnami's chart": release(
      "external-dns",
      "https://charts.bitnami.com/bitnami",
      "values = [yamlencode({ ‸policy = 1 })]",
    ),
    "unrelated YAML": { "values.yaml": "‸policy: a\nregion: b\n" },
    "an annotation in a YAML comment": { "a.yaml": "# a, alb.ingress.kubernetes.io/‸scheme: b\n" },
    "an annotation as a YAML value": { "a.yaml": "a: alb.ingress.kubernetes.io/‸scheme\n" },
  }),
)("is silent on %s", async (_, fixture) => {
  expect(await hover(fixture)).toBeUndefined();
});

it("puts none of the user's text into the Markdown", async () => {
  const { markdown } = await hover('locals { a = { "kubernetes.io/‸cluster/[here](there)" = 1 } }');
  expect(markdown).not.toContain("[here]");
});
