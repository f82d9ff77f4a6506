import { helmSetUnescaped } from "../../../server/rules/helm/helm-set-unescaped";
import { testRule } from "../../support/rules";
import { dns, release } from "./support";

const shop = (body) => release("shop", "shop", "", body);
const escaped = (...lines) => ({ "escape-helm-set": { "main.tf": lines } });

testRule(helmSetUnescaped, {
  "escapes each dot of an annotation's name": {
    files: shop(`
      set {
        name = "serviceAccount.annotations.eks.amazonaws.com/role-arn"
        #      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: "eks.amazonaws.com/role-arn"
        value = data.x.y.z
      }`),
    fixed: escaped('name = "serviceAccount.annotations.eks\\\\.amazonaws\\\\.com/role-arn"'),
    safe: { "escape-helm-set": true },
  },
  "finds a dot after the slash, in a map behind a dynamic block": {
    files: [
      shop(`
        dynamic "set" {
          for_each = local.settings
          content {
            name  = set.key
            value = set.value
          }
        }`),
      `
      locals {
        settings = {
          "ingress.annotations.alb\\\\.ingress\\\\.kubernetes\\\\.io/group.name" = "shop"
        # ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error
        }
      }`,
    ],
    fixed: escaped(/io\/group\\\\\.name"/),
  },
  "knows that a known chart's labels are flat": dns(`
    set = [{ name = "podLabels.app.tier", value = "dns" }]
    #               ^^^^^^^^^^^^^^^^^^^^ error`),
  "escapes an Argo CD parameter as YAML needs it, and leaves its commas": {
    files: `
      #- app.yaml
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop }
      spec:
        source:
          chart: shop
          helm:
            parameters:
              - name: nodeSelector.kubernetes.io/os
              #       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error
                value: a,b`,
    fixed: { "escape-helm-set": { "app.yaml": "- name: nodeSelector.kubernetes\\.io/os" } },
  },
  "is silent where dots may separate levels": shop(`
    set = [
      { name = "labels.agent.enabled", value = "true" },
      { name = "annotations.service.example\\\\.com/tier", value = "a" },
      { name = "podAnnotations.\${data.x.y.z}", value = "a" },
      { name = "targetLabels[0].from.name", value = "a" },
    ]`),
  "is silent on a map that the chart never reads": dns('set = [{ name = "rbac.annotations.a.io/b", value = "c" }]'),
  "escapes a literal's commas": {
    files: shop(`
      set = [{ name = "subnets", value = "a,b,c" }]
      #                                  ^^^^^^^ error: key has no value`),
    fixed: escaped(/value = "a\\\\,b\\\\,c"/),
  },
  "makes a list where the chart takes one": {
    files: dns(`
      set = [{ name = "domainFilters", value = "a,b" }]
      #                                        ^^^^^ error`),
    fixed: escaped(/value = "\{a,b\}"/),
  },
  "escapes the separator of a join once": {
    files: shop(`
      set = [{ name = "zones", value = join(",", ["a", "b", "c"]) }]
      #                                ^^^^^^^^^^^^^^^^^^^^^^^^^^ error`),
    fixed: escaped(/join\("\\\\,", /),
  },
  "warns of a value that is cut short": shop(`
    set = [{ name = "tags", value = "team=a,tier=b" }]
    #                               ^^^^^^^^^^^^^^^ warning: only the part before`),
  "wraps a computed value": {
    files: shop(`
      set = [{ name = "ports", value = jsonencode([80, 443]) }]
      #                                ^^^^^^^^^^^^^^^^^^^^^ error`),
    fixed: escaped(/value = replace\(jsonencode\(\[80, 443\]\), ",", "\\\\,"\)/),
  },
  "wraps a value that something else reads": {
    files: [
      shop('set = [{ name = "zones", value = local.zones }]'),
      `
      locals {
        zones = "a,b"
        #       ^^^^^ error
      }

      resource "x_y" "z" {
        zones = local.zones
      }`,
    ],
    fixed: escaped(/zones = "a,b"/, /replace\(local\.zones, /),
  },
  "is silent on lists, escapes and secrets": shop(`
    values        = ["a: b,c"]
    set_list      = [{ name = "a", value = ["b", "c"] }]
    set_sensitive = [{ name = "a", value = "b,c" }]
    set = [
      { name = "a", value = "{b,c}" },
      { name = "a", value = "b\\\\,c" },
      { name = "a", value = "b," },
      { name = "a", value = join(",", data.x.y.z) },
    ]`),
});
