import { expect, test } from "vitest";
import { call, requiring, upgraded } from "./support";

const PROVIDER = 'provider "helm" {\nkubernetes {\nconfig_path = "~/.kube/config"\n}\n}\n';
const RELEASE =
  'resource "helm_release" "web" {\nname = "web"\nchart = "./web"\n\nset {\nname = "a" # first\nvalue = 1\n}\n}\n';
const root = (version) => `${requiring("helm", version)}${PROVIDER}\nmodule "web" {\nsource = "../web"\n}\n`;
const SHARED = {
  "one/main.tf": root("~> 2.9"),
  "two/main.tf": root("2.17.0"),
  "web/main.tf": requiring("helm", ">= 2.0") + RELEASE,
};

test("rewrites the blocks, the readers of metadata and the constraint, and names the lock file", async () => {
  const { main, listed } = await upgraded("helm", {
    "main.tf": `${requiring("helm", "~> 2.9")}${PROVIDER}${RELEASE}output "v" {\nvalue = helm_release.web.metadata[0].version\n}\n`,
    ".terraform.lock.hcl": 'provider "registry.terraform.io/hashicorp/helm" {\nversion = "2.17.0"\n}\n',
  });
  for (const text of ['"~> 3.0"', "kubernetes = {", 'name = "a" # first', "set = [", "metadata.version"])
    expect(main).toContain(text);
  expect(listed("person")).toContain("terraform init -upgrade");
});

test("upgrades the roots that share a module together", async () => {
  const { files } = await upgraded("helm", SHARED);
  expect(Object.keys(files)).toEqual(Object.keys(SHARED));
  expect(files["web/main.tf"]).toContain('">= 3.0"');
});

test("leaves a module that a root outside the paths shares", async () => {
  const { files, listed } = await upgraded("helm", SHARED, ["one"]);
  expect(files).toEqual({});
  expect(listed("alone")).toContain("shared with the root ../two");
});

test("leaves a root with a module that is written for provider 2", async () => {
  const addons = call("addons", "", "1.21.0", "").replace("terraform-aws-modules/", "aws-ia/eks-blueprints-addons/aws");
  const { files, listed } = await upgraded("helm", { "main.tf": PROVIDER + addons });
  expect(files).toEqual({});
  expect(listed("alone")).toContain("module.addons");
});

test("applies the safe fix for a fault that the new version brings", async () => {
  const exec = 'exec {\napi_version = "client.authentication.k8s.io/v1alpha1"\ncommand = "aws"\n}\n';
  const { main } = await upgraded("helm", {
    "main.tf": `${requiring("helm", "2.4.1")}provider "helm" {\nkubernetes {\n${exec}}\n}\nresource "helm_release" "web" {}\n`,
  });
  expect(main).toContain("client.authentication.k8s.io/v1beta1");
});

test("applies it in a folder that seems set aside too", async () => {
  const exec = 'exec {\napi_version = "client.authentication.k8s.io/v1alpha1"\ncommand = "aws"\n}\n';
  const main = `${requiring("helm", "2.4.1")}provider "helm" {\nkubernetes {\n${exec}}\n}\nresource "helm_release" "web" {}\n`;
  const { files } = await upgraded("helm", { "legacy/main.tf": main });
  expect(files["legacy/main.tf"]).toContain("client.authentication.k8s.io/v1beta1");
});
