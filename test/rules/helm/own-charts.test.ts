import { expect, it } from "vitest";
import { checkTexts } from "../../support/rules";

const ARN = "arn:aws:iam::406183527914:role/storage";
const ROLE = `{ annotations: { eks.amazonaws.com/role-arn: "${ARN}" } }`;

async function rulesIn(texts) {
  const { findings } = await checkTexts(texts);
  return findings.map(({ rule }) => rule);
}

const installing = (chart, values, more = "") => ({
  "main.tf": `provider "aws" {}
module "eks" {
  source                  = "terraform-aws-modules/eks/aws"
  version                 = "~> 21.0"
  name                    = "shop"
  eks_managed_node_groups = { main = {} }
}
resource "helm_release" "this" {
  name      = "this"
  namespace = "kube-system"
  chart     = "${chart}"
  values    = [file("given.yaml")]
  ${more}
}
`,
  "given.yaml": values,
});

const driver = (annotations, values) => ({
  ...installing("./driver", values),
  "driver/Chart.yaml": `apiVersion: v1\nname: aws-ebs-csi-driver\nversion: 0.8.4
home: https://github.com/kubernetes-sigs/aws-ebs-csi-driver\n`,
  "driver/templates/account.yaml": `apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: ebs-csi-controller-sa
  annotations: ${annotations}\n`,
});

it.each([
  [
    "an older layout",
    "{{ toJson .Values.serviceAccount.controller.annotations }}",
    `serviceAccount: { controller: ${ROLE} }`,
    false,
  ],
  ["that layout and no role", "{{ toJson .Values.serviceAccount.controller.annotations }}", "a: b", true],
  ["today's layout and no role", "{{ toJson .Values.controller.serviceAccount.annotations }}", "a: b", true],
  ["a role of its own", "\n    eks.amazonaws.com/role-arn: {{ .Values.role }}", `role: ${ARN}`, false],
  ["a layout that is not understood", '{{ include "notes" . }}', "a: b", false],
])("judges the account of a local chart with %s by its templates", async (_, annotations, values, lacksRole) => {
  expect((await rulesIn(driver(annotations, values))).includes("ebs-csi-no-permissions")).toBe(lacksRole);
});

it.each([
  ["{{ .Values.keda.team }}", false],
  ["shop", true],
])("lets an umbrella chart's template with %s read a subchart's value", async (team, isUnread) => {
  const rules = await rulesIn({
    ...installing("./all", "{}"),
    "all/Chart.yaml": `apiVersion: v2\nname: all\nversion: 1.0.0\ndependencies:
  - { name: keda, version: 2.16.1, repository: "https://kedacore.github.io/charts" }\n`,
    "all/values.yaml": "keda:\n  team: shop\n",
    "all/templates/map.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${team}\n`,
  });
  expect(rules.includes("unknown-chart-value")).toBe(isUnread);
});

it.each([
  ["", true],
  [", config: { securePort: 10260 }", false],
  [", securePort: 10260, config: { securePort: 10250 }", true],
])("takes cert-manager's port from the value that wins%s", async (more, isTaken) => {
  const source = 'repository = "https://charts.jetstack.io"\n  version = "v1.13.3"';
  const rules = await rulesIn(installing("cert-manager", `webhook: { hostNetwork: true${more} }`, source));
  expect(rules.includes("webhook-unreachable")).toBe(isTaken);
});
