import { externalDnsBitnamiImage } from "../../../server/rules/external-dns/external-dns-bitnami-image";
import { testRule } from "../../support/rules";
import { AGENT, cluster, lablabs, RAW_CLUSTER } from "../identity/fixtures";

const [BUMP, ADDON] = ["bump-external-dns-module", "use-external-dns-addon"];
const old = (rest = "", version = "1.2.0") => lablabs(version, rest, { mark: "error: ImagePullBackOff" });
const requiring = (text) => `#- versions.tf\nterraform {\n  ${text}\n}`;
const waiting = (name, list) => `#- ${name}.tf\nresource "terraform_data" "${name}" {\n  depends_on = [${list}]\n}`;
const ZONE = '#- zone.tf\nresource "aws_route53_zone" "main" {\n  name = "atlas.test"\n}';

testRule(externalDnsBitnamiImage, {
  "bumps with both arguments, or switches to the add-on with IRSA": {
    files: [cluster(), old()],
    fixed: {
      [BUMP]: { "dns.tf": [/version += "1\.2\.1"/, "irsa_assume_role_arns = []\nirsa_policy_enabled   = true"] },
      [ADDON]: {
        "eks.tf": [
          "service_account_role_arn = aws_iam_role.external_dns.arn",
          '"${module.eks.oidc_provider}:sub" = "system:serviceaccount:external-dns:external-dns"',
        ],
      },
    },
  },
  "carries the zones and the ownership to an add-on with Pod Identity": {
    files: [
      cluster({ addons: AGENT }),
      old(
        'policy_allowed_zone_ids = var.zones\n\n      settings = { txtOwnerId = var.owner, "domainFilters[0]" = "atlas.test" }',
      ),
      '#- variables.tf\nvariable "zones" {}\nvariable "owner" {}',
    ],
    fixed: {
      [ADDON]: {
        "eks.tf": [
          /pod_identity_association/,
          /txtOwnerId += var\.owner/,
          /domainFilters = \["atlas\.test"\]/,
          /formatlist\("arn:aws:route53:::hostedzone\/%s", var\.zones\)/,
        ],
      },
    },
  },
  "adds the agent where the cluster has no OpenID provider": {
    files: [RAW_CLUSTER, old()],
    fixed: { [ADDON]: { "eks.tf": /addon_name += "eks-pod-identity-agent"/, "dns.tf": /pod_identity_association \{/ } },
  },
  "adds two add-ons to a module that has none": {
    files: [cluster({ rest: "enable_irsa = false" }), old()],
    fixed: { [ADDON]: { "eks.tf": [/eks-pod-identity-agent = /, /external-dns = /] } },
  },
  "goes to 3.0.0 beside aws provider 6": {
    files: [cluster({ version: "21.19.0" }), old()],
    fixed: {
      [BUMP]: { "dns.tf": 'module "dns" {\n  source  = "lablabs/eks-external-dns/aws"\n  version = "3.0.0"\n}' },
    },
  },
  "stops at 2.1.1 for an older Terraform": {
    files: [cluster({ version: "21.19.0" }), old(), requiring('required_version = "~> 1.6.0"')],
    fixed: { [BUMP]: { "dns.tf": /"2\.1\.1"/ } },
  },
  "has no bump beside helm provider 3": {
    files: [cluster(), old(), requiring('required_providers {\n    helm = { version = "~> 3.0" }\n  }')],
    fixed: { [BUMP]: null },
  },
  "renames what came before 1.0.0, and keeps the assumed role": {
    files: [cluster(), old("k8s_assume_role_enabled = true\n      k8s_assume_role_arn     = var.role", "0.9.0")],
    fixed: {
      [BUMP]: { "dns.tf": "  irsa_assume_role_enabled = true\n  irsa_assume_role_arns    = [var.role]\n}" },
      [ADDON]: null,
    },
  },
  "follows the output that holds the role": {
    files: [cluster(), old(), '#- outputs.tf\noutput "role" {\n  value = module.dns.iam_role_attributes.arn\n}'],
    fixed: {
      [BUMP]: { "outputs.tf": 'value = module.dns.addon_irsa["external-dns"].iam_role_attributes.arn' },
      [ADDON]: { "outputs.tf": "value = aws_iam_role.external_dns.arn" },
    },
  },
  "drops the image of Bitnami's chart": {
    files: old(
      'settings = {\n        "image.registry" = "public.ecr.aws"\n        "image.tag"      = "0.13.1"\n        policy           = "sync"\n      }',
    ),
    fixed: { [BUMP]: { "dns.tf": 'settings = {\n  policy = "sync"\n}' }, [ADDON]: null },
  },
  "passes the policy itself beside depends_on": {
    files: [cluster(), old('policy_allowed_zone_ids = ["Z1"]\n\n      depends_on = [module.eks]')],
    fixed: {
      [BUMP]: {
        "dns.tf": [/"1\.2\.1"/, /irsa_policy = jsonencode/, /hostedzone\/Z1"/, /^(?![^]*policy_allowed_zone_ids)/],
      },
    },
  },
  "passes the policy itself below a call with depends_on": {
    files: [
      cluster(),
      '#- main.tf\nmodule "addons" {\n  source     = "./addons"\n  depends_on = [module.eks]\n}',
      old().replace("dns.tf", "addons/dns.tf"),
    ],
    fixed: { [BUMP]: { "addons/dns.tf": /irsa_policy = jsonencode/ } },
  },
  "passes the policy itself for a zone that is still to be made": {
    files: [cluster(), ZONE, old("policy_allowed_zone_ids = [aws_route53_zone.main.zone_id]")],
    fixed: { [BUMP]: { "dns.tf": [/"1\.2\.1"/, /hostedzone\/\$\{aws_route53_zone\.main\.zone_id\}/] } },
  },
  "passes the policy itself for a zone that is looked up late": {
    files: [
      cluster(),
      'data "aws_route53_zone" "main" {\n  depends_on = [module.eks]\n}',
      old("policy_allowed_zone_ids = [data.aws_route53_zone.main.zone_id]"),
    ],
    fixed: { [BUMP]: { "dns.tf": /irsa_policy = jsonencode/ } },
  },
  "leaves the policy to the module for a zone that is looked up at once": {
    files: [
      cluster(),
      'data "aws_route53_zone" "main" {}',
      old("policy_allowed_zone_ids = [data.aws_route53_zone.main.zone_id]"),
    ],
    fixed: { [BUMP]: { "dns.tf": /^(?![^]*irsa_policy =)[^]*policy_allowed_zone_ids/ } },
  },
  "goes further for a new zone on Terraform 1.5, where that policy is unknown too": {
    files: [
      cluster(),
      ZONE,
      old("policy_allowed_zone_ids = [aws_route53_zone.main.zone_id]"),
      requiring('required_version = "~> 1.5.0"'),
    ],
    fixed: { [BUMP]: { "dns.tf": /"2\.1\.1"/ } },
  },
  "keeps the call's partition": {
    files: [cluster(), old('aws_partition = "aws-cn"\n\n      depends_on = [module.eks]')],
    fixed: { [BUMP]: { "dns.tf": /"arn:aws-cn:route53/ }, [ADDON]: { "eks.tf": /"arn:aws-cn:route53/ } },
  },
  "takes the partition from the region": {
    files: [cluster().replace('"aws" {}', '"aws" { region = "us-gov-west-1" }'), old()],
    fixed: { [BUMP]: { "dns.tf": /aws_partition += "aws-us-gov"/ }, [ADDON]: { "eks.tf": /"arn:aws-us-gov:route53/ } },
  },
  "looks the partition up where the region is not known": {
    files: [cluster().replace('"aws" {}', '"aws" { region = var.region }'), old(), 'variable "region" {}'],
    fixed: {
      [ADDON]: {
        "eks.tf": ['data "aws_partition" "current" {}', /arn:\$\{data\.aws_partition\.current\.partition\}:/],
      },
    },
  },
  "has what waited for the call wait for the add-on": {
    files: [cluster(), old(), waiting("a", "module.dns"), waiting("b", "module.eks, module.dns")],
    fixed: { [ADDON]: { "a.tf": "depends_on = [module.eks]", "b.tf": "depends_on = [module.eks]" } },
  },
  "writes a resource where a value waits for the cluster": {
    files: [
      cluster(),
      waiting("owner", "module.eks"),
      waiting("app", "module.dns"),
      old("settings = { txtOwnerId = terraform_data.owner.id }"),
    ],
    fixed: {
      [ADDON]: { "dns.tf": /resource "aws_eks_addon"/, "app.tf": "depends_on = [aws_eks_addon.external_dns]" },
    },
  },
  "has no add-on for a reader of the Helm release": {
    files: [cluster(), old(), '#- outputs.tf\noutput "release" {\n  value = module.dns.helm_release_metadata\n}'],
    fixed: { [ADDON]: null },
  },
  "has no add-on for a call that a variable switches off": {
    files: [cluster(), old("enabled = var.dns"), 'variable "dns" { default = true }'],
    fixed: { [BUMP]: {}, [ADDON]: null },
  },
  "has no add-on for a policy of the user's own, which may allow fewer zones": {
    files: [cluster(), old("irsa_policy_enabled      = false\n      irsa_additional_policies = var.policies")],
    fixed: { [ADDON]: null },
  },
  "is silent when the range reaches 1.2.1": lablabs("~> 1.2.0"),
  "is silent when switched off": lablabs("1.2.0", "enabled = false"),
  "is silent on another chart source": lablabs("1.2.0", 'helm_repo_url = "https://charts.atlas.test"'),
  "is silent on another image": lablabs(
    "1.2.0",
    'values = yamlencode({ image = { repository = "bitnamilegacy/external-dns" } })',
  ),
  "is silent on unknown settings": lablabs("1.2.0", "settings = var.settings"),
  "writes a resource on v18, whose map takes no values": {
    files: [
      cluster({ version: "18.31.2" }),
      lablabs("1.2.0", 'settings = { txtOwnerId = "atlas" }', { mark: "error" }),
    ],
    fixed: {
      "use-external-dns-addon": {
        "dns.tf": [/resource "aws_eks_addon"/, /txtOwnerId = "atlas"/, "depends_on = [module.eks]"],
      },
    },
  },
});
