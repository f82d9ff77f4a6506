import { listOf } from "../../common/wording";
import type { Watched } from "../../facts/component";
import { allowWatching } from "../../fixes/kubernetes/rbac";
import { correct } from "../../fixes/write";
import { type RbacGap, rbacGapsOf } from "../../model/kubernetes/rbac";
import { defineRule, type Fault } from "../rule";

const example = (group: string): string => `
    #- external-dns.yaml
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: external-dns
    rules:
      - apiGroups: [${group}]
        resources: [ingresses]
        verbs: [get, list, watch]
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: external-dns
    roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: external-dns }
    subjects:
      - { kind: ServiceAccount, name: external-dns, namespace: dns }
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: external-dns
      namespace: dns
    spec:
      selector:
        matchLabels: { app: external-dns }
      template:
        metadata:
          labels: { app: external-dns }
        spec:
          serviceAccountName: external-dns
          containers:
            - name: external-dns
              image: registry.k8s.io/external-dns/external-dns:v0.19.0
              args: [--source=ingress, --provider=aws, --txt-owner-id=shop]`;

export const controllerRbacMissing = defineRule({
  id: "controller-rbac-missing",
  severity: "error",
  page: () => ({
    summary: "A controller that is installed from manifests may not list a resource that it watches.",
    why: `Copied manifests keep their ClusterRole while the image moves on: Ingresses left the group \`extensions\`, and external-dns 0.18
  reads EndpointSlices. A binding also keeps the namespace of the tutorial. The controller waits for its caches, and exits.`,
    exceptions:
      "Silent when no binding for the account is in the files, when a bound role is not, and for aggregated roles.",
    symptoms: [
      {
        example: "failed to sync *v1.Ingress: context deadline exceeded",
        pattern: /failed to sync (?:\*?v1\w*\.\w+|cache)|Failed to watch \*v1/,
        cause: "usual",
      },
      {
        example:
          'ingresses.networking.k8s.io is forbidden: User "system:serviceaccount:dns:external-dns" cannot list resource "ingresses"',
        pattern: /system:serviceaccount:[\w:.-]+\\?" cannot (?:list|watch) resource/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "`kubectl auth can-i --list --as system:serviceaccount:NAMESPACE:NAME` shows what the account may do.",
    examples: { bad: example("extensions"), good: example("networking.k8s.io") },
    references: ["https://kubernetes-sigs.github.io/external-dns/latest/docs/tutorials/aws/"],
  }),
  fixes: {
    "allow-watching": {
      safety: "unsafe",
      description: "Lets the role read the missing resources, or points the binding at the controller's namespace.",
    },
  },
  check: (stack) => rbacGapsOf(stack).map(faultOf),
});

function faultOf(gap: RbacGap): Fault<"allow-watching"> {
  const { install } = gap;
  const related = [{ at: install.place, message: "The controller." }];
  if ("binding" in gap) {
    const { binding, namespace, meant } = gap;
    return {
      subject: binding,
      at: namespace.place,
      message: `${binding.label} names the account in ${namespace.string() ?? "another namespace"}, while ${install.label} runs in ${meant}, so it may list nothing.`,
      related,
      fixes: () => [{ id: "allow-watching", title: `Bind the account in ${meant}`, patch: correct(namespace, meant) }],
    };
  }
  const { role, missing, verb } = gap;
  const names = listOf(missing.map(nameOf));
  const isFatal = verb === "list" && !missing.every(({ isOptional }) => isOptional);
  return {
    subject: role,
    at: role.at(["rules"]).keyPlace,
    severity: isFatal ? "error" : "warning",
    message: `${role.label} does not let ${install.component} ${verb} ${names}, so it ${isFatal ? "does not start" : "keeps logging errors and sees changes late"}.`,
    related,
    fixes: () => [{ id: "allow-watching", title: `Allow reading ${names}`, patch: allowWatching(role, missing) }],
  };
}

function nameOf({ group, resource }: Watched): string {
  return group ? `${resource}.${group}` : resource;
}
