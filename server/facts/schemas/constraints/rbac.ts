import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";

const RULES = { kinds: ["Role", "ClusterRole"], in: "rules", isTypedToo: true } as const;
const BINDINGS = { kinds: ["RoleBinding", "ClusterRoleBinding"], isTypedToo: true } as const;
const GRANTS_NOTHING = "that entry allows nothing";

/** Source: `pkg/apis/rbac/validation` in kubernetes/kubernetes. */
export const rbacConstraints = once((): readonly Constraint[] => [
  { ...BINDINGS, field: "subjects.kind", values: ["ServiceAccount", "User", "Group"] },
  { ...BINDINGS, field: "roleRef.kind", values: ["Role", "ClusterRole"] },
  { ...BINDINGS, kinds: ["ClusterRoleBinding"], field: "roleRef.kind", pattern: /^(?!Role$)/, form: "ClusterRole" },
  { ...BINDINGS, field: "roleRef.apiGroup", pattern: /^rbac\.authorization\.k8s\.io$/, form: "rbac.authorization.k8s.io" },
  {
    kinds: BINDINGS.kinds,
    in: "subjects",
    when: { kind: "ServiceAccount" },
    refuses: "apiGroup",
    advice: "a ServiceAccount has none",
  },
  { kinds: RULES.kinds, in: RULES.in, when: { resources: true }, needs: ["apiGroups"] },
  { ...RULES, field: "resources", pattern: /^[^A-Z]*$/, form: "a plural in lower case", effect: GRANTS_NOTHING },
  {
    ...RULES,
    // AWS's manifests for log shippers have pods/logs, and do without it.
    whenObject: { "metadata.name": /^(?!.*(?:fluent|cloudwatch))/ },
    field: "resources",
    pattern: /^(?!(?:pod|service|secret|configmap|deployment|node|namespace|job|ingress|pods?\/logs)$)/,
    form: "a resource's plural name, such as pods or pods/log",
    effect: GRANTS_NOTHING,
  },
  { ...RULES, field: "verbs", pattern: /^[^A-Z,]*$/, form: "one verb in lower case", effect: GRANTS_NOTHING },
]);
