import { describe, expect, it } from "vitest";
import { afterFix, fixIdsIn, problemsIn, PROVIDER } from "./support";

const KIT = `
variable "release" {
  default = "1.35"
}
variable "image" {
  default = "AL2_x86_64"
}
resource "aws_eks_cluster" "this" {
  name    = "quince"
  version = var.release
}
resource "aws_eks_node_group" "this" {
  cluster_name = aws_eks_cluster.this.name
  ami_type     = var.image
}
`;
const MODERN = 'image = "AL2023_x86_64_STANDARD"';
const SOURCE = 'source = "acme/kit/aws"\n  version = "~> 2.0"';
const RECORD = {
  Key: "kit",
  Source: "registry.terraform.io/acme/kit/aws",
  Version: "2.1.0",
  Dir: ".terraform/modules/kit",
};

const project = (lines, { source = SOURCE, record = {}, kit = KIT } = {}) => ({
  "main.tf": `${PROVIDER}\nmodule "kit" {\n  ${source}\n  ${lines}\n}\n`,
  ".terraform/modules/modules.json": JSON.stringify({ Modules: [{ ...RECORD, ...record }] }),
  ".terraform/modules/kit/main.tf": kit,
});
const ENDED = `release = "1.29"\n  ${MODERN}`;

describe("an installed module", () => {
  it("has its finding and its fix where the user wrote the value", async () => {
    expect(await problemsIn(project(ENDED))).toEqual(['kubernetes-version-unsupported main.tf: "1.29"']);
    expect(await problemsIn(await afterFix(project(ENDED), "bump-kubernetes-version"))).toEqual([]);
  });

  it("has a faulty default reported at the call, and cured by an argument", async () => {
    expect(await problemsIn(project(""))).toEqual(['al2-ami-unavailable main.tf: module "kit"']);
    const files = await afterFix(project(""), "use-al2023");
    expect(files["main.tf"]).toMatch(/image += "AL2023_x86_64_STANDARD"/);
    expect(files[".terraform/modules/kit/main.tf"]).toBe(KIT);
  });

  it("is never edited, even where nothing else would cure the fault", async () => {
    const files = project("", { kit: KIT.replace("var.image", '"AL2_x86_64"') });
    expect(await problemsIn(files)).toEqual(['al2-ami-unavailable main.tf: module "kit"']);
    expect(await fixIdsIn(files)).toEqual([]);
  });

  it("is matched in Terraform's spelling of a Git source", async () => {
    const source = 'source = "github.com/acme/kit?ref=v2"';
    const record = { Source: "git::https://github.com/acme/kit.git?ref=v2", Version: undefined };
    expect(await problemsIn(project(ENDED, { source, record }))).toHaveLength(1);
  });

  it("owns the manifests beside its root", async () => {
    const claim =
      "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata:\n  name: data\nspec:\n  accessModes: [ReadWriteOnce]\n  resources: { requests: { storage: 1Gi } }\n";
    const problems = await problemsIn({ ...project(MODERN), "k8s/claim.yaml": claim });
    expect(problems).toEqual([expect.stringMatching(/^no-default-storage-class k8s\/claim.yaml/)]);
  });

  it.each([
    ["another version", { record: { Version: "1.9.0" } }],
    ["another source", { record: { Source: "registry.terraform.io/acme/other/aws" } }],
    [
      "another ref",
      { source: 'source = "github.com/acme/kit?ref=v3"', record: { Source: "github.com/acme/kit?ref=v2" } },
    ],
    ["a folder outside .terraform", { record: { Dir: "../.." } }],
    ["a folder that is gone", { record: { Dir: ".terraform/modules/gone" } }],
  ])("is not trusted with %s", async (_, options) => {
    expect(await problemsIn(project(ENDED, options))).toEqual([]);
  });

  it("survives a manifest that does not parse", async () => {
    expect(await problemsIn({ ...project(ENDED), ".terraform/modules/modules.json": '{"Modules":[{' })).toEqual([]);
  });

  it("is read where its files show that a likely fork is only a namesake", async () => {
    const source = 'source = "acme/eks/aws"\n  version = "20.37.2"';
    const record = { Source: "registry.terraform.io/acme/eks/aws", Version: "20.37.2" };
    const kit = `${KIT.replace("var.image", "null")}variable "cluster_version" {}`;
    const files = project('cluster_version = "1.29"', { source, record, kit });
    expect(await problemsIn({ "main.tf": files["main.tf"] })).toHaveLength(1);
    expect(await problemsIn(files)).toEqual([]);
  });

  it("gives way to the tables for a known module", async () => {
    const source = 'source = "terraform-aws-modules/eks/aws"\n  version = "20.37.2"';
    const record = { Source: "registry.terraform.io/terraform-aws-modules/eks/aws", Version: "20.37.2" };
    expect(await problemsIn(project('cluster_version = "1.35"', { source, record }))).toEqual([]);
  });
});
