import { externalDnsOwnerShared } from "../../../server/rules/helm/external-dns-owner-shared";
import { testRule } from "../../support/rules";
import { dns } from "./support";

const root = (name, body, { cluster = name, profile = "shop" } = {}) =>
  `#- ${name}/main.tf\nprovider "aws" {\n  profile = "${profile}"\n}\n\nresource "aws_eks_cluster" "main" {\n  name = "${cluster}"\n}\n\n${dns(body)}`;
const values = (yaml) => `values = ["{ ${yaml} }"]`;
const SYNC = 'values = [yamlencode({ policy = "sync", domainFilters = ["shop.example"] })]';
const REPORTED = `${SYNC}\n#${" ".repeat(31)}^^^^^^ warning`;
const other = (yaml) => dns(values(yaml), "1.19.0", "other");
const PROVIDER = 'provider "aws" {}';

testRule(externalDnsOwnerShared, {
  "reports the one that deletes, across roots": [
    root("blue", `${REPORTED}: helm_release.dns in green/`),
    root("green", values("domainFilters: [api.shop.example]")),
  ],
  "reports one root's pair once": [
    PROVIDER,
    dns(`${REPORTED}: "default" for shop.example`),
    other("policy: sync, txtOwnerId: default"),
  ],
  "compares ids that are the same reference": [
    PROVIDER,
    'resource "aws_route53_zone" "main" {}',
    dns(`
      set = [{ name = "policy", value = "sync" }, { name = "txtOwnerId", value = aws_route53_zone.main.id }]
      #                                                                          ^^^^^^^^^^^^^^^^^^^^^^^^ warning: "aws_route53_zone.main.id"`),
    dns('set = [{ name = "txtOwnerId", value = aws_route53_zone.main.id }]', "1.19.0", "other"),
  ],
  "is silent when neither deletes": [root("blue", ""), root("green", "")],
  "is silent on other ids": [PROVIDER, dns(SYNC), other("txtOwnerId: other")],
  "is silent on other domains": [PROVIDER, dns(SYNC), other("domainFilters: [workshop.example]")],
  "is silent on a public and a private install": [PROVIDER, dns(SYNC), other("extraArgs: [--aws-zone-type=private]")],
  "is silent on another prefix": [PROVIDER, dns(SYNC), other("txtPrefix: other")],
  "is silent on unknown values": [PROVIDER, dns(SYNC), dns("values = [data.x.y.z]", "1.19.0", "other")],
  "is silent on two ways to write one release": [root("blue", SYNC), root("copy", SYNC, { cluster: "blue" })],
  "is silent on another account": [root("blue", SYNC), root("green", SYNC, { profile: "other" })],
});
