import { certificateDefectsOf } from "../../model/traffic/certificates";
import { defineRule } from "../rule";
import { faultOfDefect, signOf } from "./defects";

const example = (name: string): string => `
    #- certificate.yaml
    apiVersion: cert-manager.io/v1
    kind: ClusterIssuer
    metadata:
      name: letsencrypt
    spec:
      acme:
        server: https://acme-v02.api.letsencrypt.org/directory
        privateKeySecretRef: { name: letsencrypt }
        solvers:
          - http01: { ingress: { ingressClassName: nginx } }
    ---
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata:
      name: web
    spec:
      secretName: web-tls
      dnsNames: ["${name}"]
      issuerRef: { kind: ClusterIssuer, name: letsencrypt }`;

export const certificateNotIssued = defineRule({
  id: "certificate-not-issued",
  severity: "warning",
  page: () => ({
    summary: "cert-manager accepts an issuer or a request, and cannot complete it.",
    why: `The Certificate stays not ready when no solver takes one of its names, when Let's Encrypt issues nothing for the name or cannot
  reach an internal load balancer, and when the challenge goes through another Ingress class. An \`Issuer\` may not use cert-manager's own
  role, and a \`ClusterIssuer\` reads Secrets only from cert-manager's namespace.`,
    exceptions:
      "Silent when the issuer is not in the files, and when something may copy its Secret between namespaces.",
    symptoms: [
      signOf("no configured challenge solvers", "no configured challenge solvers can be used for this challenge"),
      signOf(
        "enable ambient credentials",
        "unable to construct route53 provider: empty credentials; perhaps you meant to enable ambient credentials?",
        "sole",
      ),
      signOf(
        "requests a commonName",
        "The CSR PEM requests a commonName that is not present in the list of dnsNames",
        "sole",
      ),
      signOf("rejectedIdentifier", "urn:ietf:params:acme:error:rejectedIdentifier"),
      {
        example: "Waiting for HTTP-01 challenge propagation: failed to perform self check GET request",
        pattern: /Waiting for HTTP-01 challenge propagation/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "`kubectl describe` on the CertificateRequest, the Order and the Challenge shows where issuance stopped.",
    examples: { bad: example("*.shop.io"), good: example("www.shop.io") },
    references: [
      "https://cert-manager.io/docs/troubleshooting/acme/",
      "https://cert-manager.io/docs/configuration/acme/dns01/route53/",
    ],
  }),
  fixes: {
    "correct-issuer": {
      safety: "unsafe",
      description: "Gives the solver the class of the Ingresses that use the issuer.",
    },
  },
  check: (stack) =>
    certificateDefectsOf(stack).map((defect) => faultOfDefect(defect.subject, defect, "correct-issuer")),
});
