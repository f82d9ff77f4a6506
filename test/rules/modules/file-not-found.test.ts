import { fileNotFound } from "../../../server/rules/modules/file-not-found";
import { testRule } from "../../support/rules";
import { marking } from "../../support/terraform-texts";

const ROOT = 'provider "aws" {}\nvariable "open" {}\n';
const policy = (value, more = "") => `${ROOT}resource "aws_iam_policy" "a" {\n  policy = ${value}\n${more}}\n`;
const READ = 'file("out/policy.json")';
const missing = (text, words = "does not exist") => marking(text, '"out/policy.json"', `warning: ${words}`);
const CALL = `${ROOT}module "a" {\n  source = "./a"\n}\n`;
const command = (line) =>
  `resource "terraform_data" "make" {\n  provisioner "local-exec" {\n    command = "${line}"\n  }\n}`;

testRule(fileNotFound, {
  "accepts a file that the README downloads": {
    "main.tf": 'provider "aws" {}\n\nresource "aws_iam_policy" "lb" {\n  policy = file("policy.json")\n}\n',
    "README.md": "```sh\ncurl -o policy.json https://example.com/policy.json\n```\n",
  },
  ...Object.fromEntries(
    ["file", "filebase64", "filesha256"].map((name) => [
      `finds ${name}()`,
      missing(policy(`${name}("out/policy.json")`), name),
    ]),
  ),
  "finds templatefile()": missing(policy('templatefile("out/policy.json", { a = var.open })')),
  "finds a local that nothing uses": missing(`${ROOT}locals {\n  a = ${READ}\n}`),
  "finds an output": missing(`${ROOT}output "a" {\n  value = ${READ}\n}`),
  "finds the branch that is taken": missing(policy(`true ? ${READ} : "{}"`)),
  "finds the one instance that lacks its file": [
    marking(
      policy('file("${each.key}.json")', '  for_each = toset(["read", "write"])\n'),
      '"${each.key}.json"',
      "warning: write.json",
    ),
    "#- read.json\n{}",
  ],
  "corrects a typo in a name": {
    files: [missing(policy(READ), 'Did you mean "out/Policy.json"'), "#- out/Policy.json\n{}"],
    fixed: { "correct-path": { "main.tf": 'policy = file("out/Policy.json")' } },
    safe: { "correct-path": false },
  },
  "corrects a typo in a directory": {
    files: [missing(policy(READ)), "#- outs/policy.json\n{}"],
    fixed: { "correct-path": { "main.tf": 'policy = file("outs/policy.json")' } },
  },
  "starts a module's path from the module": {
    files: [CALL, missing(`#- a/main.tf\nlocals {\n  a = ${READ}\n}`), "#- a/out/policy.json\n{}"],
    fixed: { "correct-path": { "a/main.tf": 'a = file("${path.module}/out/policy.json")' } },
    safe: { "correct-path": true },
  },
  "does not take a numbered sibling for the file": {
    files: [missing(policy(READ)), "#- out/policy2.json\n{}"],
    fixed: { "correct-path": null },
  },
  ...Object.fromEntries(
    [
      `try(${READ}, "{}")`,
      `can(${READ}) ? "a" : "b"`,
      `fileexists("out/policy.json") ? ${READ} : "{}"`,
      `false ? [${READ}] : []`,
      `var.open ? ${READ} : "{}"`,
      `var.open && ${READ} == ""`,
      `[for a in var.open : ${READ}]`,
      'file("../outside.json")',
      'file("~/policy.json")',
      'file(".terraform/modules/a/policy.json")',
      "file(var.open)",
    ].map((value) => [`is silent on ${value}`, policy(value)]),
  ),
  "is silent with no instance": policy(READ, "  count = 0\n"),
  "is silent with an unknown count": policy(READ, "  count = var.open\n"),
  "is silent in a module that may not be called": [
    CALL.replace('"./a"', '"./a"\n  count = var.open'),
    `#- a/main.tf\nlocals {\n  a = ${READ}\n}`,
  ],
  "is silent on a module alone, whose root is not known": `locals {\n  a = ${READ}\n}`,
  "is silent when git ignores the file": [policy(READ), "#- .gitignore\n*.json"],
  "is silent when git ignores its directory": [policy(READ), "#- .gitignore\n/out/"],
  "speaks when git takes the file back": [missing(policy(READ)), "#- .gitignore\n*.json\n!policy.json"],
  "is silent within a submodule": [policy(READ), '#- .gitmodules\n[submodule "out"]\n\tpath = out'],
  "is silent when a resource writes it": [
    policy(READ),
    'resource "local_file" "a" { filename = "${path.module}/out/policy.json" }',
  ],
  "is silent when a provisioner names it": [policy(READ), command("curl -o out/policy.json")],
  "is silent after a provisioner": [policy(READ, "  depends_on = [terraform_data.make]\n"), command("make")],
  "speaks beside an unrelated provisioner": [missing(policy(READ)), command("date")],
  "is silent when a script names it": [policy(READ), "#- Makefile\nout/policy.json:"],
});
