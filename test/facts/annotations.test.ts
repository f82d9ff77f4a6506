import { expect, it } from "vitest";
import { annotationsOf, externalDnsPrefixOf, isKnownAnnotation } from "../../server/facts/annotations";

it.each([
  ["ingress", "scheme", true],
  ["ingress", "schema", false],
  ["ingress", "actions.ssl-redirect", true],
  ["ingress", "actions.", false],
  ["ingress", "multi-cluster-target-group", true],
  ["service", "aws-load-balancer-nlb-target-type", true],
  ["service", "aws-load-balancer-connection-idle-timeout", true],
  ["service", "aws-load-balancer-target-type", false],
  ["external-dns", "aws-weight", true],
  ["external-dns", "hostnames", false],
])("%s annotation %s is known: %s", (family, name, known) => {
  expect(isKnownAnnotation(family, name)).toBe(known);
});

it("keeps the names that end freely apart", () => {
  expect(annotationsOf("ingress").stems).toEqual([
    "actions.",
    "conditions.",
    "listener-attributes.",
    "target-control-port.",
    "transforms.",
  ]);
});

it("follows the prefix of external-dns", () => {
  const prefixes = ["external-dns.alpha.kubernetes.io/", "external-dns.kubernetes.io/"];
  expect(["v0.21.0", "0.22.0", "9.0.0"].map(externalDnsPrefixOf)).toEqual([...prefixes, undefined]);
  expect(annotationsOf("external-dns").prefixes).toEqual(prefixes);
});
