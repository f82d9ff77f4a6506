import { describe, expect, it } from "vitest";
import { layOut } from "../../../server/edit/layout";
import { RULES } from "../../../server/rules";
import { claimedExample } from "../../../server/rules/storage/examples";
import { textsOf } from "../../support/fixture";
import { diagnose } from "./diagnose";

const QUEUE = "arn:aws:sqs:eu-west-1:210987654321:orders";
const SUFFIX = "20261201080000000000000001";
const denial = (caller, rest = "") =>
  `User: arn:aws:sts::210987654321:assumed-role/${caller} is not authorized to perform: sqs:SendMessage on resource: ${QUEUE}${rest}`;
const role = (name, statement) => `
resource "aws_iam_role" "api" {
  ${name}
}
${statement ? `resource "aws_iam_role_policy" "api" {\n role = aws_iam_role.api.id\n policy = jsonencode({ Statement = [${statement}] })\n}` : ""}
`;
const sending = (effect) => `{ Effect = "${effect}", Action = "sqs:Send*", Resource = "*" }`;

const CLUSTER_INPUTS = `
  name               = "till"
  kubernetes_version = "1.35"
  addons = { vpc-cni = { before_compute = true } }
  eks_managed_node_groups = {
    web   = { min_size = 1, max_size = 2, desired_size = 1 }
    batch = { min_size = 3, max_size = 2, desired_size = 2 }
  }
`;
const CLUSTER = `module "eks" {\n source = "terraform-aws-modules/eks/aws"\n version = "21.19.0"${CLUSTER_INPUTS}}\n`;
const RELEASE = `
resource "helm_release" "shop" {
  name       = "shop"
  repository = "https://charts.example.com"
  chart      = "shop"
  set        = [{ name = "hosts", value = "a,b" }]
}`;
const WORKLOAD = `apiVersion: apps/v1
kind: Deployment
metadata: { name: web, namespace: shop }
spec:
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [{ name: web, image: "registry.test/web:1" }] }
`;

describe("a denial", () => {
  it.each([
    ['name = "till-api"', "till-api"],
    ['name_prefix = "till-api-"', `till-api-${SUFFIX}`],
    ['name = "${data.aws_region.this.name}-till-api"', "eu-west-1-till-api"],
  ])("leads to the role with %s, and offers the grant", async (name, called) => {
    const { found } = await diagnose({ "iam.tf": role(name) }, denial(`${called}/1`));
    expect(found).toMatchObject([{ rule: "action-denied", fixes: [{ id: "allow-action", safe: false }] }]);
    expect(layOut(found[0].fixes[0].changes)[0].text).toContain(QUEUE);
  });

  it("goes to the root whose name fits best", async () => {
    const files = { "dev/iam.tf": role('name_prefix = "till-"'), "prod/iam.tf": role('name_prefix = "till-prod-"') };
    const { found } = await diagnose(files, denial(`till-prod-${SUFFIX}/1`));
    expect(found.map(({ path }) => path)).toEqual(["prod/iam.tf"]);
  });

  it("leads through a Terragrunt unit's inputs", async () => {
    const files = {
      "modules/role/main.tf": `variable "name" {}\n${role("name = var.name")}`,
      "live/api/terragrunt.hcl": 'terraform {\n source = "../../modules/role"\n}\ninputs = { name = "till-api" }\n',
    };
    expect((await diagnose(files, denial("till-api/1"))).found).toMatchObject([{ rule: "action-denied" }]);
  });

  it("counts a policy that a linked root attaches", async () => {
    const backend = (key) => `terraform {\n backend "s3" {\n bucket = "states"\n key = "${key}"\n }\n}\n`;
    const files = {
      "eks/main.tf": `${backend("eks")}${CLUSTER}${role('name = "till-api"')}
        output "cluster" { value = module.eks.cluster_name }
        output "role" { value = aws_iam_role.api.name }`,
      "apps/main.tf": `${backend("apps")}
        data "terraform_remote_state" "eks" {
          backend = "s3"
          config  = { bucket = "states", key = "eks" }
        }
        resource "aws_eks_addon" "proxy" {
          cluster_name = data.terraform_remote_state.eks.outputs.cluster
          addon_name   = "kube-proxy"
        }
        resource "aws_iam_role_policy" "quiet" {
          role   = data.terraform_remote_state.eks.outputs.role
          policy = jsonencode({ Statement = [${sending("Deny")}] })
        }`,
    };
    const { found } = await diagnose(files, denial("till-api/1"));
    expect(found).toMatchObject([{ rule: "action-denied", path: "apps/main.tf" }]);
  });

  it("leads to a node group's role by the name that the module gives it", async () => {
    const { found } = await diagnose({ "eks.tf": CLUSTER }, denial(`web-eks-node-group-${SUFFIX}/i-0a1b`));
    expect(found[0].message).toMatch(/node group "web".*give that pod a role of its own/);
    expect(found).toHaveLength(1);
  });

  it("finds the role of an encoded denial through the component that made the call", async () => {
    const driver = `
      resource "aws_eks_addon" "ebs" {
        cluster_name             = "till"
        addon_name               = "aws-ebs-csi-driver"
        service_account_role_arn = aws_iam_role.api.arn
      }`;
    const log =
      "ebs.csi.aws.com: operation error EC2: DescribeSnapshots, api error UnauthorizedOperation: Encoded authorization failure message: x";
    const { found } = await diagnose({ "iam.tf": role('name = "disks"') + driver }, log);
    expect(found.find(({ basis }) => basis === "denial")).toMatchObject({
      message: expect.stringMatching(/aws_iam_role\.api.*ec2:DescribeSnapshots/),
      fixes: [{ id: "allow-action" }],
    });
  });

  it("names a deny, and offers no grant against it", async () => {
    const { found } = await diagnose({ "iam.tf": role('name = "till-api"', sending("Deny")) }, denial("till-api/1"));
    expect(found).toMatchObject([{ message: expect.stringContaining("denies sqs:SendMessage"), fixes: [] }]);
  });

  it("says so where the files allow the call", async () => {
    const files = { "iam.tf": role('name = "till-api"', sending("Allow")) };
    const { found, places } = await diagnose(files, denial("till-api/1"));
    expect([found, places]).toEqual([[], [expect.stringContaining("lets aws_iam_role.api call sqs:SendMessage")]]);
  });

  it("does not blame the role for the organization's policy", async () => {
    const log = denial("till-api/1", " with an explicit deny in a service control policy");
    const diagnosis = await diagnose({ "iam.tf": role('name = "till-api"') }, log);
    expect(diagnosis).toMatchObject({ found: [], advice: ["denied-by-organization"] });
  });

  it("takes no other role for the one that is named", async () => {
    const { found, verdict } = await diagnose({ "iam.tf": role('name = "till-api"') }, denial("deployer/1"));
    expect([found, verdict]).toEqual([[], expect.stringContaining("The role that was refused was not found")]);
  });
});

describe("what an error names", () => {
  const inGroup = (key) => `Error: no luck\n  with module.eks_managed_node_group["${key}"].aws_eks_node_group.this[0],`;

  it.each(["Error: no luck\n  with helm_release.shop,", "Error: UPGRADE FAILED: release shop failed"])(
    "brings the findings about it: %s",
    async (log) => {
      const { found } = await diagnose({ "eks.tf": CLUSTER, "shop.tf": RELEASE }, log);
      expect(found[0]).toMatchObject({ rule: "helm-set-unescaped", basis: "name" });
      expect(found.map(({ rule }) => rule)).not.toContain("node-group-size-invalid");
    },
  );

  it("may be only a key that it quotes", async () => {
    const files = { "eks.tf": CLUSTER.replace("  name ", "  manage_aws_auth_configmap = true\n  name ") };
    const { found } = await diagnose(files, 'Error: nobody knows "manage_aws_auth_configmap"');
    expect(found).toMatchObject([{ rule: "module-argument-unsupported", basis: "name" }]);
  });

  it("may be the service account of a release", async () => {
    const release = RELEASE.replace('"hosts", value = "a,b"', '"serviceAccount.name", value = "clerk"');
    const log = 'pods is forbidden: User "system:serviceaccount:sales:clerk" cannot list resource "pods"';
    const diagnosis = await diagnose({ "shop.tf": release }, log);
    expect(diagnosis).toMatchObject({ advice: ["rbac-forbidden"], places: ["shop.tf: helm_release.shop"] });
  });

  it.each([
    ["whose keys are not known", "for_each = data.aws_subnets.all.tags", 'aws_iam_role.api["a.b"]'],
    ["of a module whose caller is not here", "", "module.platform.aws_iam_role.api"],
  ])("may be a block %s", async (_, repetition, address) => {
    const { places } = await diagnose({ "iam.tf": role(repetition) }, `Error: no luck\n  with ${address},`);
    expect(places).toEqual([expect.stringContaining("iam.tf: aws_iam_role.api")]);
  });

  it("is one entry of a module's call", async () => {
    const named = (key) => diagnose({ "eks.tf": CLUSTER }, inGroup(key).replace("with ", "with module.eks."));
    expect((await named("batch")).found.map(({ rule }) => rule)).toContain("node-group-size-invalid");
    expect(await named("web")).toMatchObject({ found: [], places: ['eks.tf: node group "web" of module.eks'] });
  });

  it("is found in a Terragrunt unit that runs a published module", async () => {
    const unit = `terraform {\n source = "tfr:///terraform-aws-modules/eks/aws?version=21.19.0"\n}\ninputs = {${CLUSTER_INPUTS}}\n`;
    const { found } = await diagnose({ "live/eks/terragrunt.hcl": unit }, inGroup("batch"));
    expect(found.map(({ rule }) => rule)).toContain("node-group-size-invalid");
  });

  it.each([
    'Error from server: deployments.apps "web" is invalid',
    "Warning  BackOff  pod/web-7d9f4b6c8d-x2k9q  Back-off restarting failed container",
    'level=error msg="no luck" object=shop/web',
    "Name: web\nKind: Deployment\nEvents:\n  Warning  Stuck  no luck",
  ])("has a place in a GitOps folder: %s", async (log) => {
    const files = { "apps/web.yaml": WORKLOAD, "apps/kustomization.yaml": "resources: [web.yaml]\n" };
    expect((await diagnose(files, log)).places).toEqual(["apps/web.yaml: Deployment web"]);
  });

  it("is not a word that only happens to be a name, nor an address in a line of progress", async () => {
    const log =
      "# helm_release.shop will be created\n+ cleanup_on_fail = false\nhelm_release.shop: Still creating...\nError: the web is down";
    const diagnosis = await diagnose({ "web.yaml": WORKLOAD, "shop.tf": RELEASE }, log);
    expect(diagnosis).toMatchObject({ found: [], places: [], verdict: "The text matches no known error." });
  });

  it("brings no finding where the error has a cause elsewhere", async () => {
    const log = "Error: another operation (install/upgrade/rollback) is in progress\n  with helm_release.shop,";
    expect(await diagnose({ "shop.tf": RELEASE }, log)).toMatchObject({
      found: [],
      advice: ["helm-operation-pending"],
      places: ["shop.tf: helm_release.shop"],
    });
  });
});

it.each([
  [{ "notes.txt": "" }, "No Terraform or Kubernetes file was read"],
  [{ "iam.tf": role('name = "till-api"') }, "no cluster was read"],
])("says what was not read", async (files, words) => {
  expect((await diagnose(files, "Instances failed to join the kubernetes cluster")).verdict).toContain(words);
});

it("knows Helm's error when the key in it holds quotes", async () => {
  const { found } = await diagnose({ "shop.tf": RELEASE }, String.raw`key "{\"HTTPS\":443}]'" has no value`);
  expect(found).toMatchObject([{ rule: "helm-set-unescaped", basis: "symptom" }]);
});

describe("an error that is no rule's symptom", () => {
  const found = async (files, log) =>
    (await diagnose(files, log)).found.map(({ rule, basis }) => `${rule} by ${basis}`);
  const files = { "main.tf": CLUSTER + RELEASE };
  const parameters = 'parameters: { provisioningMode: efs-ap, fileSystemId: fs-0a1b2c3d, directoryPerms: "700" }';
  const storage = {
    ...textsOf(claimedExample("efs.csi.aws.com").replace("volumeBindingMode: WaitForFirstConsumer", parameters)),
    "main.tf": CLUSTER.replace("addons = {", "addons = { aws-efs-csi-driver = {},") + RELEASE,
  };

  it("brings the finding that is worded like it, and says how little that proves", async () => {
    const log = "the minimum size of a node group is above its maximum size";
    expect(await found(files, log)).toEqual(["node-group-size-invalid by wording"]);
    expect((await diagnose(files, log)).verdict).toContain("may not be its cause");
  });

  it.each([
    "npm ERR! code ELIFECYCLE",
    "TypeError: Cannot read properties of undefined (reading 'size')",
    "fatal: unable to access the repository: Could not resolve host",
    "Error: Error acquiring the state lock: the minimum size of a node group",
  ])("brings nothing for %s", async (log) => {
    expect(await found(files, log)).toEqual([]);
  });

  it("leads from a pod through its claim and class to the driver", async () => {
    const all = await found(storage, 'Error: pod "catalogue" is stuck');
    expect(all).toContain("controller-no-permissions by name");
    expect(all).not.toContain("helm-set-unescaped by name");
  });

  it("brings findings about rights for a denial that says no more", async () => {
    expect(await found(storage, "api error AccessDenied")).toEqual(["controller-no-permissions by wording"]);
  });

  it("leads from a file of a fetched module to its call", async () => {
    const log = 'Error: no luck\n  on .terraform/modules/eks/main.tf line 207, in resource "aws_iam_role" "this":';
    const { found: all } = await diagnose({ "eks.tf": CLUSTER, "shop.tf": RELEASE }, log);
    expect([...new Set(all.map(({ path, basis }) => `${path} by ${basis}`))]).toEqual(["eks.tf by name"]);
  });
});

describe("the kind of failure", () => {
  const first = async (files, log) => (await diagnose(files, log)).found[0]?.rule;
  const bad = (id) => textsOf(RULES.find((rule) => rule.id === id).page().examples.bad);

  it.each([
    ["nodes-have-no-egress", "waiting for at least 2 nodes to join the cluster"],
    ["irsa-subject-mismatch", "InvalidIdentityToken"],
    ["no-default-storage-class", "Warning  FailedBinding"],
  ])("brings %s for a text that it does not list", async (id, log) => {
    expect(
      RULES.find((rule) => rule.id === id)
        .page()
        .symptoms.filter(({ pattern }) => pattern.test(log)),
    ).toEqual([]);
    expect(await first(bad(id), log)).toBe(id);
  });

  it("keeps a finding of another kind from being blamed", async () => {
    expect(await first(bad("irsa-subject-mismatch"), "waiting for at least 2 nodes to join")).toBeUndefined();
  });

  it("keeps a finding about another image from being blamed", async () => {
    expect(await first(bad("image-no-longer-published"), 'Failed to pull image "shop/web:9"')).toBeUndefined();
  });

  it("does not blame one component for the same words in another's log", async () => {
    const words = "failed to refresh cached credentials, no EC2 IMDS role found";
    expect(await first(bad("ebs-csi-no-permissions"), words)).toBe("ebs-csi-no-permissions");
    expect(await first(bad("ebs-csi-no-permissions"), `aws_manager.go:128] ${words}`)).toBeUndefined();
  });
});
