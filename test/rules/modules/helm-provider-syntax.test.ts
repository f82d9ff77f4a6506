import { helmProviderSyntax } from "../../../server/rules/modules/helm-provider-syntax";
import { testRule } from "../../support/rules";
import { marking } from "../../support/terraform-texts";
import { calling, locking, requiring, ROOT } from "./support";

const release = (path = "main.tf") => `
  #- ${path}
  resource "helm_release" "web" {
    set {
      name  = "a"
      value = 1
    }
  }
`;
const reported = (path) => marking(release(path), "set", "error");
const converted = (text) => ({ "convert-helm-syntax": { "main.tf": text } });
const blueprints = (name, version, ...lines) =>
  calling(`aws-ia/eks-blueprints-${name}/aws`, `version = "${version}"`, ...lines);

testRule(helmProviderSyntax, {
  "gathers blocks in order, with their comments": {
    files: [
      ROOT,
      `
      resource "helm_release" "web" {
        # first
        set {
      # ^^^ error: helm provider 3
          name  = "a"
          value = helm_release.db.name # inside
        } # after
        chart = "web"

        # second
        dynamic "set" {
          for_each = var.on ? var.more : {} # why
          iterator = it
          content {
            name  = "x.\${it.key}"
            value = it.value
          }
        }

        set {
          name  = "b"
          value = <<-EOT
              text
          EOT
        }

        dynamic "postrender" {
          for_each = var.renderers
          content {
            binary_path = postrender.value["path"]
          }
        }
      }

      output "revision" {
        value = helm_release.web.metadata[0].revision
      }`,
    ],
    fixed: {
      ...converted(`
        resource "helm_release" "web" {
          # first
          set = concat(
            [
              {
                name  = "a"
                value = helm_release.db.name # inside
              },                             # after
            ],
            # second
            # why
            [for key, value in(var.on ? var.more : {}) : {
              name  = "x.\${key}"
              value = value
            }],
            [
              {
                name  = "b"
                value = <<-EOT
                text
            EOT
              },
            ],
          )
          chart = "web"

          postrender = one([for value in var.renderers : {
            binary_path = value["path"]
          }])
        }

        output "revision" {
          value = helm_release.web.metadata.revision
        }`),
      "pin-helm-provider": { "aws.tf": 'version = "~> 2.17"' },
    },
  },
  "converts the provider's settings": {
    files: `
      provider "helm" {
        kubernetes {
      # ^^^^^^^^^^ info: once something uses the provider
          host = var.host
          exec {
            command = "aws"
          }
        }
        registry {
          url = "oci://a"
        }
        experiments { manifest = true }
      }`,
    fixed: converted(`
      provider "helm" {
        kubernetes = {
          host = var.host
          exec = {
            command = "aws"
          }
        }
        registries = [
          {
            url = "oci://a"
          },
        ]
        experiments = { manifest = true }
      }`),
  },
  "converts arguments back for provider 2": {
    files: [
      requiring("helm", "~> 2.12"),
      `
      provider "helm" {
        kubernetes = {
      # ^^^^^^^^^^ error: helm provider 2
          host = var.host, # here
          exec = { command = "aws", args = [] }
        }
      }

      resource "helm_release" "web" {
        set = concat([
      # ^^^ error
          # first
          { "name" : "a", value = 1 },
        ], var.more)
      }

      output "revision" {
        value = helm_release.web.metadata.revision
      }`,
    ],
    fixed: {
      ...converted(`
        provider "helm" {
          kubernetes {
            host = var.host # here
            exec {
              command = "aws"
              args    = []
            }
          }
        }

        resource "helm_release" "web" {
          # first
          set {
            name  = "a"
            value = 1
          }

          dynamic "set" {
            for_each = var.more[*]

            content {
              name  = set.value.name
              value = set.value.value
              type  = try(set.value.type, null)
            }
          }
        }

        output "revision" {
          value = helm_release.web.metadata[0].revision
        }`),
      "pin-helm-provider": { "versions.tf": 'version = "~> 3.0"' },
    },
  },
  "reports a reader of metadata, unless try() forgives it": [
    ROOT,
    `
    resource "helm_release" "web" {}
    resource "helm_release" "db" {}
    locals {
      a = helm_release.web.metadata.0.name
    #     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: not a list
      b = try(helm_release.db.metadata[0].name, null)
    }`,
  ],
  ...Object.fromEntries(
    [
      ["one(helm_release.web.metadata).name", "helm_release.web.metadata.name"],
      ["helm_release.web.metadata.0.name", "helm_release.web.metadata.name"],
      ["helm_release.web.metadata[*].name", "helm_release.web.metadata[*].name"],
      ["helm_release.web[*].metadata[0].name", "helm_release.web[*].metadata.name"],
      ["helm_release.web.*.metadata[0][0].name", "(helm_release.web[*].metadata[*])[0][0].name"],
      ["helm_release.web.postrender[0].args", "helm_release.web.postrender.args"],
      ["length(helm_release.web.metadata)", "length(helm_release.web.metadata[*])"],
      ["try(helm_release.web.metadata, [])", "try(helm_release.web.metadata[*], [])"],
      ["[for each in helm_release.web.metadata : each.name]", "[for each in helm_release.web.metadata[*] : each.name]"],
      [
        "[for each in [helm_release.web] : each.metadata[0].name]",
        "[for each in [helm_release.web] : each.metadata.name]",
      ],
    ].map(([before, after]) => [
      `carries along ${before}`,
      {
        files: [ROOT, reported(), `output "it" {\n  value = try(${before}, null)\n}`],
        fixed: converted(`value = try(${after}, null)`),
      },
    ]),
  ),
  "converts an override file, what the release ignores and its own conditions": {
    files: [
      ROOT,
      `
      resource "helm_release" "web" {
        set {
      # ^^^ error
          name = "a"
        }

        lifecycle {
          ignore_changes = [metadata[0].values, metadata, set]

          postcondition {
            condition = self.metadata[0].revision > 0
          }
        }
      }`,
      marking(release("override.tf"), "set", "error"),
    ],
    fixed: {
      "convert-helm-syntax": {
        "main.tf": ["ignore_changes = [metadata.values, metadata, set]", "condition = self.metadata.revision > 0"],
        "override.tf": "set = [",
      },
    },
  },
  "follows a release and its metadata out of a module": {
    files: [
      ROOT,
      reported("web/main.tf"),
      {
        "web/outputs.tf":
          'output "all" {\n  value = helm_release.web\n}\noutput "about" {\n  value = helm_release.web.metadata\n}',
        "main.tf": `${calling("./web")}\nlocals {\n  a = module.it.all.metadata[0].name\n  b = module.it.about[0].name\n}`,
      },
    ],
    fixed: {
      "convert-helm-syntax": {
        "main.tf": "a = module.it.all.metadata.name\nb = module.it.about[0].name",
        "web/outputs.tf": "value = helm_release.web.metadata[*]",
      },
    },
  },
  "does not convert half of a template that has a block which is gone": {
    files: [ROOT, marking('data "helm_template" "web" {\n  set {}\n  set_string {}\n}', "set", "error")],
    fixed: { "convert-helm-syntax": null },
  },
  "leaves a reader that is written for provider 3 already": {
    files: [ROOT, reported(), "locals {\n  about = helm_release.web.metadata\n  name  = local.about.name\n}"],
    fixed: converted("about = helm_release.web.metadata"),
  },
  "unwraps a lone interpolation that becomes an argument": {
    files: [
      requiring("helm", "~> 2.12"),
      marking('resource "helm_release" "web" {\n  set = [{ name = "a", value = "${var.a}" }]\n}', "set", "error"),
    ],
    fixed: converted("value = var.a"),
  },
  "reports in a module that has no instance": [ROOT, calling("./web", "count = 0"), reported("web/main.tf")],
  "heeds the constraint of a module that has no instance": [
    ROOT,
    release(),
    calling("./old", "count = 0"),
    requiring("helm", "< 3.0", "old/versions.tf"),
  ],
  "leaves a module that another root needs as it is": {
    files: [
      {
        "new/main.tf": `provider "aws" {}\n${calling("../web")}`,
        "old/main.tf": `provider "aws" {}\n${calling("../web")}`,
      },
      requiring("helm", "~> 2.0", "old/versions.tf"),
      reported("web/main.tf"),
    ],
    fixed: { "convert-helm-syntax": null },
  },
  "reports a published module that is written for provider 2": {
    files: [
      ROOT,
      reported("web.tf"),
      marking(calling("aws-ia/eks-blueprints-addons/aws", 'version = "1.16.0"'), 'module "it"', "error: 1.16.0"),
    ],
    fixed: { "convert-helm-syntax": null, "pin-helm-provider": { "aws.tf": 'version = "~> 2.17"' } },
  },
  "heeds the lock file": [ROOT, release(), locking("helm", "2.17.0")],
  "only notes it beside a module that may bound the provider": {
    files: [ROOT, marking(release(), "set", "info: Unless"), calling("acme/platform/aws")],
    safe: { "pin-helm-provider": false },
  },
  "reports beside a module that cannot": [ROOT, reported(), calling("terraform-aws-modules/acm/aws")],
  "is silent in a library, whose callers may bound the provider": [release(), requiring("helm", ">= 2.0")],
  "reports in a library that needs provider 3": [reported(), requiring("helm", ">= 3.0")],
  "updates a blueprints release that is written for provider 2": {
    files: [ROOT, marking(blueprints("addon", "1.2.0"), 'module "it"', "error: release 1.2.0")],
    fixed: { "update-module-version": { "main.tf": 'version = "1.3.0"' } },
  },
  "accepts the blueprints release for provider 3": [ROOT, blueprints("addon", "~> 1.0")],
  "has only the update for the release that works with neither provider": {
    files: [ROOT, marking(blueprints("addons", "1.24.0"), 'module "it"', "error")],
    fixed: { "update-module-version": { "main.tf": 'version = "1.24.3"' }, "pin-helm-provider": null },
  },
  "reports a chart that is given a list for postrender": {
    files: marking(blueprints("addons", "1.24.2", "enable_metrics_server = true"), '"1.24.2"', "error: metrics_server"),
    fixed: { "update-module-version": { "main.tf": 'version = "1.24.3"' } },
  },
  "accepts that release with no such chart": blueprints("addons", "1.24.2", "enable_karpenter = true"),
});
