import { counted } from "../../common/wording";
import { installsOf } from "../../model/installs/installs";
import { poolsOf } from "../../model/karpenter/pools";
import { closedBudgetsOf, frozenPoolsOf, undisruptedWorkloadsOf } from "../../model/kubernetes/drains";
import type { Stack } from "../../model/stack";
import { defineRule } from "../rule";

const example = (maxUnavailable: number): string => `
    #- budget.yaml
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: web
    spec:
      maxUnavailable: ${maxUnavailable}
      selector:
        matchLabels:
          app: web`;

export const nodeDrainBlocked = defineRule({
  id: "node-drain-blocked",
  severity: "info",
  page: () => ({
    summary: "A disruption budget or an annotation keeps nodes from ever being replaced.",
    why: `New nodes take over by draining the old ones. A \`PodDisruptionBudget\` that allows no eviction makes a managed node
      group's update fail after 15 minutes, and holds Karpenter back for good. So do a node pool's budget of no nodes and,
      as a hint, \`karpenter.sh/do-not-disrupt\` on pods that never end. Nothing fails until nodes are replaced, so only
      \`plan-upgrade\` counts a budget as a problem, unless Karpenter or cluster-autoscaler removes nodes all the time.`,
    exceptions: `Silent where the number of pods decides and is not written, or an autoscaler sets it, and for a node pool's budget
      that has a schedule or leaves out \`Drifted\`. Suppress it for pods that you move by hand.`,
    symptoms: [
      {
        example: 'Cannot disrupt Node: pdb "books/web" prevents pod evictions',
        pattern: /pdb .{0,130}prevents pod evictions/i,
        cause: "usual",
      },
      {
        example: "PodEvictionFailure: Reached max retries while trying to evict pods from nodes in node group main",
        pattern: /PodEvictionFailure|Reached max retries while trying to evict pods/,
        cause: "usual",
      },
      {
        example: "Cannot evict pod as it would violate the pod's disruption budget",
        pattern: /Cannot evict pod as it would violate the pod's disruption budget/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "Look for 0 under ALLOWED DISRUPTIONS in `kubectl get pdb --all-namespaces`. A pod that is not ready uses a budget up.",
    examples: { bad: example(0), good: example(1) },
    references: [
      "https://kubernetes.io/docs/tasks/run-application/configure-pdb/",
      "https://karpenter.sh/docs/concepts/disruption/",
    ],
  }),
  fixes: {},
  *check(stack) {
    for (const { subject, limit, replicas } of closedBudgetsOf(stack)) {
      const pods = replicas ? ` of ${counted(replicas.count, "pod")}` : "";
      yield {
        subject,
        at: limit.place,
        severity: removesNodes(stack) ? "warning" : undefined,
        message: `${subject.label} allows no eviction, with ${limit.string() ?? ""}${pods} ${/^max/.test(limit.name ?? "") ? "unavailable at most" : "available at least"}, so the nodes of its pods cannot be drained.`,
        related: [replicas && { at: replicas.field.place, message: "The number of pods." }],
      };
    }
    for (const { pool, limit } of frozenPoolsOf(stack)) {
      const message = `${pool.label} lets no node be disrupted at any time, so Karpenter moves none to a new image.`;
      yield { subject: pool, at: limit.place, message };
    }
    for (const { workload, mark } of undisruptedWorkloadsOf(stack)) {
      const message = `Karpenter moves no node to a new image while a pod of ${workload.label} runs on it.`;
      yield { subject: workload, at: mark.keyPlace, severity: "hint", message };
    }
  },
});

function removesNodes(stack: Stack): boolean {
  return poolsOf(stack).items.length + installsOf(stack, "karpenter", "cluster-autoscaler").items.length > 0;
}
