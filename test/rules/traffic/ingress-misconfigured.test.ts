import { ingressMisconfigured } from "../../../server/rules/traffic/ingress-misconfigured";
import { testRule } from "../../support/rules";
import { chart, CLUSTER, finding, ingress, nginx, object } from "./support";

const routing = (annotations, more) => ingress(annotations, { className: "nginx", ...more });
const ISSUED = { "cert-manager.io/cluster-issuer": "web" };
const wildcard = (solver) => [
  routing(ISSUED, { tls: [{ hosts: ["*.shop.io"], secretName: "web" }] }),
  object("cert-manager.io/v1", "ClusterIssuer", { acme: { solvers: [solver] } }),
];

const NGINX = chart("ingress-nginx");

const second = (ingressClassResource) =>
  NGINX["ingress-nginx.tf"]
    .replace("ingress_nginx", "internal")
    .replace('"ingress-nginx"', '"internal"')
    .replace(/\[file.*/, `[jsonencode(${JSON.stringify({ controller: { ingressClassResource } })})]`);

testRule(ingressMisconfigured, {
  "accepts two releases with a class each": [
    CLUSTER,
    NGINX,
    second({ name: "internal", controllerValue: "k8s.io/internal" }),
  ],
  ...finding({
    "makes the same IngressClass": [CLUSTER, NGINX, second({})],
    "the same controllerValue": [CLUSTER, NGINX, second({ name: "internal" })],
    "names the class alb": routing({ "kubernetes.io/ingress.class": "alb" }),
    "It reads nginx.ingress.kubernetes.io/proxy-body-size": routing(nginx({ "client-max-body-size": "8m" })),
    "has ingress.kubernetes.io/ssl-redirect": [
      CLUSTER,
      NGINX,
      routing({ "ingress.kubernetes.io/ssl-redirect": "true" }),
    ],
    "seconds with no unit": routing(nginx({ "proxy-read-timeout": "600s" })),
    "takes literally": [CLUSTER, NGINX, routing({}, { path: "/*", pathType: "ImplementationSpecific" })],
    "names no auth-secret": routing(nginx({ "auth-type": "basic" })),
    "routes none of them": routing({}, { tls: [{ hosts: ["shop.io"], secretName: "web" }] }),
    "the same host and path": [
      CLUSTER,
      NGINX,
      { "k8s/all.yaml": ["web", "api"].flatMap((name) => Object.values(routing({}, { name }))).join("---\n") },
    ],
  }),
  "accepts units where they belong": routing(nginx({ "proxy-read-timeout": "600", "proxy-body-size": "8m" })),
  "finds a pattern as a prefix": {
    files: [CLUSTER, chart("ingress-nginx"), routing({}, { path: "/api(/|$)(.*)" })],
    says: "only as ImplementationSpecific",
  },
  "finds a rewrite to no group": {
    files: routing(nginx({ "rewrite-target": "/$2" }), { path: "/api" }),
    says: "a group 2",
  },
  "finds a passthrough with no flag": {
    files: [CLUSTER, chart("ingress-nginx"), routing(nginx({ "ssl-passthrough": "true" }))],
    says: "enable-ssl-passthrough",
  },
  "accepts a passthrough with no flag to an Argo CD that wants plain HTTP": [
    CLUSTER,
    chart("ingress-nginx"),
    chart("argo-cd", {
      server: {
        extraArgs: ["--insecure"],
        ingress: {
          enabled: true,
          ingressClassName: "nginx",
          annotations: { "nginx.ingress.kubernetes.io/ssl-passthrough": "true" },
        },
      },
    }),
  ],
  "finds an issuer with no tls": { files: routing(ISSUED), says: "needs an entry of tls" },
  "finds a wildcard over HTTP": { files: wildcard({ http01: { ingress: {} } }), says: "needs a dns01 solver" },
  "accepts a pattern before 1.12": [
    CLUSTER,
    chart("ingress-nginx", {}, { version: "4.11.3" }),
    routing({}, { path: "/api(/|$)(.*)" }),
  ],
  "accepts a rewrite to its group": routing(nginx({ "rewrite-target": "/$2" }), { path: "/api(/|$)(.*)" }),
  "accepts a wildcard over DNS": wildcard({ dns01: { route53: {} } }),
});
