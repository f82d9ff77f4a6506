import { distinctBy } from "../../common/collections";
import { admitNodes } from "../../fixes/network/security-groups";
import { together } from "../../fixes/write";
import { clustersOf } from "../../model/clusters/clusters";
import { type Blockage, blockagesOf } from "../../model/network/pod-traffic";
import type { Stack } from "../../model/stack";
import { blockedStepsOf } from "../../model/traffic/blockages";
import { addonExample, FARGATE_TRAFFIC_EXAMPLE } from "../examples";
import { defineRule, type Fault } from "../rule";

const withFargate = (rules: string): string =>
  addonExample(
    "coredns",
    "most_recent = true",
    `

    fargate_profiles = {
      jobs = { selectors = [{ namespace = "jobs" }] }
    }`,
  ) + rules;

export const nodeTrafficBlocked = defineRule({
  id: "node-traffic-blocked",
  severity: "warning",
  page: () => ({
    summary: "Security groups keep some of a cluster's pods from CoreDNS, from a kubelet or from one another.",
    why: `The EKS module puts its node security group on node groups. Fargate pods, groups with no launch template and many node
      classes carry the cluster's primary group instead, and no rule joins the two. The nodes are Ready, and names time out
      for the pods on one side. Between its own nodes, that group opens only DNS and, from v19, the ports above 1024. So
      ingress-nginx, or a workload whose variables name a Service, cannot reach a pod on port 80 of another node, nor on v18
      metrics-server a kubelet.`,
    exceptions: `Silent when a group or a rule is unknown, when another root may add the rule, where another CNI or a mesh may tunnel the traffic,
      within a group of one node, and for a port that
      \`load-balancer-traffic-blocked\` reports.`,
    symptoms: [
      {
        example: "upstream timed out (110: Operation timed out) while connecting to upstream",
        pattern: /upstream timed out \(110: \w+ timed out\) while connecting to upstream/,
        cause: "usual",
      },
      {
        example:
          "dial tcp: lookup sts.eu-north-1.amazonaws.com on 172.20.0.10:53: read udp 10.0.3.7:4711->172.20.0.10:53: i/o timeout",
        pattern:
          /\blookup \S{1,200}(?: on \S{1,60}:(?<port>53): .{0,100}|: )i\/o timeout|Temporary failure in name resolution|no servers could be reached/,
        cause: "usual",
      },
      {
        example:
          'Failed to scrape node" err="Get \\"https://10.0.3.7:10250/metrics/resource\\": context deadline exceeded',
        pattern: /Failed to scrape node.{0,200}:(?<port>10250)\/.{0,200}(deadline exceeded|i\/o timeout)/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "Check that the CoreDNS pods are ready, the security groups of the two nodes, and the network ACLs between them.",
    examples: { bad: withFargate(""), good: withFargate(FARGATE_TRAFFIC_EXAMPLE) },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/docs/network_connectivity.md"],
  }),
  fixes: { "admit-nodes": { safety: "unsafe", description: "Admits that port from the other side's security group." } },

  check: (stack) =>
    clustersOf(stack).flatMap((cluster) =>
      distinctBy(
        blockagesOf(cluster).filter((each) => !isOnWayOfRequests(stack, each)),
        ({ from, to, port }) => [from.groups.items[0]?.label, to.groups.items[0]?.label, port].join(" "),
      ).flatMap(faultOf),
    ),
});

/** `load-balancer-traffic-blocked` reports that port. */
function isOnWayOfRequests(stack: Stack, { workload, from, to, port }: Blockage): boolean {
  const [[source], [target]] = [from.groups.items, to.groups.items];
  return (
    workload !== undefined &&
    blockedStepsOf(stack).some(
      (step) => step.port === port && step.source === source && step.group === target && !step.isMasked,
    )
  );
}

function faultOf(blockage: Blockage): Fault<"admit-nodes">[] {
  const { from, to, service, workload, port, protocols } = blockage;
  const [[source], [target]] = [from.groups.items, to.groups.items];
  if (!source || !target) return [];
  const isDns = service === "CoreDNS";
  const subject = workload ?? (isDns ? from : to).subject;
  const admit = (protocol: (typeof protocols)[number]): ReturnType<typeof admitNodes> =>
    admitNodes(target, [source], {
      name: isDns ? `dns_${protocol}` : `pods_${port}`,
      description: `Pods to ${service}`,
      port,
      protocol,
    });
  return [
    {
      subject,
      at: subject.place,
      message: `No rule of ${target.label} admits ${source === target ? "its own members" : source.label} on port ${port}, so ${effectOf(blockage)}.`,
      related: [{ at: target.place, message: "The group that needs the rule." }],
      about: { port: [String(port)] },
      fixes: () => [
        { id: "admit-nodes", title: `Admit this traffic on port ${port}`, patch: together(...protocols.map(admit)) },
      ],
    },
  ];
}

function effectOf({ from, to, service, workload, caller = "" }: Blockage): string {
  const [source, target] = [from.subject.label, to.subject.label];
  if (workload) return `${caller} times out on the pods of ${workload.label} that are on another node`;
  if (service === "the kubelet") return `metrics-server on ${source} gets no metrics from the nodes of ${target}`;
  return to.kind === "ENIConfig" && (from.kind === "group" || from.kind === "class")
    ? `the nodes of ${source} cannot reach CoreDNS or other pods of ${target} on another node`
    : `pods of ${source} cannot reach CoreDNS on ${target}, and names will not resolve`;
}
