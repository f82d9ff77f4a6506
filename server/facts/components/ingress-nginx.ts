import { once } from "../../common/memo";
import type { Component } from "../component";
import { ignoredWhile, off, on, type Pitfall, serviceMonitor, unset } from "../pitfalls/pitfall";

const CAPABILITIES = "controller.containerSecurityContext.capabilities";
const SNIPPETS = { kind: "Ingress", annotation: /^nginx\.ingress\.kubernetes\.io\/.+-snippet$/ };

export default {
  name: "ingress-nginx",
  reliesOn: ["aws-load-balancer-controller", "cert-manager"],
  signature: /nginx\.ingress\.kubernetes\.io/,
  repository: /kubernetes(\.github\.io)?\/ingress-nginx|^ingress-nginx$/,
  chart: {
    repository: "kubernetes/ingress-nginx",
    directories: ["charts/ingress-nginx"],
    tagPrefix: "helm-chart-",
    since: "4.0.0",
    imageTag: ["controller", "image", "tag"],
  },
  hasService: true,
  loadBalancer: "controller.service",
  webhooks: [
    {
      port: 8443,
      portValue: ["controller", "admissionWebhooks", "port"],
      hostNetwork: ["controller", "hostNetwork"],
      switch: { path: ["controller", "admissionWebhooks", "enabled"], isOn: true },
      effect: "creating an Ingress times out",
      domains: ["kubernetes.io"],
    },
  ],
  needs: once((): readonly Pitfall[] => [
    serviceMonitor("controller.metrics.serviceMonitor.enabled", [{ setting: "controller.metrics.enabled" }]),

    {
      settings: ["controller.allowSnippetAnnotations"],
      is: false,
      default: false,
      since: "4.8.0",
      when: unset("controller.config.allow-snippet-annotations"),
      reliedOnBy: SNIPPETS,
      says: ({ setting, object }) =>
        `The controller will refuse ${object}, which has a snippet, while ${setting} is false.`,
      error: "Snippet directives are disabled by the Ingress administrator",
      cure: { to: true },
    },
    ...["controller.allowSnippetAnnotations", "controller.config.allow-snippet-annotations"].map((flag): Pitfall => ({
      settings: ["controller.config.annotations-risk-level"],
      isNot: "Critical",
      default: "High",
      since: "4.12.0",
      when: [{ setting: flag }],
      reliedOnBy: SNIPPETS,
      says: ({ setting, object }) =>
        `The controller will refuse ${object}, which has a snippet, unless ${setting} is Critical.`,
      error: "is too risky for environment",
      cure: { to: "Critical" },
    })),
    {
      settings: ["controller.publishService.enabled"],
      is: false,
      when: [
        { beside: "external-dns", since: "0.0.0" },
        on("controller.service.enabled"),
        { setting: "controller.service.type", is: "LoadBalancer", default: "LoadBalancer" },
        off("controller.hostNetwork"),
        ...unset("controller.extraArgs", "controller.hostPort"),
      ],
      unlessMentioned: /external-dns[\w.]*\/target/,
      says: ({ setting }) =>
        `While ${setting} is false, Ingresses get the nodes' addresses, and external-dns publishes those in place of the load balancer.`,
      cure: { to: true },
    },
    ignoredWhile({ setting: "controller.metrics.enabled", is: false, default: false }, [
      "controller.metrics.serviceMonitor.enabled",
    ]),
  ]),
  pods: [{ path: ["controller"] }],
  // Source: its README, which lists the versions that were tested.
  kubernetes: [
    { before: "1.0.0", newest: "1.21", effect: "it finds no Ingress API that it knows" },
    { since: "1.4.0", before: "1.6.0", oldest: "1.22", newest: "1.25" },
    { since: "1.6.0", before: "1.7.0", oldest: "1.23", newest: "1.26" },
    { since: "1.7.0", before: "1.9.0", oldest: "1.24", newest: "1.27" },
    { since: "1.9.0", before: "1.10.0", oldest: "1.25", newest: "1.29" },
    { since: "1.10.0", before: "1.12.0", oldest: "1.26", newest: "1.30" },
    { since: "1.12.0", before: "1.13.0", oldest: "1.28", newest: "1.32" },
    { since: "1.13.0", before: "1.14.0", oldest: "1.29", newest: "1.33" },
    { since: "1.14.0", before: "1.15.0", oldest: "1.30", newest: "1.34" },
    { since: "1.15.0", before: "1.16.0", oldest: "1.31", newest: "1.35" },
  ],
  pitfalls: once((): readonly Pitfall[] => [
    {
      settings: ["controller.image.allowPrivilegeEscalation"],
      is: true,
      default: true,
      before: "4.9.0",
      when: [{ if: "runs on Fargate" }, ...unset("controller.containerSecurityContext.allowPrivilegeEscalation")],
      severity: "warning",
      says: ({ subject, setting }) =>
        `The pods of ${subject} will stay Pending while ${setting} is true, as a profile sends them to Fargate, which does not allow it.`,
      error: "invalid SecurityContext fields: AllowPrivilegeEscalation",
      cure: { to: false },
    },
    {
      // From this chart on, the image's first process has the capability too, and passes it on.
      settings: ["controller.image.allowPrivilegeEscalation"],
      is: false,
      before: "3.36.0",
      when: unset(
        "controller.extraArgs.http-port",
        "controller.image.tag",
        "controller.image.runAsUser",
        "controller.sysctls",
      ),
      severity: "warning",
      says: ({ subject, setting }) =>
        `${subject} may not listen on ports 80 and 443 while ${setting} is false. Move them above 1023, or take chart 3.36.0 or later.`,
      error: "bind() to 0.0.0.0:80 failed (13: Permission denied)",
    },
    {
      settings: ["controller.extraArgs.https-port"],
      is: 8443,
      when: [
        on("controller.admissionWebhooks.enabled"),
        { setting: "controller.admissionWebhooks.port", is: 8443, default: 8443 },
      ],
      says: ({ subject }) => `${subject} will not start, because its admission webhook listens on port 8443 too.`,
      error: "bind() to 0.0.0.0:8443 failed (98: Address in use)",
    },
    {
      settings: ["controller.service.internal.enabled"],
      when: unset("controller.service.internal.annotations"),
      severity: "warning",
      says: ({ subject }) =>
        `${subject} makes no internal Service, because the chart leaves it out unless it has annotations.`,
    },
    {
      settings: ["rbac.scope"],
      when: [on("rbac.create"), off("controller.scope.enabled")],
      says: ({ subject }) =>
        `${subject} will fail, because the chart refuses rbac.scope without controller.scope.enabled.`,
      error: "should be equal to 'controller.scope.enabled'",
      cure: { setting: "controller.scope.enabled", to: true },
    },
    {
      // Source: `rootfs/Dockerfile`, which gives the programs that capability.
      settings: [`${CAPABILITIES}.drop.*`],
      is: /^all$/i,
      when: [
        { setting: `${CAPABILITIES}.add.*`, isNot: /NET_BIND_SERVICE/ },
        ...unset("controller.image.image", "controller.image.repository"),
      ],
      says: ({ subject }) =>
        `The controller of ${subject} will not start, because this context replaces the chart's own and does not add NET_BIND_SERVICE back.`,
    },
  ]),
} satisfies Component;
