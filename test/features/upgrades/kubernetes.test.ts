import { relative } from "node:path/posix";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { planMarkdown } from "../../../server/features/upgrades/kubernetes/markdown";
import { allSteps, blockersOf } from "../../../server/features/upgrades/kubernetes/plan";
import { planUpgrade } from "../../../server/service/kubernetes/planning";
import { Revision } from "../../../server/service/kubernetes/revision";
import { upgradeKubernetes } from "../../../server/service/kubernetes/writing";
import { createService } from "../../../server/service/service";
import { textOf } from "../../../server/syntax/source";
import { memoryHost, WORKSPACE } from "../../support/fixture";

const serviceFor = (files) =>
  createService({ folders: [WORKSPACE], host: memoryHost(files, "2026-12-25"), log: (text) => expect.fail(text) });

async function planned(files, to) {
  const plan = await planUpgrade(serviceFor(files), [WORKSPACE], { to });
  const [cluster] = plan.clusters;
  const steps = cluster.hops.flatMap((hop) => allSteps(hop.steps).map((step) => ({ ...step, to: hop.to.version })));
  const obstacles = steps
    .filter(({ finding }) => finding)
    .map(({ to: hop, phase, finding }) => `${hop} ${phase} ${finding.rule} ${textOf(finding.at)}`);
  return { plan, cluster, steps, obstacles, cures: steps.map(({ cure }) => cure).join("\n") };
}

async function written(files, paths = [""], options = {}) {
  const within = paths.map((path) => (path ? `${WORKSPACE}/${path}` : WORKSPACE));
  const { rewrites, notes } = await upgradeKubernetes(serviceFor(files), within, options);
  const texts = Object.fromEntries(rewrites.map(({ before, after }) => [relative(WORKSPACE, before.path), after]));
  const listed = (kind) => notes.flatMap((note) => (note.kind === kind ? note.message : [])).join("\n");
  return { texts, listed };
}

const PROVIDERS = `provider "aws" {}
provider "helm" {
  kubernetes = { host = module.eks.cluster_endpoint }
}
`;

const eks = (version, body = "", release = "20.37.2") => `
module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "${release}"

  cluster_name                             = "books"
  cluster_version                          = ${version.startsWith("1.") ? `"${version}"` : version}
  cluster_endpoint_public_access           = true
  enable_cluster_creator_admin_permissions = true
${body}
}
`;

const group = (lines) => `  eks_managed_node_groups = {\n    main = {\n      ${lines}\n    }\n  }`;
const addon = (name, version) => `  cluster_addons = {\n    ${name} = { addon_version = "${version}" }\n  }`;

const karpenter = (version, more = "") => `
resource "helm_release" "karpenter" {
  name       = "karpenter"
  namespace  = "kube-system"
  repository = "oci://public.ecr.aws/karpenter"
  chart      = "karpenter"
  version    = "${version}"
  values     = [yamlencode({ settings = { clusterName = "books" }${more} })]
}
`;

const object = (apiVersion, kind, spec) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: { name: web }\nspec: ${spec}\n`;
const CLOSED_BUDGET = object(
  "policy/v1",
  "PodDisruptionBudget",
  "{ maxUnavailable: 0, selector: { matchLabels: { a: b } } }",
);
const FLOW_SCHEMA = object("flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", "{}");

describe("the plan", () => {
  it("names each obstacle once, at the first hop that it blocks, and where it is written today", async () => {
    const nodes = group('ami_release_version = "1.30.4-20240917"\n      ami_type            = "AL2_x86_64"');
    const main = PROVIDERS + eks("1.30", `${nodes}\n${addon("coredns", "v1.10.1-eksbuild.4")}`) + karpenter("1.0.8");
    const { obstacles, cures } = await planned(
      { "main.tf": main, "a.yaml": FLOW_SCHEMA, "b.yaml": CLOSED_BUDGET },
      "1.34",
    );
    expect(obstacles).toEqual([
      "1.31 before node-drain-blocked 0",
      '1.31 nodes ami-release-mismatch "1.30.4-20240917"',
      '1.32 before chart-kubernetes-mismatch "1.0.8"',
      '1.32 before addon-version-mismatch "v1.10.1-eksbuild.4"',
      "1.32 before kubernetes-api-removed flowcontrol.apiserver.k8s.io/v1beta3",
      '1.33 before al2-ami-unavailable "AL2_x86_64"',
    ]);
    expect(cures).toMatch(
      /from chart 1\.0\.8 to 1\.2\.\d+, the last patch after 1\.2\.0, the lowest that covers both 1.31 and 1.32/,
    );
    expect(cures).toMatch(/from chart 1\.2\.\d+ to 1\.5\.[^]*from chart 1\.5\.\d+ to 1\.6\./);
    expect(cures).toMatch(/Pin coredns to v1\.11\.4-eksbuild\.\d+, which EKS offers for both/);
  });

  it("says what a chart's move changes: its values, its APIs and its rights", async () => {
    const role = `
module "karpenter" {
  source  = "terraform-aws-modules/eks/aws//modules/karpenter"
  version = "20.37.2"

  cluster_name                    = module.eks.cluster_name
  enable_v1_permissions           = true
  create_pod_identity_association = true
}`;
    const main = PROVIDERS + eks("1.31") + role + karpenter("1.0.8", ", webhook = { enabled = false }");
    const pool = object("karpenter.sh/v1beta1", "NodePool", "{}");
    const { steps } = await planned({ "main.tf": main, "pool.yaml": pool }, "1.35");
    const brought = steps.flatMap(({ to, consequences }) => consequences.map(({ finding }) => `${to} ${finding.rule}`));
    expect(brought).toEqual(
      expect.arrayContaining([
        "1.32 unknown-chart-value",
        "1.32 kubernetes-api-removed",
        "1.35 controller-policy-outdated",
      ]),
    );
  });

  it("names the releases of the module and the provider that AL2023 needs", async () => {
    const provider = 'terraform {\n  required_providers {\n    aws = { version = "~> 4.67" }\n  }\n}\n';
    const main = provider + eks("1.32", "  self_managed_node_groups = { main = {} }", "19.21.0");
    const { steps } = await planned({ "main.tf": PROVIDERS + main });
    const [{ consequences }] = steps.filter(({ finding }) => finding?.rule === "al2-ami-unavailable");
    expect(consequences.map(({ at, cure }) => `${textOf(at)} ${cure}`)).toEqual([
      expect.stringMatching(/^"19.21.0" .* to 20\.9\.0 or later/),
      expect.stringMatching(/^"~> 4.67" .* to 5\.40\.0 or later/),
    ]);
  });

  it("knows that a group from before 1.30 stays on Amazon Linux 2, and loses user data on AL2023", async () => {
    const main =
      PROVIDERS + eks("1.29", group('post_bootstrap_user_data = "echo"\n      enable_bootstrap_user_data = true'));
    const { steps } = await planned({ "main.tf": main }, "1.33");
    expect(steps.flatMap(({ to, finding }) => (finding ? `${to} ${finding.rule}` : []))).toEqual([
      "1.33 al2-ami-unavailable",
      "1.33 al2023-user-data-ignored",
    ]);
  });

  it("moves lagging nodes only when the skew would break", async () => {
    const main = PROVIDERS + eks("1.33", group('ami_type = "BOTTLEROCKET_x86_64"\n      cluster_version = "1.32"'));
    expect((await planned({ "main.tf": main }, "1.36")).obstacles).toEqual(['1.36 before node-version-skew "1.32"']);
  });

  it("blocks on a look-up that lacks the new version", async () => {
    const lookUp = 'locals {\n  version = "1.33"\n  proxy   = { "1.33" = "v1.33.0-eksbuild.2" }[local.version]\n}\n';
    const body = "  cluster_addons = { kube-proxy = { addon_version = local.proxy } }";
    const files = { "main.tf": PROVIDERS + lookUp + eks("local.version", body) };
    expect(blockersOf((await planned(files)).cluster)).toMatchObject([
      { cure: expect.stringContaining("work for 1.34") },
    ]);
    expect((await written(files)).texts).toEqual({});
  });

  it("is not blocked by faults that have nothing to do with it, nor by what is suppressed", async () => {
    const budget = CLOSED_BUDGET.replace("spec:", "# eks-preflight: ignore node-drain-blocked\nspec:");
    const main = PROVIDERS + eks("1.34", group("min_size = 3\n      max_size = 1"));
    expect((await planned({ "main.tf": main, "b.yaml": budget })).obstacles).toEqual([]);
  });

  it("keeps the user's words from being Markdown", async () => {
    const { plan } = await planned({ "main.tf": PROVIDERS + eks("1.34").replace("books", "<b>[a](b)\\n# c") });
    const page = planMarkdown(plan, { nameOf: () => "", linkTo: () => ({ label: "`", address: "x" }) });
    expect(page).toContain("## \\<b\\>\\[a\\](b) \\# c (module.eks)");
    expect(page).toContain("- [ ] [`` ` ``](<x>) Move module.eks from 1.34 to 1.35.");
  });
});

describe("the written hop", () => {
  it("is the next one only, and lists what it cannot write", async () => {
    const body = `${group('ami_type = "AL2_x86_64"')}\n${addon("kube-proxy", "v1.31.2-eksbuild.3")}`;
    const { texts, listed } = await written({
      "main.tf": PROVIDERS + eks("1.31", body) + karpenter("1.1.1"),
      "b.yaml": CLOSED_BUDGET,
    });
    expect(Object.keys(texts)).toEqual(["main.tf"]);
    for (const part of [/= "1\.32"/, /"v1\.32\.\d+-eksbuild/, /version {4}= "1\.2\./, /AL2_x86_64/])
      expect(texts["main.tf"]).toMatch(part);
    expect(listed("person")).toContain("allows no eviction");
  });

  it("rewrites an API version, and keeps line ends", async () => {
    const scaler = object(
      "autoscaling/v2beta2",
      "HorizontalPodAutoscaler",
      "{ maxReplicas: 2, scaleTargetRef: { kind: a, name: b } }",
    );
    const { texts } = await written({ "main.tf": PROVIDERS + eks("1.25"), "a.yaml": scaler.replaceAll("\n", "\r\n") });
    expect(texts["a.yaml"]).toMatch(/^apiVersion: autoscaling\/v2\r\n/);
  });

  it("waits for a migration that no edit can make", async () => {
    const { texts, listed } = await written({ "main.tf": PROVIDERS + eks("1.30") + karpenter("0.37.0") });
    expect(texts).toEqual({});
    expect(listed("person")).toContain("stop at 1.0");
  });

  const CALL = 'provider "aws" {}\nmodule "shared" {\n  source = "../shared"\n}\n';
  const SHARED = { "dev/main.tf": CALL, "prod/main.tf": CALL, "shared/main.tf": eks("1.33") };

  it("refuses to change another root that shares the value, and moves both together", async () => {
    const { texts, listed } = await written(SHARED, ["dev"]);
    expect(texts).toEqual({});
    expect(listed("alone")).toContain("would also change prod, through main.tf");
    expect((await written(SHARED)).texts["shared/main.tf"]).toContain('"1.34"');
  });

  const withVariables = (body) => ({
    "main.tf": `provider "aws" {}\nvariable "kubernetes" {}\n${eks("var.kubernetes", body)}`,
    "envs/dev.tfvars": 'kubernetes = "1.33"\n',
    "envs/prod.tfvars": 'kubernetes = "1.33"\n',
  });

  it("takes one environment, by its file or its name", async () => {
    const expected = { "envs/dev.tfvars": 'kubernetes = "1.34"\n' };
    expect((await written(withVariables(), ["envs/dev.tfvars"])).texts).toEqual(expected);
    expect((await written(withVariables(), [""], { clusters: ["dev"] })).texts).toEqual(expected);
  });

  it.each([
    ["its name", { clusters: ["dev"] }],
    ["--var-file", { varFiles: [`${WORKSPACE}/envs/dev.tfvars`] }],
  ])("refuses when an environment chosen by %s shares an add-on's pin", async (_, options) => {
    const { texts, listed } = await written(withVariables(addon("vpc-cni", "v1.17.1-eksbuild.1")), [""], options);
    expect(texts).toEqual({});
    expect(listed("alone")).toContain("with envs/prod.tfvars, through main.tf");
  });

  const NODE_CLASS = object("karpenter.k8s.aws/v1", "EC2NodeClass", "{ amiSelectorTerms: [{ alias: al2@latest }] }");
  const APPLICATION = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: karpenter }
spec:
  destination: { server: "https://kubernetes.default.svc", namespace: kube-system }
  source:
    repoURL: public.ecr.aws
    chart: karpenter/karpenter
    targetRevision: 1.2.0
    helm: { valuesObject: { settings: { clusterName: books } } }
`;

  it.each([
    ["a manifest", NODE_CLASS],
    ["a chart that Argo CD delivers", APPLICATION],
  ])("refuses when the environments share %s", async (_, text) => {
    const files = { ...withVariables(), "k8s/shared.yaml": text, "envs/dev.tfvars": 'kubernetes = "1.32"\n' };
    const { texts, listed } = await written({ ...files, "envs/prod.tfvars": 'kubernetes = "1.32"\n' }, [
      "envs/dev.tfvars",
    ]);
    expect(texts).toEqual({});
    expect(listed("alone")).toContain("with envs/prod.tfvars, through shared.yaml");
  });

  it("refuses to move a second cluster of the same root", async () => {
    const second = eks("local.version").replace('"eks"', '"other"').replace("books", "films");
    const main = `provider "aws" {}\nlocals {\n  version = "1.33"\n}\n${eks("local.version")}${second}`;
    expect((await written({ "main.tf": main }, [""], { clusters: ["books"] })).listed("alone")).toContain(
      "module.other",
    );
  });
});

it("a revision finds every line that no round has touched where it was", () => {
  const edit = fc.record({ line: fc.nat(7), text: fc.stringMatching(/^[a-c]{0,6}$/) });
  const property = fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
    const lines = Array.from({ length: 8 }, (_, index) => `x${index}`);
    const original = lines.join("\n");
    const spanOf = (index) => {
      const start = lines.slice(0, index).join("\n").length + Math.sign(index);
      return { file: { path: "/a.txt", text: lines.join("\n") }, start, end: start + lines[index].length };
    };
    let revision = new Revision();
    for (const { line, text } of edits) {
      revision = revision.with([{ ...spanOf(line), text: `y${text}` }]);
      lines[line] = `y${text}`;
    }
    for (const index of lines.keys()) {
      const origin = revision.originOf(spanOf(index));
      expect([origin.file.text, textOf(origin)]).toEqual([original, `x${index}`]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it("plans the same for a root that seems set aside", async () => {
  const main = PROVIDERS + eks("1.33") + karpenter("1.5.0");
  const { obstacles } = await planned({ "eks/main.tf": main }, "1.34");
  expect(obstacles).not.toEqual([]);
  expect((await planned({ "legacy/main.tf": main }, "1.34")).obstacles).toEqual(obstacles);
});
