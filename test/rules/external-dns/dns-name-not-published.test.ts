import { dnsNameNotPublished } from "../../../server/rules/external-dns/dns-name-not-published";
import { testRule } from "../../support/rules";
import { chart, CLUSTER, finding, ingress, service } from "../traffic/support";

const named = (host, spec) => service({ "external-dns.alpha.kubernetes.io/hostname": host }, spec);

const ZONE = 'resource "aws_route53_zone" "shop" {\n  name = "shop.io"\n}\n';
const dns = (values) => chart("external-dns", values);

const routed = (keys) =>
  ingress(
    Object.fromEntries(Object.entries(keys).map(([key, value]) => [`external-dns.alpha.kubernetes.io/${key}`, value])),
  );

testRule(dnsNameNotPublished, {
  ...finding({
    "repeats --policy": dns({ extraArgs: ["--policy=sync"] }),
    "must be public or private": dns({ extraArgs: ["--aws-zone-type=both"] }),
    "in place of service": dns({ sources: ["services"] }),
    "a plain domain": dns({ domainFilters: ["*.shop.io"] }),
    "without --aws-zone-match-parent": [ZONE, dns({ domainFilters: ["dev.shop.io"] })],
    "only to private zones": [ZONE, dns({ domainFilters: ["shop.io"], extraArgs: { "aws-zone-type": "private" } })],
    "with the annotation dns=public": [CLUSTER, dns({ annotationFilter: "dns=public" }), named("www.shop.io")],
    "limited to shop.com": [CLUSTER, dns({ domainFilters: ["shop.com"] }), ingress({})],
  }),
  "accepts a subdomain with its parent": [
    ZONE,
    dns({ domainFilters: ["dev.shop.io"], extraArgs: ["--aws-zone-match-parent"] }),
  ],
  "finds a source that is left out": {
    files: [CLUSTER, chart("external-dns", { sources: ["ingress"] }), named("www.shop.io")],
    says: "do not include service",
  },
  "finds a name outside the filters": {
    files: [CLUSTER, chart("external-dns", { domainFilters: ["shop.io"] }), named("www.myshop.io")],
    says: "limited to shop.io",
  },
  "finds a ClusterIP": {
    files: [CLUSTER, chart("external-dns"), named("www.shop.io", { type: "ClusterIP" })],
    says: "passes over a ClusterIP",
  },
  "accepts a headless Service": [
    CLUSTER,
    chart("external-dns"),
    named("www.shop.io", { type: "ClusterIP", clusterIP: "None" }),
  ],
  "accepts a name with a final dot": [
    CLUSTER,
    chart("external-dns", { domainFilters: ["shop.io"] }),
    named("www.shop.io."),
  ],
  ...finding({
    "no routing policy": [CLUSTER, dns(), routed({ "set-identifier": "blue" })],
    "no set-identifier": [dns(), routed({ "aws-weight": "10" })],
    "two routing policies": [
      dns(),
      routed({ "set-identifier": "blue", "aws-weight": "10", "aws-failover": "PRIMARY" }),
    ],
  }),
  "accepts one policy of two annotations": [
    CLUSTER,
    dns(),
    routed({
      "set-identifier": "blue",
      "aws-geolocation-country-code": "US",
      "aws-geolocation-subdivision-code": "CA",
    }),
  ],
  "accepts an identifier for another provider": [
    CLUSTER,
    dns({ provider: { name: "cloudflare" } }),
    routed({ "set-identifier": "blue" }),
  ],
});
