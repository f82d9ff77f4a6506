import { listOf } from "../../common/wording";
import { podSecurityViolationsOf } from "../../model/kubernetes/pod-security";
import { defineRule } from "../rule";

const example = (level: string): string => `
  #- agent.yaml
  apiVersion: v1
  kind: Namespace
  metadata:
    name: agents
    labels:
      pod-security.kubernetes.io/enforce: ${level}
  ---
  apiVersion: v1
  kind: Pod
  metadata:
    name: agent
    namespace: agents
  spec:
    hostNetwork: true
    containers:
      - { name: agent, image: ghcr.io/shop/agent:1.8.0 }`;

export const podSecurityViolated = defineRule({
  id: "pod-security-violated",
  severity: "warning",
  page: () => ({
    summary: "A workload's pods break the Pod Security level that their namespace enforces.",
    why: "The API server takes the Deployment, and then refuses each of its pods. The only sign is an event of the ReplicaSet.",
    exceptions:
      "Silent when the namespace is not in the files. The restricted level is not judged for Windows, or beside a mutating policy.",
    symptoms: [
      {
        example: 'pods "web-5d9c" is forbidden: violates PodSecurity "restricted:latest"',
        pattern: /violates? PodSecurity \\?"(?:baseline|restricted):/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "The pods may come from a chart, or an injected container may be the one at fault.",
    examples: { bad: example("baseline"), good: example("privileged") },
    references: ["https://kubernetes.io/docs/concepts/security/pod-security-standards/"],
  }),
  fixes: {},
  check: (stack) =>
    podSecurityViolationsOf(stack).map(({ workload, level, demands }) => ({
      subject: workload,
      at: workload.place,
      message: `The pods of ${workload.label} are refused, because their namespace enforces the level ${level.string() ?? ""}: they must ${listOf(demands)}.`,
      related: [{ at: level.place, message: "The namespace's level." }],
    })),
});
