import { backendProtocolMismatch } from "../../../server/rules/traffic/backend-protocol-mismatch";
import { testRule } from "../../support/rules";
import { alb, CERTIFICATE, chart, CLUSTER, deployment, ingress, ISTIO, istioGateway, nlb, service } from "./support";

const proxy = (annotations, targetPorts, config) =>
  chart("ingress-nginx", { controller: { config, service: { annotations: nlb(annotations), targetPorts } } });
const ENDING = { "ssl-cert": CERTIFICATE, "ssl-ports": "443" };
const HTTPS = {
  port: { number: 443, name: "https", protocol: "HTTPS" },
  tls: { mode: "SIMPLE", credentialName: "web" },
};
const argo = (annotations) =>
  chart("argo-cd", {
    configs: { params: { "server.insecure": true } },
    server: {
      ingress: { enabled: true, ingressClassName: "alb", annotations: alb({ "target-type": "ip", ...annotations }) },
    },
  });

const probed = (scheme) => [
  deployment({ readinessProbe: { httpGet: { port: 8080, scheme } } }),
  service({}, { type: "ClusterIP" }),
  ingress(alb({ "target-type": "ip" })),
];

testRule(backendProtocolMismatch, {
  "finds plain HTTP to pods that are probed over TLS": { files: probed("HTTPS"), says: "which speak HTTPS there" },
  "accepts TLS to Argo CD's server, which takes both": [
    deployment({ image: "quay.io/argoproj/argocd:v3.1.0", readinessProbe: { httpGet: { port: 8080 } } }),
    service({}, { type: "ClusterIP" }),
    ingress(alb({ "target-type": "ip", "backend-protocol": "HTTPS" })),
  ],
  "accepts pods that are probed as they are called": probed("HTTP"),
  "finds TLS that reaches the HTTP port": { files: proxy({}, { https: "http" }), says: "does not end TLS" },
  "finds a certificate on port 80": {
    files: proxy({ "ssl-cert": CERTIFICATE }, { https: "http" }),
    says: "on port 80 too",
  },
  "finds a proxy protocol that is not read": {
    files: proxy({ type: "external", "proxy-protocol": "*" }),
    says: "reads only with use-proxy-protocol",
  },
  "finds one that is not sent": {
    files: proxy({}, undefined, { "use-proxy-protocol": "true" }),
    says: "does not ask for it",
  },
  "finds TLS to an insecure Argo CD": { files: argo({ "backend-protocol": "HTTPS" }), says: "speaks only plain HTTP" },
  "finds plain HTTP to Istio's HTTPS server": {
    files: [
      CLUSTER,
      ISTIO,
      istioGateway(HTTPS),
      ingress(alb({ "target-type": "ip" }), { to: "istio-ingress", port: { number: 443 } }),
    ],
    says: "expects TLS on port 443",
  },
  "accepts TLS that is opened again": proxy({ ...ENDING, "backend-protocol": "ssl" }),
  "accepts the proxy protocol at both ends": proxy({ type: "external", "proxy-protocol": "*" }, undefined, {
    "use-proxy-protocol": "true",
  }),
  "accepts plain HTTP to an insecure Argo CD": argo({}),
  "accepts TLS that passes through to Istio": [CLUSTER, ISTIO, istioGateway(HTTPS)],
});
