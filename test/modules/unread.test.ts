import { describe, expect, it } from "vitest";
import { CLAIM } from "../estate/parts";
import { noticesIn, problemsIn, PROVIDER } from "./support";

const object = (apiVersion, kind, rest = "") =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: it\n${rest}`;
const CLUSTER = "the EKS cluster";

describe("a definition that is not read", () => {
  it.each([
    [
      "a.jsonnet",
      "jsonnet",
      CLUSTER,
      { "a.jsonnet": "import 'lib/c.libsonnet'", "lib/c.libsonnet": "{ apiVersion: 'eksctl.io/v1alpha5' }" },
    ],
    [
      "app/lib/stack.py",
      "an AWS CDK app",
      CLUSTER,
      { "app/cdk.json": "{}", "app/lib/stack.py": "eks.Cluster(self)", "app/a.py": "c.add_helm_chart(x)" },
    ],
    ["main.go", "a Pulumi program", CLUSTER, { "Pulumi.yaml": "name: a", "main.go": 'eks.NewCluster(ctx, "a")' }],
    ["Pulumi.yaml", "a Pulumi program", CLUSTER, { "Pulumi.yaml": "resources:\n  a:\n    type: eks:Cluster" }],
    [
      "a.json",
      "a CloudFormation template",
      CLUSTER,
      { "a.json": '{"Resources": {"A": {"Type": "AWS::EKS::Cluster"}}}' },
    ],
    ["a.yaml", "a definition for Crossplane", CLUSTER, { "a.yaml": object("eks.aws.upbound.io/v1beta2", "Cluster") }],
    [
      "a.yaml",
      "a definition for AWS Controllers",
      "the IAM roles",
      { "a.yaml": object("iam.services.k8s.aws/v1alpha1", "Role") },
    ],
    [
      "a.yaml",
      "a definition for Cluster API",
      CLUSTER,
      { "a.yaml": object("controlplane.cluster.x-k8s.io/v1beta2", "AWSManagedControlPlane") },
    ],
    ["a.yaml.j2", "a template", CLUSTER, { "a.yaml.j2": object("eksctl.io/v1alpha5", "ClusterConfig") }],
    ["up.sh", "a script", CLUSTER, { "up.sh": "eksctl create cluster \\\n  --name a" }],
    [
      "a.sh",
      "a script, like 1 more",
      "what it may install",
      { "a.sh": "helm install a b", "b.sh": "helm upgrade -i c d" },
    ],
    [
      ".github/workflows/a.yml",
      "a script",
      "what it may install",
      { ".github/workflows/a.yml": "steps:\n  - run: helm upgrade a b" },
    ],
  ])("is listed once at %s as %s", async (path, kind, unchecked, files) => {
    expect(await noticesIn(files)).toEqual([
      expect.stringMatching(`^${path}: This is ${kind}.* Not checked: ${unchecked}`),
    ]);
  });

  it.each([
    ["a dashboard", { "a.jsonnet": "{ title: 'EKS' }" }],
    ["a program that is no app", { "a.ts": "new eks.Cluster(this)" }],
    ["an app with no cluster", { "cdk.json": "{}", "a.ts": "new ecs.Cluster(this)" }],
    [
      "an app's tests and output",
      { "cdk.json": "{}", "test/a.ts": "new eks.Cluster(this)", "cdk.out/a.json": '{"Type": "AWS::EKS::Cluster"}' },
    ],
    ["a comment", { "a.sh": "# helm install a b" }],
    [
      "a script that runs files which are read",
      { "a.sh": "eksctl create cluster \\\n -f c.yaml\nkubectl apply -f k8s/" },
    ],
    ["a bucket", { "a.yaml": object("s3.aws.upbound.io/v1beta1", "Bucket") }],
    ["an excluded file", { "a.sh": "helm install a b", ".eks-preflight.yaml": "exclude: [a.sh]" }],
    ["an ignored file", { "a.sh": "helm install a b", ".gitignore": "a.sh" }],
  ])("is not %s", async (_, files) => {
    expect(await noticesIn(files)).toEqual([]);
  });

  it("ends where jsonnet imports in a circle", async () => {
    const files = {
      "a.jsonnet": "import 'b.libsonnet'",
      "b.libsonnet": "import 'c.libsonnet'",
      "c.libsonnet": "import 'b.libsonnet' + 'eksctl.io/v1alpha5'",
    };
    expect(await noticesIn(files)).toHaveLength(1);
  });
});

describe("what an unread definition may supply", () => {
  const config = (rest) =>
    `${object("eksctl.io/v1alpha5", "ClusterConfig")}  region: eu-west-1\n  version: "1.35"\nmanagedNodeGroups: [{ name: a }]\n${rest}`;
  const noDriver = {
    "prod/cluster.yaml": config(""),
    "prod/claim.yaml": CLAIM,
  };
  const noRole = { "prod/cluster.yaml": config("addons: [{ name: aws-ebs-csi-driver }]") };
  const ADD = "eksctl create addon --name aws-ebs-csi-driver";
  const association = (name) =>
    object("eks.services.k8s.aws/v1alpha1", "PodIdentityAssociation", `spec:\n  serviceAccount: ${name}\n`);

  it.each([
    ["a script that installs the driver", noDriver, { "scripts/a.sh": ADD }],
    ["a script that is kept off the list", noDriver, { "a.sh": ADD, ".eks-preflight.yaml": "exclude: [a.sh]" }],
    ["an association for the account", noRole, { "prod/a.yaml": association("ebs-csi-controller-sa") }],
    ["a command for an account in a variable", noRole, { "a.sh": 'eksctl create iamserviceaccount --name "$SA"' }],
    [
      "a policy that Crossplane attaches",
      noRole,
      { "a.yaml": object("iam.aws.upbound.io/v1beta1", "RolePolicyAttachment") },
    ],
  ])("silences a finding: %s", async (_, files, more) => {
    expect(await problemsIn(files)).toHaveLength(1);
    expect(await problemsIn({ ...files, ...more })).toEqual([]);
  });

  it.each([
    ["a script that installs something else", noDriver, { "scripts/a.sh": "helm install redis redis" }],
    ["a script of another stage", noDriver, { "dev/a.sh": ADD }],
    [
      "an app with a cluster of its own",
      noDriver,
      { "app/cdk.json": "{}", "app/a.ts": "new eks.Cluster(a); new EbsCsiDriverAddOn()" },
    ],
    ["an association for another account", noRole, { "prod/a.yaml": association("shop") }],
  ])("leaves a finding: %s", async (_, files, more) => {
    expect(await problemsIn({ ...files, ...more })).toHaveLength(1);
  });
});

describe("a remote module that is not installed", () => {
  const calling = (source, lines = "", name = "it") => `\nmodule "${name}" {\n  source = "${source}"\n  ${lines}\n}\n`;

  it.each([
    ["acme/eks/aws", "", `${CLUSTER}.*terraform init.*a fork of terraform-aws-modules/eks/aws`],
    ["git::https://git.acme.io/infra/kit.git", 'release = "1.31"\n  subnets = []', CLUSTER],
    ["github.com/acme/modules//eks", "", CLUSTER],
    ["github.com/acme/traefik//eks", "", "what it may install"],
    ["acme/eks-workers/aws", "", "the nodes"],
    ["acme/eks/aws//modules/irsa", "", "the IAM roles"],
    ["github.com/acme/cloud-cert-manager", "", "what it may install"],
    ["acme/logging/aws", 'cluster_name = "a"', "what it may install"],
  ])("is listed: %s", async (source, lines, unchecked) => {
    expect(await noticesIn(PROVIDER + calling(source, lines))).toEqual([
      expect.stringMatching(`Not checked: ${unchecked}`),
    ]);
  });

  it.each([
    ["acme/s3-bucket/aws", ""],
    ["acme/ecs-cluster/aws", 'cluster_name = "a"'],
    ["acme/rds-cluster/aws", 'engine_version = "1.20"'],
    ["acme/kubernetes-engine/google", 'kubernetes_version = "1.31"'],
    ["acme/iam-role/aws", ""],
    ["acme/eks/aws", "enabled = false"],
  ])("cannot matter: %s %s", async (source, lines) => {
    expect(await noticesIn(PROVIDER + calling(source, lines))).toEqual([]);
  });

  it("is listed once, and without its credentials", async () => {
    const source = "git::https://ci:hunter2@git.acme.io/eks.git?sshkey=hunter2";
    const notices = await noticesIn(PROVIDER + calling(source) + calling(source, "", "other"));
    expect(notices).toEqual([expect.stringContaining("The module git.acme.io/eks is not installed")]);
  });

  it("says when init installed something else", async () => {
    const manifest = '{"Modules": [{"Key": "it", "Source": "acme/eks/aws", "Version": "1.0.0"}]}';
    const files = {
      "main.tf": PROVIDER + calling("acme/eks/aws", 'version = "2.0.0"'),
      ".terraform/modules/modules.json": manifest,
    };
    expect(await noticesIn(files)).toEqual([expect.stringContaining("installed from another source or version")]);
  });
});
