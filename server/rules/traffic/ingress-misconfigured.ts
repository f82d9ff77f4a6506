import { defectsOf } from "../../model/traffic/defects";
import { frontendsOf } from "../../model/traffic/frontends";
import { INGRESS_CHECKS } from "../../model/traffic/ingress-checks";
import { NGINX_CHECKS } from "../../model/traffic/nginx-checks";
import { sharedNginxClassesOf } from "../../model/traffic/nginx-classes";
import { defineRule } from "../rule";
import { faultOfDefect, signOf } from "./defects";

const example = (tls: string): string => `
    #- web.yaml
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: web
      annotations:
        cert-manager.io/cluster-issuer: letsencrypt
    spec:
      ingressClassName: nginx
      tls:
        - hosts: [www.shop.io]${tls}
      defaultBackend:
        service: { name: web, port: { number: 80 } }`;

export const ingressMisconfigured = defineRule({
  id: "ingress-misconfigured",
  severity: "warning",
  page: () => ({
    summary: "An Ingress asks ingress-nginx or cert-manager for something that it refuses or passes over.",
    why: `ingress-nginx takes a pattern only as \`ImplementationSpecific\`, rewrites to a group only if the path has it, and passes TLS through
  only with a flag. It ignores an annotation with a wrong name or unit, and takes a host and path only once. Two releases of it need a class and a \`controllerValue\` each. cert-manager needs hosts and a Secret's name, and a DNS solver for a wildcard.`,
    exceptions: "Silent when the controller's settings, or the issuer, are not in the files.",
    symptoms: [
      signOf(
        "cannot be used with pathType",
        "ingress contains invalid paths: path /api(/|$)(.*) cannot be used with pathType Prefix",
        "sole",
      ),
      signOf("Skipped a TLS block", "Skipped a TLS block: spec.tls[0].secretName: Required value", "sole"),
      signOf("no configured challenge solvers", "no configured challenge solvers can be used for this challenge"),
      signOf("is already defined in ingress", 'host "www.shop.io" and path "/" is already defined in ingress shop/web'),
      signOf(
        "cannot be imported into the current release",
        'IngressClass "nginx" exists and cannot be imported into the current release',
        "possible",
      ),
      signOf("contains invalid value", "annotation nginx.ingress.kubernetes.io/proxy-body-size contains invalid value"),
      signOf("when both are specified", "must match `ingressClassName` when both are specified", "sole"),
      signOf("TOO_MANY_REDIRECTS", "ERR_TOO_MANY_REDIRECTS", "possible"),
    ],
    outsideTheFiles: "`kubectl describe ingress` shows the events of both controllers.",
    examples: { bad: example(""), good: example("\n          secretName: web-tls") },
    references: [
      "https://kubernetes.github.io/ingress-nginx/faq/#validation-of-path",
      "https://cert-manager.io/docs/usage/ingress/",
    ],
  }),
  fixes: {
    "correct-ingress": {
      safety: "unsafe",
      description: "Writes the path's type or the controller's flag, which changes how requests are routed.",
    },
  },
  *check(stack) {
    for (const defect of sharedNginxClassesOf(stack)) yield faultOfDefect(defect.subject, defect, "correct-ingress");
    for (const ingress of frontendsOf(stack).filter(({ kind }) => kind === "Ingress")) {
      const defects = defectsOf(ingress, [...INGRESS_CHECKS, ...NGINX_CHECKS]);
      yield* defects.map((defect) => faultOfDefect(ingress, defect, "correct-ingress"));
    }
  },
});
