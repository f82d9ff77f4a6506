import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";

const LISTENER = { kinds: ["Gateway"], in: "spec.listeners" };
const RULE = { kinds: ["HTTPRoute"], in: "spec.rules" };

/** Source: the validation rules in `apis/v1` of kubernetes-sigs/gateway-api. */
export const gatewayApiConstraints = once((): readonly Constraint[] => [
  { kinds: ["Gateway"], in: "spec", needs: ["gatewayClassName"] },
  { kinds: ["Gateway"], in: "spec", list: "listeners", unique: ["name"] },
  { kinds: ["Gateway"], in: "spec", list: "listeners", unique: ["port", "protocol", "hostname"] },
  { ...LISTENER, needs: ["name"] },
  { ...LISTENER, field: "protocol", values: ["HTTP", "HTTPS", "TLS", "TCP", "UDP"], mayGrow: true },
  { ...LISTENER, when: { protocol: /^(HTTP|TCP|UDP)$/ }, refuses: "tls", advice: "only HTTPS and TLS listeners take it" },
  { ...LISTENER, when: { protocol: /^(TCP|UDP)$/ }, refuses: "hostname", advice: "TCP and UDP listeners take none" },
  { ...LISTENER, when: { protocol: "HTTPS" }, field: "tls.mode", values: ["Terminate"] },
  { ...LISTENER, when: { "tls.mode": "Terminate" }, needs: ["tls.certificateRefs", "tls.options"] },
  { ...LISTENER, field: "allowedRoutes.namespaces.from", values: ["All", "Selector", "Same"] },
  { ...RULE, field: "matches.path.type", values: ["Exact", "PathPrefix", "RegularExpression"] },
  { ...RULE, in: "spec.rules.backendRefs", when: { kind: false }, needs: ["port"] },
  { ...RULE, when: { "filters.type": "RequestRedirect" }, refuses: "backendRefs", advice: "a rule that redirects takes none" },
  {
    kinds: ["GatewayClass"],
    when: { "spec.controllerName": /k8s\.aws\/|^eks\.amazonaws\.com\// },
    field: "spec.controllerName",
    pattern: /^gateway\.k8s\.aws\/[an]lb$|^application-networking\./,
    form: "gateway.k8s.aws/alb or gateway.k8s.aws/nlb",
    effect: "no controller serves the class",
  },
]);
