import { correct } from "../../fixes/write";
import { installsOf } from "../../model/installs/installs";
import { podsOf } from "../../model/kubernetes/workloads";
import { type QuotaRefusal, quotaRefusalsOf } from "../../model/room/quotas";
import { type ResourceFault, resourceFaultsOfInstall, resourceFaultsOfPod } from "../../model/room/resources";
import type { Subject } from "../../model/stack";
import { defineRule, type Fault } from "../rule";

const limiting = (memory: string): string => `
  #- web.yaml
  apiVersion: v1
  kind: Pod
  metadata:
    name: web
  spec:
    containers:
      - name: web
        image: public.ecr.aws/nginx/nginx:1.27
        resources:
          limits: { memory: ${memory} }
`;

export const containerResourcesInvalid = defineRule({
  id: "container-resources-invalid",
  severity: "warning",
  page: () => ({
    summary: "A container's requests or limits are refused, or are in another unit than was meant.",
    why: `Memory of \`512m\` is half a byte, and a CPU of \`500\` is 500 cores. Kubernetes refuses a request above its limit, and a GPU
      that is requested with no equal limit. A \`ResourceQuota\` admits only pods that state what it bounds, and that fit under it.
      The rule reads workloads, and every \`resources\` among a chart's values.`,
    exceptions:
      "Silent on sections of a chart that are switched off, on quotas with scopes, and on what a `LimitRange` may fill in.",
    symptoms: [
      {
        example: 'resources.requests: Invalid value: "1Gi": must be less than or equal to memory limit',
        pattern: /must be less than or equal to (?<resource>cpu|memory|ephemeral-storage) limit/,
        cause: "sole",
      },
      {
        example: "Limit must be set for non overcommitable resources",
        pattern: /Limit must be set for non overcommitable resources|quantities must match the regular expression/,
        cause: "usual",
      },
      {
        example: "container init was OOM-killed (memory limit too low?)",
        pattern: /\((?<resource>memory) limit too low\?\)|Minimum memory limit allowed is/,
        cause: "usual",
      },
      {
        example: 'pods "web-0" is forbidden: failed quota: compute: must specify limits.cpu',
        pattern: /is forbidden: (?:failed|exceeded) (?<resource>quota)/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "`kubectl describe namespace` shows its quotas, how much of each is used, and the defaults for containers.",
    examples: { bad: limiting("512m"), good: limiting("512Mi") },
    references: ["https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"],
  }),
  fixes: {
    "correct-quantity": {
      safety: "unsafe",
      description:
        "Writes the unit that was evidently meant, or a device's limit. The pods are replaced, and may need more room.",
    },
  },

  check: (stack) => [
    ...podsOf(stack).flatMap((pod) => resourceFaultsOfPod(pod).map((fault) => faultOf(pod.workload, fault))),
    ...installsOf(stack).items.flatMap((install) =>
      resourceFaultsOfInstall(install).map((fault) => faultOf(install, fault)),
    ),
    ...quotaRefusalsOf(stack).map(overQuota),
  ],
});

function faultOf(subject: Subject, { field, problem, cure }: ResourceFault): Fault<"correct-quantity"> {
  const { name = "" } = field;
  const side = field.parent?.name === "requests" ? "request" : "limit";
  return {
    subject,
    at: field.place,
    message: `The ${name} ${side} ${field.string() ?? ""} of ${subject.label} ${problem}.`,
    about: { resource: [name] },
    fixes: () =>
      cure && [
        {
          id: "correct-quantity",
          title: cure.field === field ? `Write ${cure.to}` : "Add the limit",
          patch: correct(cure.field, cure.to),
        },
      ],
  };
}

function overQuota({ workload, quota, bound, container }: QuotaRefusal): Fault<never> {
  const { name = "" } = bound;
  return {
    subject: workload,
    at: container?.get("name").place ?? workload.place,
    message: container
      ? `The pods of ${workload.label} will be refused, as ${quota.label} bounds ${name} and a container does not state it.`
      : `Not all pods of ${workload.label} will be admitted, as together they exceed the ${name} of ${bound.string() ?? ""} in ${quota.label}.`,
    related: [{ at: bound.keyPlace, message: "The quota." }],
    about: { resource: ["quota"] },
  };
}
