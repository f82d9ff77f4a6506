import { externalDnsBitnamiImage } from "../../../server/rules/external-dns/external-dns-bitnami-image";
import { testRule } from "../../support/rules";
import { AGENT, cluster, lablabs, RAW_CLUSTER } from "../identity/fixtures";

const [BUMP, ADDON] = ["bump-external-dns-module", "use-external-dns-addon"];
const old = (rest = "", version = "1.2.0") => lablabs(version, rest, { mark: "error: ImagePullBackOff" });
const requiring = (text) => `#- versions.tf\nterraform {\n  ${text}\n}`;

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
    fixed: { [ADDON]: { "eks.tf": [/addon_name += "eks-pod-identity-agent"/, /pod_identity_association \{/] } },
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
  "follows an output that moved, and keeps a call that is read": {
    files: [cluster(), old(), '#- outputs.tf\noutput "role" {\n  value = module.dns.iam_role_attributes.arn\n}'],
    fixed: {
      [BUMP]: { "outputs.tf": 'value = module.dns.addon_irsa["external-dns"].iam_role_attributes.arn' },
      [ADDON]: null,
    },
  },
  "drops the values of Bitnami's chart": {
    files: old(
      'settings = {\n        "image.registry" = "public.ecr.aws"\n        "aws.zoneType"   = "public"\n        policy           = "sync"\n      }',
    ),
    fixed: { [BUMP]: { "dns.tf": 'settings = {\n  policy = "sync"\n}' }, [ADDON]: null },
  },
  "is silent when the range reaches 1.2.1": lablabs("~> 1.2.0"),
  "is silent when switched off": lablabs("1.2.0", "enabled = false"),
  "is silent on another chart source": lablabs("1.2.0", 'helm_repo_url = "https://charts.atlas.test"'),
  "is silent on another image": lablabs(
    "1.2.0",
    'values = yamlencode({ image = { repository = "bitnamilegacy/external-dns" } })',
  ),
  "is silent on unknown settings": lablabs("1.2.0", "settings = var.settings"),
  "switches on v18, whose add-ons take no values": {
    files: [
      cluster({ version: "18.31.2" }),
      lablabs("1.2.0", 'settings = { txtOwnerId = "atlas" }', { mark: "error" }),
    ],
    fixed: { "use-external-dns-addon": { "eks.tf": /^(?![^]*configuration_values)[^]*external-dns = \{/ } },
  },
});
