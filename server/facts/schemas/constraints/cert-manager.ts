import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";

const ISSUER = { kinds: ["Issuer", "ClusterIssuer"] };
const CERTIFICATE = { kinds: ["Certificate"], in: "spec" };

const ISSUER_TYPES = ["acme", "ca", "selfSigned", "vault", "venafi"] as const;
const DNS_PROVIDERS = [
  "route53",
  "acmeDNS",
  "akamai",
  "azureDNS",
  "cloudDNS",
  "cloudflare",
  "digitalocean",
  "rfc2136",
  "webhook",
] as const;

/** Source: `internal/apis/certmanager/validation` in cert-manager/cert-manager, at 1.21.1. */
export const certManagerConstraints = once((): readonly Constraint[] => [
  { ...ISSUER, in: "spec", needs: ISSUER_TYPES },
  { ...ISSUER, in: "spec", atMostOne: ISSUER_TYPES },
  {
    ...ISSUER,
    when: { "spec.acme.server": /\.letsencrypt\.org/ },
    field: "spec.acme.server",
    pattern: /^https:\/\/acme-(staging-)?v02\.api\.letsencrypt\.org\/directory\/?$/,
    form: "the directory of Let's Encrypt's v02 API",
    effect: "no account is registered",
  },
  {
    ...ISSUER,
    when: { "spec.acme.server": /\.letsencrypt\.org/ },
    field: "spec.acme.email",
    pattern: /^[^@\s]+@[^@\s]+\.[^@\s]+$|^[^@]*email[^@]*$/i,
    form: "one e-mail address",
    effect: "no account is registered",
  },
  {
    ...ISSUER,
    in: "spec.acme.solvers.dns01.route53",
    when: { accessKeyID: true },
    needs: ["secretAccessKeySecretRef.name"],
    effect: "no challenge is solved",
  },
  {
    ...ISSUER,
    in: "spec.acme.solvers.dns01.route53",
    when: { "secretAccessKeySecretRef.name": true },
    needs: ["accessKeyID", "accessKeyIDSecretRef"],
    effect: "no challenge is solved",
  },
  {
    ...ISSUER,
    field: "spec.acme.solvers.dns01.route53.hostedZoneID",
    pattern: /^[^.:]*$/,
    form: "the id of a hosted zone, not its name or ARN",
    effect: "no challenge is solved",
  },
  {
    ...ISSUER,
    field: "spec.acme.solvers.selector.dnsZones",
    pattern: /^[^*]*$/,
    form: "a zone with no wildcard",
    isCoveredBy: (wildcard, zone) => wildcard.endsWith(`.${zone}`),
    effect: "the solver is never chosen for that zone",
  },
  { ...ISSUER, in: "spec.acme.solvers", needs: ["dns01", "http01"] },
  { ...ISSUER, in: "spec.acme.solvers", atMostOne: ["dns01", "http01"] },
  { ...ISSUER, in: "spec.acme.solvers.dns01", needs: DNS_PROVIDERS },
  { ...ISSUER, in: "spec.acme.solvers.dns01", atMostOne: DNS_PROVIDERS },
  { ...ISSUER, in: "spec.acme.solvers.dns01.route53", atMostOne: ["accessKeyID", "accessKeyIDSecretRef"] },
  { ...ISSUER, in: "spec.acme.solvers.http01", needs: ["ingress", "gatewayHTTPRoute"] },
  { ...ISSUER, in: "spec.acme.solvers.http01.ingress", atMostOne: ["ingressClassName", "class"] },
  {
    ...CERTIFICATE,
    needs: ["dnsNames", "commonName", "literalSubject", "ipAddresses", "uris", "emailAddresses", "otherNames"],
  },
  { ...CERTIFICATE, field: "commonName", pattern: /^.{0,64}$/, form: "at most 64 characters long" },
  { ...CERTIFICATE, field: "renewBefore", atMost: "duration", isStrict: true },
  { ...CERTIFICATE, atMostOne: ["renewBefore", "renewBeforePercentage"] },
  ...["duration", "renewBefore"].map((field) => ({
    ...CERTIFICATE,
    field,
    pattern: /^(?:[\d.]+(?:h|m|s|ms))+$/,
    form: "a time in h, m and s",
  })),
  { ...CERTIFICATE, when: { "privateKey.algorithm": "ECDSA" }, field: "privateKey.size", pattern: /^(?:0|256|384|521)$/, form: "256, 384 or 521 for ECDSA" },
  ...["RSA", false].map((algorithm) => ({
    ...CERTIFICATE,
    when: { "privateKey.algorithm": algorithm },
    field: "privateKey.size",
    pattern: /^(?!(?:\d{3}|1\d{3})$)/,
    form: "at least 2048 for RSA, which is the default algorithm",
  })),
  { ...CERTIFICATE, when: { "issuerRef.group": false }, field: "issuerRef.kind", values: ISSUER.kinds },
]);
