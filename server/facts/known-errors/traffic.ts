import type { KnownError } from "./row";

/** Sources: the troubleshooting pages and the source of external-dns, ingress-nginx, cert-manager and Istio, and public logs. */
export const trafficErrors = (): readonly KnownError[] => [
  {
    id: "record-exists",
    summary: "Route 53 already has a record of that name.",
    pattern:
      /conflicts with other records with the same DNS name|Tried to create resource record set .{1,400}but it already exists/,
    example:
      "InvalidChangeBatch: [Tried to create resource record set [name='shop.example.com.', type='A'] but it already exists]",
    lookAt: `Delete or import the record that is there. external-dns changes only records whose TXT record has its
      own owner id, and needs a \`txtPrefix\` where it writes CNAME records.`,
    mayBeInFiles: true,
  },
  {
    id: "header-too-large",
    summary: "A response's headers are larger than ingress-nginx's buffer.",
    pattern: /upstream sent too big header/,
    example: "upstream sent too big header while reading response header from upstream",
    lookAt: `The buffer has 4 KB by default, which a login's cookies often exceed. Set
      \`nginx.ingress.kubernetes.io/proxy-buffer-size\` on the Ingress.`,
    mayBeInFiles: true,
    traces: [
      {
        of: /^Ingress$/,
        lacks: /proxy-buffer-size=/i,
        says: ({ subject }) => `${subject} sets no proxy-buffer-size, so a response with over 4 KB of headers fails.`,
      },
    ],
  },
  {
    id: "default-certificate",
    summary: "ingress-nginx has no certificate for the host, and serves its own.",
    pattern: /Kubernetes Ingress Controller Fake Certificate/,
    example: "subject: O=Acme Co; CN=Kubernetes Ingress Controller Fake Certificate",
    lookAt: `The host must stand under \`spec.tls\`, with a Secret in the Ingress's namespace whose certificate
      covers it. \`kubectl describe certificate\` shows whether cert-manager has made that Secret.`,
    mayBeInFiles: true,
  },
  {
    id: "zone-not-determined",
    summary: "cert-manager cannot tell the zone of a name.",
    pattern: /[Cc]ould not find the start of authority/,
    example: "Could not find the start of authority",
    lookAt: `Its resolver gives no SOA record for the name. Check that the zone is delegated, and name public
      resolvers in \`dns01RecursiveNameservers\`.`,
  },
  {
    id: "mesh-denies",
    summary: "An AuthorizationPolicy of Istio denies the request.",
    pattern: /RBAC: access denied/,
    example: "403 RBAC: access denied",
    lookAt: `Once a workload has an ALLOW policy, all that none matches is denied. \`istioctl x authz check POD\`
      lists its policies. A rule on principals or namespaces matches only callers that use mutual TLS.`,
    mayBeInFiles: true,
  },
  {
    id: "upstream-reset",
    summary: "Envoy gets no connection to the pod behind it.",
    pattern: /upstream connect error or disconnect\/reset before headers/,
    example: "upstream connect error or disconnect/reset before headers. reset reason: connection termination",
    lookAt: `Check the Service's \`targetPort\`, and that the port's name or \`appProtocol\` is what the pod speaks.
      A DestinationRule's \`tls.mode\` must agree with the PeerAuthentication of the pod.`,
    mayBeInFiles: true,
  },
];
