import { assign, remove, renameKey, together } from "../../fixes/write";
import { type IgnoredGuard, ignoredGuardsOf } from "../../model/karpenter/guards";
import { defineRule, type FixOffer } from "../rule";

const GUARD = 'annotations: { karpenter.sh/do-not-disrupt: "true" }';

const example = (ofJob: string, ofPods: string): string => `
  #- import.yaml
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: import${ofJob}
  spec:
    template:
      metadata:
        labels: { app: import }${ofPods}
      spec:
        restartPolicy: Never
        containers:
          - name: import
            image: public.ecr.aws/docker/library/busybox:1.37
`;

export const disruptionGuardIgnored = defineRule({
  id: "disruption-guard-ignored",
  severity: "warning",
  page: () => ({
    summary: "An annotation that should keep Karpenter from removing a pod's node is not read.",
    why: `Karpenter reads \`karpenter.sh/do-not-disrupt\` among the annotations of the pod itself, and not from its labels or from
      the workload. Karpenter 1.0 and Auto Mode no longer read \`do-not-evict\` and \`do-not-consolidate\`. Nothing fails until
      consolidation evicts the pod in the middle of its work.`,
    exceptions:
      "Silent where the pods have an annotation that is read too, and on the older names where the release is unknown.",
    symptoms: [],
    examples: { bad: example(`\n    ${GUARD}`, ""), good: example("", `\n        ${GUARD}`) },
    references: ["https://karpenter.sh/docs/concepts/disruption/#pod-level-controls"],
  }),
  fixes: {
    "guard-pods": {
      safety: "unsafe",
      description:
        "Writes the annotation that is read. The pods are replaced, and then hold up consolidation and drift.",
    },
  },

  check: (stack) =>
    ignoredGuardsOf(stack).map((guard) => ({
      subject: guard.subject,
      at: guard.field.keyPlace,
      message: `Karpenter ignores ${guard.field.name ?? ""} in ${guard.subject.label}, as ${reasonOf(guard)}, so it may remove the nodes at any time.`,
      fixes: () => [remedyFor(guard)],
    })),
});

function reasonOf(guard: IgnoredGuard): string {
  switch (guard.kind) {
    case "other release":
      return `this release reads ${guard.meant}`;
    case "typo":
      return `the annotation is ${guard.meant}`;
    case "on the workload":
      return "it is not on the pod template";
    case "a label":
      return "it is a label and must be an annotation";
  }
}

function remedyFor(guard: IgnoredGuard): FixOffer<"guard-pods"> {
  const id = "guard-pods";
  if ("meant" in guard) return { id, title: `Rename to ${guard.meant}`, patch: renameKey(guard.field, guard.meant) };
  // A selector may rely on a label, so a label is not removed.
  const { field, kind } = guard;
  const leftovers =
    kind === "a label" ? [] : [remove(field.parent?.entries().items.length === 1 ? field.parent : field)];
  return { id, title: "Annotate the pods", patch: together(assign(guard.home, "true"), ...leftovers) };
}
