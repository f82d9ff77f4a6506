import { expect, it } from "vitest";
import { externalDnsBitnamiImage } from "../../../server/rules/external-dns/external-dns-bitnami-image";
import { textsOf } from "../../support/fixture";
import { checkTexts, testRule } from "../../support/rules";
import { cluster, lablabs } from "../identity/fixtures";

const [BUMP, ADDON] = ["bump-external-dns-module", "use-external-dns-addon"];
const old = (rest) => lablabs("1.2.0", rest, { mark: "error" });
const encoded = (values, rest = "") => old(`values = yamlencode({ ${values} })${rest && `\n\n      ${rest}`}`);
const heredoc = (...lines) => old(`values = <<-EOT\n${lines.map((line) => `        ${line}\n`).join("")}      EOT`);
const containing = (...texts) => texts.map((text) => new RegExp(text.replace(/[^\w\s]/g, "\\$&")));
const inBoth = (...texts) => ({
  [BUMP]: { "dns.tf": containing(...texts) },
  [ADDON]: { "eks.tf": containing(...texts) },
});
const NEITHER = { [BUMP]: null, [ADDON]: null };
const VARIABLES = `
  #- variables.tf
  variable "zones" { default = ["Z1", "Z2"] }
  variable "dry" { default = false }
  variable "filter" { default = null }
  variable "site" { default = { zone = "Z9" } }`;

/** Each value, and the flag that Bitnami's chart renders for it. */
const FLAGS = {
  "dryRun = true": '"--dry-run"',
  'zoneIdFilters = ["Z1", "Z2"]': '"--zone-id-filter=Z1", "--zone-id-filter=Z2"',
  'zoneNameFilters = ["atlas.test"]': '"--zone-name-filter=atlas.test"',
  'regexDomainFilter = "a\\\\.test$"': '"--regex-domain-filter=a\\\\.test$"',
  'regexDomainExclusion = "^corp"': '"--regex-domain-exclusion=^corp"',
  'annotationFilter = "a=b,c=d"': '"--annotation-filter=a=b,c=d"',
  'namespace = "shop"': '"--namespace=shop"',
  "rbac = { clusterRole = false }": '"--namespace=kube-system"',
  'ingressClassFilters = ["alb"]': '"--ingress-class=alb"',
  'serviceTypeFilter = ["NodePort"]': '"--service-type-filter=NodePort"',
  'aws = { zoneType = "private", zoneTags = ["a=b"] }': '"--aws-zone-type=private", "--aws-zone-tags=a=b"',
  "aws = { evaluateTargetHealth = false }": '"--no-aws-evaluate-target-health"',
  'extraArgs = { ingress-class = "alb", events = "" }': '"--ingress-class=alb", "--events"',
  // The upstream chart renders each flag as a template of its own.
  'fqdnTemplates = ["{{.Name}}.a", "b"]': '"--fqdn-template={{\\"{{\\"}}.Name}}.a,b"',
};

testRule(externalDnsBitnamiImage, {
  ...Object.fromEntries(
    Object.entries(FLAGS).map(([value, flags]) => [
      `carries ${value}`,
      { files: [cluster(), encoded(value)], fixed: inBoth(`[${flags}]`) },
    ]),
  ),
  "writes no flag for a value that is off": {
    files: [cluster(), encoded('dryRun = false, zoneIdFilters = [], annotationFilter = ""')],
    fixed: { [BUMP]: { "dns.tf": /^(?![^]*extraArgs)/ }, [ADDON]: { "eks.tf": /^(?![^]*extraArgs)/ } },
  },
  "keeps references, also to what is off or null for now": {
    files: [
      cluster(),
      encoded("zoneIdFilters = var.zones, dryRun = var.dry, annotationFilter = var.filter"),
      VARIABLES,
    ],
    fixed: inBoth(
      'formatlist("--zone-id-filter=%s", var.zones)',
      'var.dry ? ["--dry-run"] : []',
      'formatlist("--annotation-filter=%s", compact([var.filter]))',
    ),
  },
  "reads settings in Helm's syntax": {
    files: [
      cluster(),
      old(`settings = {
        "zoneIdFilters[0]" = var.site.zone
        serviceTypeFilter  = "{NodePort,ClusterIP}"
        annotationFilter   = "a=b\\\\,c=d"
        "extraArgs.once"   = ""
      }`),
      VARIABLES,
    ],
    fixed: inBoth("--zone-id-filter=${var.site.zone}", "filter=ClusterIP", '"--annotation-filter=a=b,c=d"', '"--once"'),
  },
  "edits a heredoc in place": {
    files: [cluster(), heredoc("# Ours.", "policy: sync", "zoneIdFilters: [Z1]")],
    fixed: { [BUMP]: { "dns.tf": '# Ours.\npolicy: sync\nextraArgs:\n  - "--zone-id-filter=Z1"' } },
  },
  "keeps what a heredoc interpolates": {
    files: [
      cluster(),
      heredoc(
        "dryRun: ${var.dry}",
        "zoneIdFilters: ${jsonencode(var.zones)}",
        "zoneNameFilters:",
        "  - ${var.site.zone}",
      ),
      VARIABLES,
    ],
    fixed: inBoth("var.dry ?", '"--zone-id-filter=%s", var.zones', "--zone-name-filter=${var.site.zone}"),
  },
  "edits a values file": {
    files: [
      cluster(),
      old('values = file("dns.yaml")'),
      "#- dns.yaml\npolicy: sync\nextraArgs:\n  once: null\ndryRun: true",
    ],
    fixed: {
      [BUMP]: { "dns.yaml": /^policy: sync\nextraArgs:\n {2}- "--once"\n {2}- "--dry-run"\n$/ },
      [ADDON]: { "eks.tf": [/policy += "sync"/, /\["--once", "--dry-run"\]/] },
    },
  },
  "keeps what a template is given": {
    files: [
      cluster(),
      old('values = templatefile("dns.tftpl", { ids = var.zones })'),
      "#- dns.tftpl\npolicy: sync\nzoneIdFilters: ${jsonencode(ids)}",
      VARIABLES,
    ],
    fixed: inBoth('formatlist("--zone-id-filter=%s", var.zones)'),
  },
  "keeps the role to assume, which the new list would replace": {
    files: [cluster(), encoded("dryRun = true", 'irsa_assume_role_arn = "arn:aws:iam::482917305561:role/dns"')],
    fixed: {
      [BUMP]: { "dns.tf": /"--aws-assume-role=arn:aws:iam::482917305561:role\/dns", "--dry-run"/ },
      [ADDON]: null,
    },
  },
  "gives chart 1.15.1 the empty prefix without which it passes no suffix": {
    files: [cluster(), encoded('txtSuffix = "-own"')],
    fixed: { [BUMP]: { "dns.tf": /txtPrefix = ""/ }, [ADDON]: { "eks.tf": /txtSuffix += "-own"/ } },
  },
  "carries the environment, where a flag can be too": {
    files: [cluster(), encoded('extraEnvVars = [{ name = "EXTERNAL_DNS_DRY_RUN", value = "1" }]')],
    fixed: inBoth("env = [{", '"EXTERNAL_DNS_DRY_RUN"'),
  },
  "spells out the old defaults, in the types of the add-on's schema": {
    files: [
      cluster(),
      encoded('labelFilter = "a in (b)", triggerLoopOnEvent = "true", resources = { limits = { cpu = 1 } }'),
    ],
    fixed: {
      [ADDON]: {
        "eks.tf": [
          /policy += "upsert-only"/,
          /txtOwnerId += "default"/,
          /triggerLoopOnEvent = true/,
          /cpu = "1"/,
          /"--label-filter=a in \(b\)"/,
        ],
      },
    },
  },
  ...Object.fromEntries(
    [
      'args = ["--once"]',
      'extraEnvVarsCM = "dns"',
      "crd = { create = true }",
      "replicaCount = 0",
      'provider = "google"',
    ].map((value) => [`has no fix that would lose ${value}`, { files: [cluster(), encoded(value)], fixed: NEITHER }]),
  ),
  ...Object.fromEntries(
    ['policy = "create-only"', 'registry = "dynamodb"', 'extraArgs = { txt-owner-id = "a" }'].map((value) => [
      `has no add-on for ${value}`,
      { files: [cluster(), encoded(value)], fixed: { [BUMP]: {}, [ADDON]: null } },
    ]),
  ),
  "has no fix for filters that cannot be read": {
    files: [cluster(), encoded("aws = var.aws"), '#- variables.tf\nvariable "aws" {}'],
    fixed: NEITHER,
  },
  "serves environments that differ in a variable": {
    files: [cluster(), encoded("dryRun = var.dry"), VARIABLES, "#- prod.tfvars\ndry = true"],
    fixed: inBoth("var.dry ?"),
  },
  "has no fix for environments whose files hold different filters": {
    files: [
      cluster(),
      old('values = file("${var.env}.yaml")'),
      '#- variables.tf\nvariable "env" { default = "dev" }\n#- prod.tfvars\nenv = "prod"',
      "#- dev.yaml\npolicy: sync\n#- prod.yaml\npolicy: sync\nzoneIdFilters: [Z1]",
    ],
    fixed: NEITHER,
  },
});

it("names in each title what that fix drops", async () => {
  const values = 'values = yamlencode({ metrics = { enabled = true }, dnsPolicy = "None", dryRun = true })';
  const { findings } = await checkTexts({ ...textsOf(cluster()), ...textsOf(lablabs("1.2.0", values)) });
  const { fixes } = findings.find(({ rule }) => rule === externalDnsBitnamiImage.id);
  expect([BUMP, ADDON].map((id) => fixes.find((fix) => fix.id === id).title)).toEqual([
    "Move to 1.2.1, which uses the upstream chart, dropping metrics",
    "Switch to the external-dns add-on, with a role, dropping metrics, dnsPolicy",
  ]);
});
