import { expect, it } from "vitest";
import { applyChanges, layOut } from "../../server/edit/layout";
import { claimExample, driverExample } from "../../server/rules/kubernetes/examples";
import { requiring } from "../rules/modules/support";
import { textsOf } from "../support/fixture";
import { checkTexts } from "../support/rules";
import { eksModule, loadBalancerController } from "../support/terraform-texts";

const RULE = "kubernetes-version-unsupported";
const [ON_1_32, ON_1_33] = ["2027-03-22", "2027-03-23"];
const cluster = (more, release = "20.37.2") =>
  eksModule(release, `cluster_version = "1.29"\nenable_cluster_creator_admin_permissions = true\n${more}`);
const managed = (settings) => cluster(`eks_managed_node_groups = {\n  a = { ${settings} }\n  b = { ${settings} }\n}`);

/** The title of the bump and the files after it, which must have one problem less and no new one. */
async function bump(today, ...fixtures) {
  const texts = Object.assign({}, ...fixtures.map(textsOf));
  const problems = ({ findings }) => findings.flatMap(({ rule, severity }) => (severity === "info" ? [] : rule));
  const before = await checkTexts(texts, today);
  const [fix] = before.findings.find(({ rule }) => rule === RULE).fixes;
  const changes = layOut(fix.changes);
  for (const path of Object.keys(texts)) {
    const here = changes.filter((change) => before.pathOf(change) === path);
    texts[path] = applyChanges(texts[path], here);
  }
  const left = problems(await checkTexts(texts, today));
  expect(left.filter((rule) => rule === RULE || !problems(before).includes(rule))).toEqual([]);
  return { title: fix.title, text: Object.values(texts).join("\n").replace(/ +/g, " ") };
}

it.each([
  [ON_1_32, "1.32"],
  [ON_1_33, "1.33"],
  ["2028-08-01", "1.36"],
  ["2028-08-02", "1.37"],
  ["2031-01-01", "1.44"],
])("on %s goes to %s, with all that was pinned", async (today, version) => {
  const { title, text } = await bump(
    today,
    cluster(`cluster_addons = {
      kube-proxy = { addon_version = "v1.28.1-eksbuild.1" }
      coredns    = { addon_version = "v1.10.1-eksbuild.1" }
    }
    eks_managed_node_group_defaults = { ami_type = "AL2_x86_64", ami_release_version = "1.29.3-20240531" }
    eks_managed_node_groups = { a = {}, b = { cluster_version = "1.28" } }`),
  );
  expect(text.match(/(?<=cluster_version = ")[\d.]+/g)).toEqual([version, version]);
  expect(text).not.toMatch(/addon_version|ami_release_version/);
  expect(text).toContain(version === "1.32" ? "AL2_x86_64" : "AL2023_x86_64_STANDARD");
  expect(title).toContain("one minor version at a time");
  expect(title.includes("check that EKS offers it")).toBe(version > "1.36");
});

it("keeps the add-on versions that the new version takes, and another publisher's", async () => {
  const pins = ["v1.19.0-eksbuild.1", "v0.1.0-eksbuild.1"];
  const addons = `vpc-cni = { addon_version = "${pins[0]}" }, acme_agent = { addon_version = "${pins[1]}" }`;
  const { text } = await bump(ON_1_32, cluster(`cluster_addons = { ${addons} }`));
  for (const pin of pins) expect(text).toContain(pin);
});

it("takes a bootstrap script along to AL2023", async () => {
  const { text } = await bump(ON_1_33, managed('ami_type = "AL2_x86_64", pre_bootstrap_user_data = "echo hi"'));
  expect(text.match(/cloudinit_pre_nodeadm = \[/g)).toHaveLength(2);
});

it("holds self-managed nodes that cannot run AL2023", async () => {
  const { text } = await bump(ON_1_33, cluster("self_managed_node_groups = { a = {} }", "20.8.5"));
  expect(text).toMatch(/a = {\s+cluster_version = "1.32"/);
});

it("holds the workers of v17 by the filter for their image", async () => {
  const workers = eksModule("17.24.0", 'cluster_version = "1.21"\nworker_groups = [{ name = "a" }, { name = "b" }]');
  expect((await bump(ON_1_33, workers)).text.match(/worker_ami_name_filter.*/g)).toEqual([
    'worker_ami_name_filter = "amazon-eks-node-1.32-v*"',
  ]);
});

it("writes no image type that the provider would reject", async () => {
  const nodes = 'eks_managed_node_groups = { a = { ami_type = "AL2_x86_64" } }';
  const { text } = await bump(
    ON_1_33,
    eksModule("19.21.0", `cluster_version = "1.29"\n${nodes}`),
    requiring("aws", "~> 4.0"),
  );
  expect(text).toContain("ami_type = null");
});

it("keeps Amazon Linux 2 where pods borrow the nodes' role", async () => {
  const policy =
    'iam_role_additional_policies = { ebs = "arn:aws:iam::aws:policy/service-role/AmazonEBSCSIDriverPolicy" }';
  const nodes = `eks_managed_node_groups = { a = { use_custom_launch_template = false, ${policy} } }`;
  const { title } = await bump(ON_1_32, cluster(`cluster_addons = { aws-ebs-csi-driver = {} }\n${nodes}`));
  expect(title).toContain("keep Amazon Linux 2");
});

it("tells the controller its VPC when the nodes come to hide instance metadata", async () => {
  const { text } = await bump(ON_1_32, managed("use_custom_launch_template = false"), loadBalancerController("1.8.1"));
  expect(text).toMatch(/vpcId[^]*module.vpc.vpc_id/);
});

it("gives claims a default class in place of gp2", async () => {
  const { text } = await bump(ON_1_32, cluster(driverExample()), claimExample());
  expect(text).toContain("defaultStorageClass");
});

it("names gp2 where no driver can make a default class", async () => {
  const { text } = await bump(ON_1_32, cluster(""), claimExample());
  expect(text).toContain("storageClassName: gp2");
});

it.each([
  ["1.29", "1.32"],
  ["${local.version}", "${local.version}"],
])("moves the look-up of an image for %s", async (written, expected) => {
  const { text } = await bump(
    ON_1_32,
    eksModule(
      "20.37.2",
      "cluster_version = local.version\neks_managed_node_groups = { a = { ami_id = data.aws_ami.a.id } }",
    ),
    `
    locals {
      version = "1.29"
    }
    data "aws_ami" "a" {
      filter {
        values = ["amazon-eks-node-${written}-v*"]
      }
    }`,
  );
  expect(text).toContain(`amazon-eks-node-${expected}-v*`);
});

it("says that an image which is pinned by its id stays", async () => {
  expect((await bump(ON_1_32, managed('ami_id = "ami-1"'))).title).toContain("replace the pinned AMI");
});
