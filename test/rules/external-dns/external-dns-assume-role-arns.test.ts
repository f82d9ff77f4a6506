import { externalDnsAssumeRoleArns } from "../../../server/rules/external-dns/external-dns-assume-role-arns";
import { testRule } from "../../support/rules";
import { lablabs } from "../identity/fixtures";

const FIX = "set-assume-role-arns";
const given = (version, value) => lablabs(version, `irsa_assume_role_arns = ${value}\n    # ${"^".repeat(21)} error`);
const variable = (value) => `#- variables.tf\nprovider "aws" {}\n\nvariable "roles" {\n  default = ${value}\n}`;

testRule(externalDnsAssumeRoleArns, {
  "writes the empty list, also for a module that is switched off": {
    files: lablabs("2.0.1", "enabled = false", { mark: "error: at 2.0.1 fails to plan" }),
    fixed: { [FIX]: { "dns.tf": /irsa_assume_role_arns = \[\]/ } },
    safe: { [FIX]: true },
  },
  "removes the empty list on 2.1.1": { files: given("2.1.1", "[]"), fixed: { [FIX]: { "dns.tf": /"2\.1\.1"\n\}/ } } },
  "guards a variable that is null": {
    files: [given("2.1.0", "var.roles"), variable("null")],
    fixed: { [FIX]: { "dns.tf": "irsa_assume_role_arns = coalesce(var.roles, [])" } },
  },
  "guards a variable that is empty": {
    files: [given("2.1.1", "var.roles"), variable("[]")],
    fixed: { [FIX]: { "dns.tf": "irsa_assume_role_arns = length(var.roles) > 0 ? var.roles : null" } },
  },
  "cannot choose between two roles": { files: given("3.0.0", "[var.one, var.other]"), fixed: { [FIX]: null } },
  "is silent on one role": lablabs("1.2.1", "irsa_assume_role_arns = [var.one]"),
  "is silent on an unknown list": lablabs("2.1.1", "irsa_assume_role_arns = var.roles"),
  "is silent with no instance": lablabs("1.2.1", "count = 0"),
  "is silent before the argument existed": lablabs("1.2.0"),
});
