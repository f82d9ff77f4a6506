import { describe, expect, it } from "vitest";
import { RULES } from "../../server/rules";
import { checkTexts } from "../support/rules";

const AWS = 'provider "aws" {}\n';
const EKS = `module "eks" {\n  source = "terraform-aws-modules/eks/aws"\n  version = "20.37.2"\n  cluster_name = "shop"\n`;
const release = (repository, chart, version, values) => `resource "helm_release" "main" {
  name       = "${chart}"
  repository = "${repository}"
  chart      = "${chart}"
  version    = "${version}"
  values     = [yamlencode(${values})]
}\n`;

async function findingsOf(id, texts) {
  const rules = RULES.filter((rule) => rule.id === id);
  return (await checkTexts(typeof texts === "string" ? { "main.tf": texts } : texts, undefined, rules)).findings;
}

const severitiesOf = async (id, texts) => (await findingsOf(id, texts)).map(({ severity }) => severity);
const messagesOf = async (id, texts) => (await findingsOf(id, texts)).map(({ message }) => message);

describe("a message", () => {
  it("judges no other chart in place of one that the repository lacks", async () => {
    const texts = release("https://charts.karpenter.sh", "karpenter", "v0.31.0", '{ clusterName = "shop" }');
    expect(await messagesOf("chart-version-mismatch", texts)).toEqual([expect.stringContaining("will not find")]);
  });

  it.each([
    ["6.99.0", /release 6\.99\.0 \(judged by 6\.\d+\.\d+\) has no/],
    ["6.2.1", /release 6\.2\.1 has no/],
  ])("names the pinned release %s", async (version, words) => {
    const source = "terraform-aws-modules/iam/aws//modules/iam-github-oidc-role";
    const texts = `module "ci" {\n  source = "${source}"\n  version = "${version}"\n}\n`;
    expect(await messagesOf("module-argument-unsupported", texts)).toEqual([expect.stringMatching(words)]);
  });

  it.each([
    ["HTTP = 80", "HTTPS, for which the ALB has no listener,"],
    ["HTTPS = 443", "HTTPS forever"],
  ])("says where Argo CD's redirect ends, with the listener %s", async (listener, words) => {
    const annotations = `{ "alb.ingress.kubernetes.io/listen-ports" = jsonencode([{ ${listener} }]) }`;
    const values = `{ server = { ingress = { enabled = true, ingressClassName = "alb", annotations = ${annotations} } } }`;
    const texts = release("https://argoproj.github.io/argo-helm", "argo-cd", "7.7.0", values);
    expect(await messagesOf("https-redirect-loop", texts)).toEqual([expect.stringContaining(words)]);
  });
});

describe("what looks like a fault, and its near miss", () => {
  it.each([
    ["subnet-1234567890", []],
    ["subnet-07c1e94b2d6a8f350", ["error"]],
  ])("two copies of %s", async (id, severities) => {
    expect(await severitiesOf("cluster-subnet-zones", `${EKS}  subnet_ids = ["${id}", "${id}"]\n}\n`)).toEqual(
      severities,
    );
  });

  it.each([
    [", routes = null", 0],
    ["", 1],
  ])("Alertmanager's own route, with '%s'", async (more, count) => {
    const values = `{ alertmanager = { config = { route = { receiver = "chat"${more} }, receivers = [{ name = "chat" }] } } }`;
    const texts = release(
      "https://prometheus-community.github.io/helm-charts",
      "kube-prometheus-stack",
      "65.1.0",
      values,
    );
    const messages = await messagesOf("component-misconfigured", texts);
    expect(messages.filter((message) => message.includes("Watchdog"))).toHaveLength(count);
  });

  it.each([
    ["CloudWatchAgentServerPolicy", []],
    ["AmazonSSMManagedInstanceCore", ["warning"]],
  ])("%s on the role of a node group from a list", async (policy, severities) => {
    const texts = `${AWS}${EKS}  eks_managed_node_groups = [{ name = "main" }]
  cluster_addons = { amazon-cloudwatch-observability = {} }\n}
resource "aws_iam_role_policy_attachment" "logs" {
  policy_arn = "arn:aws:iam::aws:policy/${policy}"
  role       = module.eks.eks_managed_node_groups[0].iam_role_name
}\n`;
    expect(await severitiesOf("controller-no-permissions", texts)).toEqual(severities);
  });

  it.each([
    ["books.org", 0],
    ["films.org", 1],
  ])("a wildcard zone beside %s", async (zone, count) => {
    const issuer = `apiVersion: cert-manager.io/v1\nkind: ClusterIssuer\nmetadata: { name: acme }\nspec:\n  acme:
    server: https://acme.example.org\n    privateKeySecretRef: { name: acme }\n    solvers:
      - selector: { dnsZones: [${zone}, "*.books.org"] }\n        dns01: { route53: { region: eu-west-1 } }\n`;
    expect(await findingsOf("object-field-invalid", { "issuer.yaml": issuer })).toHaveLength(count);
  });

  it.each([
    ["nothing", "", []],
    ["a release", 'resource "helm_release" "web" {}\n', ["warning"]],
  ])("a provider that %s uses", async (_, user, severities) => {
    const provider = 'provider "helm" {\n  kubernetes = { host = module.eks.host, token = file("token.txt") }\n}\n';
    const texts = { "main.tf": `module "eks" {\n  source = "./eks"\n}\n${provider}${user}`, "eks/main.tf": "" };
    expect(await severitiesOf("output-not-found", texts)).toEqual(severities);
    expect(await severitiesOf("file-not-found", texts)).toEqual(severities);
  });

  it.each([
    ["jenkinsfile", "rm -f .terraform.lock.hcl\r\nterraform init\r\n", []],
    ["Makefile", "clean:\n\trm -f .terraform.lock.hcl\ninit:\n\tterraform init\n", ["warning"]],
  ])("a lock file that the %s deletes", async (name, script, severities) => {
    const texts = {
      "main.tf": `${AWS}terraform {\n  required_providers {\n    aws = "~> 5.0"\n  }\n}\n`,
      ".terraform.lock.hcl": 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "6.1.0"\n}\n',
      [name]: script,
    };
    expect(await severitiesOf("provider-lock-outdated", texts)).toEqual(severities);
  });

  it.each([
    ["web", 0],
    ["cart", 1],
  ])("a base whose overlay patches %s", async (name, count) => {
    const texts = {
      "base/app.yaml": `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: { name: web }\nspec:
  project: default\n  source: { repoURL: "https://git.example.org/shop.git" }\n  destination: { name: in-cluster }\n`,
      "overlays/dev/kustomization.yaml": `resources: [../../base]\npatches:\n  - target: { name: ${name} }
    patch: '[{ "op": "add", "path": "/spec/source/path", "value": "dev" }]'\n`,
    };
    expect(await findingsOf("required-field-missing", texts)).toHaveLength(count);
    const built = { ...texts, "base/kustomization.yaml": "resources: [app.yaml]\n" };
    expect(await findingsOf("required-field-missing", built)).toHaveLength(count);
  });
});

describe("an account that nothing runs as", () => {
  const account = (metadata) => `resource "kubernetes_service_account" "main" {\n  metadata {\n${metadata}\n  }\n}\n`;
  const pod = 'resource "kubernetes_pod" "main" {\n  spec {\n    service_account_name = "files"\n  }\n}\n';
  const role = (...subjects) => `resource "aws_iam_role" "main" {
  assume_role_policy = jsonencode({ Statement = [{
    Effect    = "Allow"
    Action    = "sts:AssumeRoleWithWebIdentity"
    Principal = { Federated = module.eks.oidc_provider_arn }
    Condition = { StringEquals = { "\${module.eks.oidc_provider}:sub" = ${JSON.stringify(subjects)} } }
  }] })
}\n`;
  const trusted = "system:serviceaccount:kube-system:efs-csi-controller-sa";
  const addon = "  cluster_addons = { aws-efs-csi-driver = {} }\n";

  it.each([
    ["beside the add-on that the role trusts", addon, "", "info"],
    ["unless a pod does", addon, pod, "error"],
    ["where the pods may come from elsewhere", "", "", "error"],
  ])("has a role that refuses it, %s", async (_, addons, more, severity) => {
    const annotated = account(`name = "files"\nannotations = { "eks.amazonaws.com/role-arn" = aws_iam_role.main.arn }`);
    const texts = `${EKS}${addons}}\n${role(trusted)}${annotated}${more}`;
    expect(await severitiesOf("irsa-subject-mismatch", texts)).toEqual([severity]);
  });

  it.each([
    ["and names no namespace", "", "", "info"],
    ["unless a pod does", "", pod, "warning"],
    ["and names its namespace", 'namespace = "web"', "", "warning"],
  ])("misses its association, %s", async (_, namespace, more, severity) => {
    const association = `resource "aws_eks_pod_identity_association" "main" {
  namespace       = "shop"\n  service_account = "files"\n}\n`;
    const texts = association + account(`name = "files"\n${namespace}`) + more;
    expect(await severitiesOf("pod-identity-subject-mismatch", texts)).toEqual([severity]);
  });

  it.each([
    [[trusted, "sts.amazonaws.com"], "info"],
    [["sts.amazonaws.com"], "error"],
  ])("is the audience, among the subjects %j", async (subjects, severity) => {
    expect(await severitiesOf("irsa-trust-malformed", `${EKS}}\n${role(...subjects)}`)).toEqual([severity]);
  });
});
