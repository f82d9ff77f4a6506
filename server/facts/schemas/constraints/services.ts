import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";
import { DNS_LABEL } from "./names";

const SERVICE = { kinds: ["Service"], in: "spec", isTypedToo: true } as const;
const INGRESS = { kinds: ["Ingress"], in: "spec", isTypedToo: true } as const;
const HOST = {
  pattern: /^(?:(?!\d+(?:\.\d+){3}$)(?:\*\.)?[a-z\d](?:[a-z\d.-]*[a-z\d])?|.*[A-Z]{4}.*)$/,
  form: "a DNS name in lower case, with no scheme, port or path",
  respell: [/^https?:\/\/|\/$/g, ""],
} as const;

/** Source: `pkg/apis/core/validation` and `pkg/apis/networking/validation` in kubernetes/kubernetes. */
export const serviceConstraints = once((): readonly Constraint[] => [
  { ...SERVICE, list: "ports", eachNeeds: "name" },
  { ...SERVICE, list: "ports", unique: ["name"] },
  { ...SERVICE, list: "ports", unique: ["port", "protocol"] },
  { ...SERVICE, field: "ports.name", ...DNS_LABEL },
  {
    ...SERVICE,
    field: "ports.nodePort",
    pattern: /^(?:0|3[01]\d{3}|32[0-6]\d\d|327[0-5]\d|3276[0-7]|\D.*)$/,
    form: "from 30000 to 32767",
  },
  { ...SERVICE, when: { type: false, "ports.nodePort": /^[1-9]/ }, refuses: "ports.nodePort", advice: "a Service with no type has no node port" },
  { ...SERVICE, when: { type: /^(NodePort|LoadBalancer)$/ }, needs: ["ports"] },
  { ...SERVICE, when: { type: "ClusterIP", clusterIP: false, clusterIPs: false }, needs: ["ports"] },
  { kinds: SERVICE.kinds, port: "spec.ports.targetPort" },
  { ...SERVICE, field: "sessionAffinity", values: ["ClientIP", "None"] },
  { ...SERVICE, when: { type: "ExternalName" }, needs: ["externalName"] },
  {
    ...SERVICE,
    when: { type: /^(NodePort|LoadBalancer)$/ },
    field: "clusterIP",
    pattern: /^(?!None$)/,
    form: "left out, as only a ClusterIP can be headless",
  },
  ...["loadBalancerSourceRanges", "loadBalancerClass"].map((refuses) => ({
    ...SERVICE,
    when: { type: /^(ClusterIP|NodePort)$/ },
    refuses,
    advice: "only a LoadBalancer takes it",
  })),
  {
    ...SERVICE,
    when: { type: "ClusterIP", externalIPs: false },
    refuses: "externalTrafficPolicy",
    advice: "a ClusterIP takes no traffic from outside",
  },
  {
    ...SERVICE,
    when: { type: false, externalIPs: false },
    refuses: "externalTrafficPolicy",
    advice: "a Service with no type takes no traffic from outside",
  },
  { ...SERVICE, field: "loadBalancerSourceRanges", pattern: /^\s*[\da-f.:]+\/\d+\s*$/i, form: "a CIDR block" },
  { ...SERVICE, field: "externalName", pattern: /^[^:/]*$/, form: "a DNS name, with no scheme or port" },
  {
    kinds: SERVICE.kinds,
    in: SERVICE.in,
    whenObject: { "metadata.annotations.service\\.beta\\.kubernetes\\.io/aws-load-balancer-nlb-target-type": "instance" },
    when: { "ports.nodePort": false },
    field: "allocateLoadBalancerNodePorts",
    pattern: /^true$/,
    form: "true for instance targets",
    effect: "the controller builds no load balancer",
  },
  { ...INGRESS, field: "rules.host", ...HOST },
  { ...INGRESS, field: "tls.hosts", ...HOST, pattern: /^[^:/]*$/ },
  { ...INGRESS, field: "rules.http.paths.path", pattern: /^\//, form: 'a path that starts with "/"', respell: [/^(?=\w)/, "/"] },
  { ...INGRESS, field: "rules.http.paths.backend.service.port.name", pattern: /\D/, form: "a port's name, with a number under number" },
  ...Object.entries({ "eks.amazonaws.com/alb": "eks.amazonaws.com", "ingress.k8s.aws/alb": "elbv2.k8s.aws" }).map(([controller, group]) => ({
    kinds: ["IngressClass"],
    in: "spec",
    when: { controller },
    field: "parameters.apiGroup",
    values: [group],
    effect: "its controller does not read those parameters",
  })),
  {
    kinds: ["CronJob"],
    field: "spec.schedule",
    pattern: /^\s*(?:@.+|(?!\w*TZ=)(?:\S+\s+){4}\S+\s*)$/,
    form: "five fields, from the minute to the day of the week, with any zone under timeZone",
    isTypedToo: true,
  },
]);
