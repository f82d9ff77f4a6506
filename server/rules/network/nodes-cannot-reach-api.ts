import { listOf } from "../../common/wording";
import { admitNodes, allowEgress } from "../../fixes/network/security-groups";
import { correct, together } from "../../fixes/write";
import { clustersOf, type Cluster } from "../../model/clusters/clusters";
import { clusterInput } from "../../model/clusters/inputs";
import { nodeGroupsOf, type NodeGroup } from "../../model/clusters/node-groups";
import { disabledDnsOf } from "../../model/network/dns";
import { groupsOnNodes } from "../../model/network/node-security";
import { apiAdmitsNodes, maySendOut, rangesShuttingOutNodes } from "../../model/network/node-traffic";
import { API_PORT } from "../../model/network/reachability";
import { groupsOfCluster } from "../../model/network/security-groups";
import { vpcOf } from "../../model/network/subnets";
import { clusterExample } from "../examples";
import { defineRule, type Fault } from "../rule";

type FixId = "enable-private-endpoint" | "allow-node-egress" | "admit-nodes";

export const nodesCannotReachApi = defineRule({
  id: "nodes-cannot-reach-api",
  severity: "warning",
  page: () => ({
    summary: "The nodes have no way to the cluster's API endpoint.",
    why: `With the private endpoint off, nodes call the public one from their NAT gateway's address, which a list of office
      ranges shuts out. With it on, nodes whose launch template names security groups no longer get the cluster's own, and
      need a rule for port 443. And a security group that Terraform makes lets nothing out until it has an egress rule.`,
    exceptions: `Silent when a range, a group or a rule is unknown, and when the NAT addresses are reused from elsewhere.
      Suppress it if you copied the gateway's address into the list, or another root adds the rule.`,
    symptoms: [
      {
        example: "NodeCreationFailure: Instances failed to join the kubernetes cluster",
        pattern: /Instances failed to join the kubernetes cluster/i,
        cause: "usual",
      },
    ],
    outsideTheFiles: "From a node, try `curl -k` on the cluster's endpoint, and read `journalctl -u kubelet`.",
    examples: {
      bad: clusterExample("", "\n\n    node_security_group_enable_recommended_rules = false"),
      good: clusterExample(),
    },
    references: [
      "https://docs.aws.amazon.com/eks/latest/userguide/cluster-endpoint.html",
      "https://docs.aws.amazon.com/eks/latest/userguide/sec-group-reqs.html",
    ],
  }),
  fixes: {
    "enable-private-endpoint": {
      safety: "unsafe",
      description:
        "Turns the private endpoint on, with the VPC's DNS. Other callers in the VPC then need a rule for it.",
    },
    "allow-node-egress": { safety: "unsafe", description: "Lets all traffic out of the nodes." },
    "admit-nodes": { safety: "unsafe", description: "Admits 443 from the nodes' security group to the cluster's." },
  },

  check: (stack) =>
    clustersOf(stack).flatMap((cluster) => [
      ...shutOut(cluster),
      ...nodeGroupsOf(cluster).items.flatMap((nodes) => blocked(cluster, nodes)),
    ]),
});

function shutOut(cluster: Cluster): Fault<FixId>[] {
  const ranges = rangesShuttingOutNodes(cluster);
  if (!ranges) return [];
  const vpc = vpcOf(cluster);
  const flags = [clusterInput(cluster, "endpoint_private_access"), ...(vpc ? disabledDnsOf(vpc) : [])];
  return [
    {
      subject: cluster,
      at: ranges.keyPlace,
      message: `The private endpoint of ${cluster.label} is off, and the public one admits only ${listOf(ranges.strings().items)}, so its nodes will fail to join.`,
      fixes: () => [
        {
          id: "enable-private-endpoint",
          title: "Turn the private endpoint on",
          patch: together(...flags.map((flag) => correct(flag, true))),
        },
      ],
    },
  ];
}

function blocked(cluster: Cluster, nodes: NodeGroup): Fault<FixId>[] {
  const [group] = groupsOnNodes(nodes).items;
  if (!group) return [];
  const fault = {
    subject: nodes,
    at: nodes.place,
    related: [{ at: group.place, message: "The nodes' security group." }],
  };
  if (maySendOut(nodes) === false) {
    const message = `No security group of ${nodes.label} has an egress rule, so its nodes can reach nothing and will fail to join.`;
    return [
      {
        ...fault,
        message,
        fixes: () => [
          { id: "allow-node-egress", title: "Add an egress rule for the nodes", patch: allowEgress(group) },
        ],
      },
    ];
  }
  if (!clusterInput(cluster, "endpoint_private_access").bool(false) || apiAdmitsNodes(cluster, nodes) !== false)
    return [];
  const rule = { name: "api_from_nodes", description: "Kubernetes API from the nodes", port: API_PORT };
  return [
    {
      ...fault,
      message: `The nodes of ${nodes.label} carry ${group.label}, which no rule admits to the private endpoint of ${cluster.label}, so they will fail to join.`,
      fixes: () => [
        {
          id: "admit-nodes",
          title: "Admit the nodes on port 443",
          patch: admitNodes(groupsOfCluster(cluster).primary, [group], rule),
        },
      ],
    },
  ];
}
