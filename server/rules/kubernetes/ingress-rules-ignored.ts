import { correct } from "../../fixes/write";
import { redirectedIngressesOf } from "../../model/kubernetes/ignored-rules";
import { defineRule } from "../rule";

const member = (name: string, annotations: readonly string[]): string => `
  #- ${name}.yaml
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    name: ${name}
    annotations:${["group.name: books", ...annotations].map((each) => `\n      alb.ingress.kubernetes.io/${each}`).join("")}
  spec:
    ingressClassName: alb
    rules:
      - host: ${name}.books.test
        http:
          paths:
            - path: /
              pathType: Prefix
              backend: { service: { name: ${name}, port: { number: 80 } } }`;

const BOTH_PORTS = `listen-ports: '[{"HTTP": 80}, {"HTTPS": 443}]'`;
const REDIRECTING = member("shop", [BOTH_PORTS, 'ssl-redirect: "443"']);

export const ingressRulesIgnored = defineRule({
  id: "ingress-rules-ignored",
  severity: "warning",
  page: () => ({
    summary: "An Ingress listens only on a port that its group redirects.",
    why: `\`ssl-redirect\` on one member holds for the whole group, whose HTTP listeners then only redirect. \`listen-ports\` holds
      for each member alone. So a member with no HTTPS port gets no rule and no target group, and the controller logs nothing.`,
    exceptions: `Silent when the member has an HTTPS port or a certificate, also through \`IngressClassParams\`, and when its
      annotations are not known.`,
    symptoms: [],
    examples: { bad: REDIRECTING + member("search", []), good: REDIRECTING + member("search", [BOTH_PORTS]) },
    references: [
      "https://kubernetes-sigs.github.io/aws-load-balancer-controller/latest/guide/ingress/annotations/#ssl-redirect",
    ],
  }),
  fixes: {
    "listen-on-https": {
      safety: "unsafe",
      description: "Adds the port that the group redirects to. The member's backends then start to get requests.",
    },
  },

  *check(stack) {
    for (const { ingress, group, redirect, listenPorts, httpPorts } of redirectedIngressesOf(stack)) {
      const port = redirect.number();
      const listeners = [...httpPorts.map((each) => `{"HTTP": ${each}}`), `{"HTTPS": ${port ?? ""}}`];
      yield {
        subject: ingress,
        at: listenPorts.or(group).place,
        message: `The rules of ${ingress.label} are ignored, because it listens only for HTTP, which its group redirects.`,
        related: [{ at: redirect.keyPlace, message: "The redirect, which holds for the whole group." }],
        fixes: () =>
          port === undefined
            ? []
            : [
                {
                  id: "listen-on-https",
                  title: `Listen on HTTPS ${port} too`,
                  patch: correct(listenPorts, `[${listeners.join(", ")}]`),
                },
              ],
      };
    }
  },
});
