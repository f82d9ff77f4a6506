import { EXTERNAL_DNS } from "../../facts/components";
import { CHART_POLICY } from "../../facts/external-dns-values";
import { setPolicy } from "../../fixes/external-dns/policy-flag";
import { type MissingPolicy, missingPolicyOf } from "../../model/installs/dns-policy";
import { installsOf } from "../../model/installs/installs";
import { defineRule } from "../rule";

const example = (flags: string): string => `
  #- external-dns.yaml
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: external-dns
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
            image: registry.k8s.io/external-dns/external-dns:v0.22.0
            args:
              - --source=ingress
              - --provider=aws${flags}`;

export const externalDnsPolicyMissing = defineRule({
  id: "external-dns-policy-missing",
  severity: "error",
  page: () => ({
    summary: "external-dns is given no `--policy`, which it requires from 0.22.",
    why: `Up to 0.21 the program's default was \`sync\`, which deletes records, and the chart's was \`upsert-only\`. From 0.22 the
      program exits unless it is told which to use. Charts up to 1.21.1 still pass their default, unless \`policy\` is null or
      empty, which no release of the program accepts. The chart's source has no default after 1.21.1, so a pin at 1.22.0 or
      later with no \`policy\` is a warning.`,
    exceptions: `Silent when the version or the flags are not known, when \`EXTERNAL_DNS_POLICY\` or \`envFrom\` may give the policy, and
      when a Kustomize plugin may change the Deployment.`,
    symptoms: [
      {
        example: "config validation failed: --policy must be set explicitly (one of: sync, upsert-only, create-only)",
        pattern: /--policy must be set explicitly/,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "Run `kubectl describe pod` to see the image and its arguments. A tag such as `latest` may have moved to 0.22.",
    examples: { bad: example(""), good: example("\n              - --policy=upsert-only") },
    references: [
      "https://github.com/kubernetes-sigs/external-dns/blob/v0.22.0/pkg/apis/externaldns/validation/validation.go",
      "https://github.com/kubernetes-sigs/external-dns/pull/6508",
    ],
  }),
  fixes: {
    "set-external-dns-policy": {
      safety: "unsafe",
      description: `Writes \`upsert-only\`, which deletes no record. A Deployment that ran an earlier release with no flag used
        \`sync\`: write that instead if stale records should still be deleted.`,
    },
  },
  *check(stack) {
    for (const install of installsOf(stack, EXTERNAL_DNS)) {
      const missing = missingPolicyOf(install);
      if (!missing) continue;
      const { cause, field } = missing;
      yield {
        subject: install,
        at: cause === "empty" ? field.keyPlace : field.place,
        severity: cause === "chart" ? "warning" : "error",
        message: `${install.label} ${describe(missing)}.`,
        fixes: () => [
          {
            id: "set-external-dns-policy",
            title: `Set the policy to ${CHART_POLICY}, which deletes no record`,
            patch: setPolicy(install),
          },
        ],
      };
    }
  },
});

function describe({ cause, version = "" }: MissingPolicy): string {
  if (cause === "program")
    return `runs external-dns ${version} with no --policy, so the pod exits as soon as it starts`;
  if (cause === "chart")
    return `gives no policy to chart ${version}, which has no default for it, so Helm refuses the values`;
  return "has an empty policy, which takes the chart's default away, so external-dns cannot start";
}
