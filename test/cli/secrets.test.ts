import { describe, expect, test } from "vitest";
import { projectInProcess } from "../support/in-process";
import { rulesOf } from "./samples";

const SECRET = /hunter/;
const VARIABLE = 'variable "password" {\n  sensitive = true\n}\n';
const MAIN = `provider "aws" {}

variable "release" {}

module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.37.2"

  cluster_name                   = "shop"
  cluster_version                = var.release
  cluster_endpoint_public_access = true
}
`;
const OLD = 'release = "1.21"\n';

async function outputOf(files, ...commands) {
  const { run } = projectInProcess({ "main.tf": MAIN, "variables.tf": VARIABLE, ...files });
  const results = await Promise.all(
    commands.map(async (args) => await run(args, { input: "unsupported Kubernetes version 1.21" })),
  );
  expect(results.map(({ status }) => status)).not.toContain(2);
  return results.map(({ stdout, stderr }) => stdout + stderr).join("");
}

describe("a syntax error shows no secret", () => {
  const inVarFile = (text, name = "terraform.tfvars") => ({ [name]: text });
  const declared = (text) => ({ "variables.tf": text });
  test.each([
    ["a bad escape", inVarFile('password = "hunter\\qhunter"\n')],
    ["no quotes", inVarFile("password = hunter hunter2\n")],
    ["no equals sign", inVarFile('password "hunter"\n')],
    ["a value over two lines", inVarFile('password = "hunter\nhunter2"\n')],
    ["an open heredoc", inVarFile("password = <<EOT\nhunter\nhunter2=\n")],
    ["a second setting", inVarFile('password = "a"\npassword = "hunter"\n')],
    ["two settings in a line", inVarFile('release = "1.36", password = "hunter"\n')],
    ["JSON", inVarFile('{ "release": "1.36" "password": "hunter" }', "a.auto.tfvars.json")],
    ["a file that no root loads", { "vars/x/y/z/prod.tfvars": 'password = "hunter\\q"\n' }],
    ["a broken declaration", { ...declared(VARIABLE.slice(0, -2)), ...inVarFile('password = "hunter\\q"\n') }],
    ["a default", declared('variable "password" {\n  default = "hunter\\q"\n  sensitive = true\n}\n')],
    ["a one-line block", declared('variable "password" { sensitive = true, default = "hunter" }\n')],
    ["an override file", { "override.tf": 'variable "password" {\n  default = "a" hunter\n}\n' }],
    ["a call of sensitive()", declared('locals {\n  a = sensitive("hunter\\q")\n}\n')],
    [
      "a module call",
      { "db/main.tf": VARIABLE, ...declared('module "db" {\n  source = "./db"\n  password = "hunter" x\n}\n') },
    ],
  ])("with %s", async (_, files) => {
    const output = await outputOf(files, ["check"]);
    expect(output).toContain("[syntax-error]");
    expect(output).not.toMatch(SECRET);
  });

  test("in any format", async () => {
    const formats = ["json", "sarif", "github"].map((format) => ["check", "--format", format]);
    const files = { "a.auto.tfvars": 'password = "a"\npassword = hunter hunter2\nb = "${hunter hunter}"' };
    expect(await outputOf(files, ...formats, ["graph"])).not.toMatch(SECRET);
  });

  test("after the first error, where the message is our own parser's", async () => {
    const output = await outputOf(inVarFile('release = @\npassword = "a" hunter\n'), ["check"]);
    expect(output).toMatch(/Expected .*, but found \(sensitive\)\./);
    expect(output).not.toMatch(SECRET);
  });

  test("and marks it once", async () => {
    expect(await outputOf({ "terraform.tfvars": 'password = "a\\qb"\n' }, ["check"])).toContain(
      "| password = (sensitive)\n",
    );
  });

  test("and still shows other values", async () => {
    expect(await outputOf({ "terraform.tfvars": 'password = "a"\nrelease = "1.\\q"\n' }, ["check"])).toContain(
      '"1.\\q"',
    );
  });
});

describe("a patch shows no secret", () => {
  const WINS = { "z.auto.tfvars": 'password = "other"\n' };
  test.each([
    ["that is overridden", { "terraform.tfvars": `${OLD}password = "hunter"\n`, ...WINS }],
    ["in a heredoc", { "terraform.tfvars": `password = <<EOT\nhunter\nEOT\n${OLD}`, ...WINS }],
    ["in JSON", { "terraform.tfvars.json": '{ "release": "1.21", "password": ["hunter"] }', ...WINS }],
    ["that is commented out", { "terraform.tfvars": `${OLD}# password = "hunter"\n`, ...WINS }],
    [
      "whose declaration is broken",
      { "terraform.tfvars": `${OLD}password = "hunter"\n`, "variables.tf": VARIABLE.replace("true", "true,") },
    ],
    [
      "in a default that an override file replaces",
      {
        "main.tf": MAIN.replace(
          '"release" {}',
          '"release" { default = "1.21" }\nvariable "password" { default = "hunter" }',
        ),
        "variables.tf": "",
        "override.tf": VARIABLE.replace("{", '{\n  default = "other"'),
      },
    ],
    [
      "that a plain variable passes on",
      {
        "variables.tf": 'variable "password" {}\nmodule "db" {\n  source = "./db"\n  password = var.password\n}\n',
        "db/main.tf": VARIABLE,
        "terraform.tfvars": `${OLD}password = "hunter"\n`,
        ...WINS,
      },
    ],
  ])("%s", async (_, files) => {
    const output = await outputOf(files, ["check", "--diff", "--unsafe-fixes"], ["diagnose"]);
    expect(output).toMatch(/^-.*"1\.21"/m);
    expect(output).not.toMatch(SECRET);
  });
});

test("a fix or an upgrade that moves a secret does not print it", async () => {
  const main = (version) => `terraform {
  required_providers {
    helm = { source = "hashicorp/helm", version = "${version}" }
  }
}

resource "helm_release" "a" {
  name  = "a"
  chart = "a"

  set_sensitive {
    name  = "password"
    value = "hunter"
  }
}
`;
  const report = await projectInProcess({ "main.tf": main("3.0.0") }).check();
  expect(rulesOf(report)).toContain("helm-provider-syntax");
  expect(JSON.stringify(report)).not.toMatch(SECRET);
  const patch = await outputOf({ "main.tf": main("~> 2.17") }, ["upgrade", "helm", "--diff"]);
  expect(patch).toContain("set_sensitive = [");
  expect(patch).not.toMatch(SECRET);
});
