import { expect, test } from "vitest";
import { call, cluster, PROVIDER, upgraded } from "./support";

const role = (name, body) => call(name, "iam/aws//modules/iam-role-for-service-accounts-eks", "~> 5.30", body);
const output = (value) => `output "arn" {\nvalue = ${value}\n}\n`;
const iam = (...texts) => upgraded("iam", { "main.tf": [PROVIDER, ...texts].join("\n") });

test("keeps the role's name and its wildcard scope, and renames readers in other files", async () => {
  const { main, files } = await upgraded("iam", {
    "main.tf":
      PROVIDER + role("dns", 'role_name = "dns-${terraform.workspace}" # fixed\nattach_external_dns_policy = true'),
    "outputs.tf": output('"${module.dns.iam_role_arn}/${module.dns["iam_role_name"]}"'),
  });
  expect(main).toContain(
    'iam-role-for-service-accounts" version = "~> 6.5" name = "dns-${terraform.workspace}" # fixed',
  );
  expect(main).toContain('use_name_prefix = false policy_name = "AmazonEKS_dns-${terraform.workspace}"');
  expect(main).toContain('external_dns_hosted_zone_arns = ["arn:aws:route53:::hostedzone/*"]');
  expect(files["outputs.tf"]).toContain('"${module.dns.arn}/${module.dns["name"]}"');
});

test("keeps a prefix, and says when it cannot", async () => {
  const { main, listed } = await iam(role("a", 'role_name_prefix = "web-"'), role("b", 'role_name_prefix = "api"'));
  expect(main).toContain('name = "web" }');
  expect(listed("replaces")).toMatch(/^module\.b: .*new ARN\.$/);
});

test("lists the move of each attachment", async () => {
  const { listed } = await iam(
    role("a", 'role_name = "a"\nrole_policy_arns = { s3 = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess" }'),
  );
  expect(listed("state")).toContain(`.this["s3"]' 'module.a.aws_iam_role_policy_attachment.additional["s3"]'`);
});

test.each([
  'module.a["x"].iam_role_arn',
  "{ for key, role in module.a : key => role.iam_role_arn }",
  "values(module.a)[*].iam_role_arn",
  'lookup(try(module.a["x"], {}), "iam_role_arn", null)',
])("follows %s", async (value) => {
  const { main } = await iam(role("a", 'for_each = toset(["x"])\nrole_name = each.key'), output(value));
  expect(main).toContain(value.replace("iam_role_arn", "arn"));
});

test("follows a role through a local, a module's output and a for_each", async () => {
  const { main } = await upgraded("iam", {
    "main.tf": `${PROVIDER}
      module "team" {\nsource = "./team"\n}
      locals {\nroles = { a = module.team.role }\n}
      resource "thing" "a" {\nfor_each = local.roles\nrole = each.value.iam_role_name\n}
      ${output("local.roles.a.iam_role_arn")}`,
    "team/main.tf": `${role("a", 'role_name = "a"')}output "role" {\nvalue = module.a\n}\n`,
  });
  expect(main).toContain("role = each.value.name");
  expect(main).toContain("value = local.roles.a.arn");
});

test.each([
  ['templatefile("a.tftpl", { role = module.a })', "cannot be followed"],
  ['(var.own ? module.a : { iam_role_arn = "a" }).iam_role_arn', "may be another"],
])("leaves a role that is read as %s", async (value, reason) => {
  const { files, listed } = await iam(role("a", 'role_name = "a"'), output(value));
  expect(files).toEqual({});
  expect(listed("alone")).toContain(reason);
});

test("renames a reader of several roles only if all of them move", async () => {
  const reader = output("[for role in { a = module.a, b = module.b } : role.iam_role_arn]");
  const beside = (other) => iam(role("a", 'role_name = "a"'), other, reader);
  expect((await beside(role("b", 'role_name = "b"'))).main).toContain(": role.arn]");
  expect((await beside(role("b", "allow_self_assume_role = true"))).files).toEqual({});
  expect((await beside(call("b", "iam/aws//modules/iam-assumable-role", "~> 5.30", ""))).files).toEqual({});
});

test("points an import at the attachment's new address", async () => {
  const { main } = await iam(
    role("a", 'role_name = "a"\nrole_policy_arns = { s3 = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess" }'),
    'import {\nto = module.a.aws_iam_role_policy_attachment.this["s3"]\nid = "a"\n}\n',
  );
  expect(main).toContain('to = module.a.aws_iam_role_policy_attachment.additional["s3"]');
});

test("upgrades the roles beside one that has no equal in v6", async () => {
  const { main, listed } = await iam(
    role("a", 'role_name = "a"'),
    role("b", 'role_name = "b"\nattach_karpenter_controller_policy = true'),
  );
  expect(main).toContain(' name = "a"');
  expect(main).toContain('"~> 5.30" role_name = "b"');
  expect(listed("alone")).toContain("module.b");
});

test.each(["~> 20.0", "20.8.0"])("waits for the EKS module at %s", async (version) => {
  const { files, listed } = await iam(role("a", 'role_name = "a"'), cluster(version));
  expect(files).toEqual({});
  expect(listed("alone")).toContain("run the eks upgrade first");
});
