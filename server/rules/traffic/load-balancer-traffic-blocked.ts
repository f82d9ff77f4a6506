import { admitNodes } from "../../fixes/network/security-groups";
import { applySetting } from "../../fixes/traffic/settings";
import { type BlockedStep, blockedStepsOf, SOME_NODE_PORT } from "../../model/traffic/blockages";
import { annotationOf } from "../../model/traffic/frontends";
import { settingOf } from "../../model/traffic/mismatches";
import { nodeGroupExample } from "../examples";
import { defineRule, type FixOffer } from "../rule";

const MANAGE_RULES = "manage-backend-security-group-rules";

const example = (port: number): string => `
  #- main.tf${nodeGroupExample('instance_types = ["m6i.large"]\n        desired_size   = 2')}

  #- web.yaml
  apiVersion: v1
  kind: Service
  metadata:
    name: web
  spec:
    type: LoadBalancer
    ports:
      - { port: 80, targetPort: ${port} }`;

export const loadBalancerTrafficBlocked = defineRule({
  id: "load-balancer-traffic-blocked",
  severity: "warning",
  page: () => ({
    summary: "No security group rule admits a step on the way from a load balancer to its pods.",
    why: `Once an Ingress or a Service names its own security groups, the controller writes no rule for them or for the nodes. A node
  port, and ingress-nginx, also forward to pods on other nodes, and the EKS module's node security group admits only ports above
  1024 between them. Requests then time out, always or whenever they cross nodes. It is an info where the health checks fail in the same way, and so
  keep requests on the node of the only pod, and where the cluster has one node and no autoscaler.`,
    exceptions: `Silent when a group, a rule or the pods' port is unknown, with security groups for pods or custom networking, in Auto Mode, and
  when another folder may add rules.`,
    symptoms: [
      {
        example: "504 Gateway Time-out",
        pattern: /504 Gateway Time-?out|Target\.Timeout|Request timed out|upstream timed out \(110/i,
        cause: "usual",
      },
    ],
    outsideTheFiles: "VPC Reachability Analyzer names the rule that is missing between the load balancer and a node.",
    examples: { bad: example(80), good: example(8080) },
    references: [
      "https://kubernetes-sigs.github.io/aws-load-balancer-controller/latest/deploy/security_groups/",
      "https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/docs/network_connectivity.md",
    ],
  }),
  fixes: {
    "admit-requests": {
      safety: "unsafe",
      description: "Has the controller manage the nodes' rules, or opens the pods' port between the nodes.",
    },
  },
  check: (stack) =>
    blockedStepsOf(stack).map((blocked) => {
      const { frontend, step, group } = blocked;
      return {
        subject: frontend,
        at: step === "between nodes" ? frontend.place : annotationOf(frontend, "security-groups").keyPlace,
        severity: blocked.isMasked || blocked.isLatent ? "info" : "warning",
        message: messageOf(blocked),
        related: [{ at: group.place, message: "The group that needs the rule." }],
        fixes: () => offersFor(blocked),
      };
    }),
});

function messageOf({ frontend, step, group, source, port, isLatent }: BlockedStep): string {
  const where = port === SOME_NODE_PORT ? "the node ports" : `port ${port ?? ""}`;
  switch (step) {
    case "to the load balancer":
      return `No rule of ${group.label} admits ${where}, so nothing reaches the load balancer of ${frontend.label}.`;
    case "from the load balancer":
      return `${group.label} has no egress rule, so the load balancer of ${frontend.label} reaches no target.`;
    case "to the nodes":
      return `No rule of ${group.label} admits ${source?.label ?? ""} on ${where}, and without ${MANAGE_RULES} the controller adds none, so requests to ${frontend.label} time out.`;
    case "between nodes":
      return `No rule of ${group.label} admits its own members on ${where}, so requests to ${frontend.label} ${isLatent ? "will time out once the cluster has a second node" : "time out whenever their pod is on another node"}.`;
  }
}

function offersFor({ frontend, step, group, port }: BlockedStep): FixOffer<"admit-requests">[] {
  if (step === "to the load balancer") return [];
  if (step !== "between nodes" || port === undefined)
    return [
      { id: "admit-requests", ...applySetting(settingOf(frontend, annotationOf(frontend, MANAGE_RULES), "true")) },
    ];
  const patch = admitNodes(group, [group], {
    name: `pods_${port}`,
    description: "Between nodes, to pods",
    port,
    protocol: "tcp",
  });
  return [{ id: "admit-requests", title: `Admit port ${port} between the nodes`, patch }];
}
