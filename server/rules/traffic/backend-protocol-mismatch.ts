import { applySetting } from "../../fixes/traffic/settings";
import { type Mismatch, mismatchesOf } from "../../model/traffic/mismatches";
import { defineRule } from "../rule";
import { nginxExample } from "./examples";

const SIGNS: Readonly<Record<Mismatch["kind"], readonly string[]>> = {
  "plain to TLS": ["plain HTTP request", "Client sent an HTTP request", "502 Bad Gateway"],
  "TLS to plain": ["wrong version number", "SSL_PROTOCOL_ERROR", "RX_RECORD_TOO_LONG", "502 Bad Gateway"],
  "proxy protocol unread": ["400 Bad Request", "wrong version number", "SSL_PROTOCOL_ERROR"],
  "proxy protocol missing": ["broken header"],
};

export const backendProtocolMismatch = defineRule({
  id: "backend-protocol-mismatch",
  severity: "warning",
  page: () => ({
    summary: "A load balancer speaks another protocol than the port behind it expects.",
    why: `A load balancer with a certificate ends TLS and forwards plain text, while ingress-nginx still sends port 443 to its
  HTTPS port. The proxy protocol must likewise be on at both ends or at neither. Everything applies, and each request fails.`,
    exceptions: `Silent when an annotation or the port is unknown, and for programs whose ports are not known. Suppress it where the
  proxy protocol is switched on by hand, on the target groups.`,
    symptoms: [
      {
        example: "400 Bad Request: The plain HTTP request was sent to HTTPS port",
        pattern: /(?<sign>plain HTTP request) was sent to HTTPS port|Client sent an HTTP request to an HTTPS server/,
        cause: "usual",
      },
      {
        example: 'broken header: "GET / HTTP/1.1" while reading PROXY protocol',
        pattern: /(?<sign>broken header):.{0,2000}while reading PROXY protocol/,
        cause: "usual",
      },
      {
        example: "curl: (35) error:1408F10B:SSL routines:ssl3_get_record:wrong version number",
        pattern: /(?<sign>wrong version number|SSL_PROTOCOL_ERROR|RX_RECORD_TOO_LONG|400 Bad Request|502 Bad Gateway)/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "Compare each listener's protocol, and its target group's, with what the pods listen for on that port.",
    examples: { bad: nginxExample(""), good: nginxExample("\n        targetPorts:\n          https: http") },
    references: [
      "https://kubernetes.github.io/ingress-nginx/deploy/#tls-termination-in-aws-load-balancer-nlb",
      "https://kubernetes-sigs.github.io/aws-load-balancer-controller/latest/guide/service/annotations/#tls",
    ],
  }),
  fixes: {
    "match-backend-protocol": {
      safety: "unsafe",
      description:
        "Changes one end to match the other, which may replace a target group or leave traffic in the VPC unencrypted.",
    },
  },
  check: (stack) =>
    mismatchesOf(stack).map(({ subject, field, kind, message, cure }) => ({
      subject,
      at: field.entry?.written ?? subject.place,
      message,
      about: { sign: SIGNS[kind] },
      fixes: () => cure && [{ id: "match-backend-protocol", ...applySetting(cure) }],
    })),
});
