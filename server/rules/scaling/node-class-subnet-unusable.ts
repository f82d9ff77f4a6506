import { type Cluster, clustersOf } from "../../model/clusters/clusters";
import { subnetsOfClass } from "../../model/karpenter/network";
import { KARPENTER_CLASSES, objectsOn } from "../../model/karpenter/pools";
import type { KubernetesObject } from "../../model/kubernetes/objects";
import { hasEndpoint } from "../../model/network/endpoints";
import { defaultRouteOf } from "../../model/network/routes";
import { familiesOf, type Subnet, vpcOf, workingSubnetsOf } from "../../model/network/subnets";
import { clusterIn, PRIVATE_SUBNETS, PUBLIC_SUBNETS, vpcExample } from "../network/examples";
import { nodeClassExample } from "../nodes/examples";
import { defineRule } from "../rule";

const tagging = (argument: string): string =>
  vpcExample(`${PUBLIC_SUBNETS}

    ${PRIVATE_SUBNETS}

    enable_nat_gateway = true

    ${argument} = { "karpenter.sh/discovery" = "books" }`) +
  clusterIn("private") +
  nodeClassExample().replace("id: subnet-0a1b2c3d", "tags: { karpenter.sh/discovery: books }");

export const nodeClassSubnetUnusable = defineRule({
  id: "node-class-subnet-unusable",
  severity: "warning",
  page: () => ({
    summary: "A node class selects subnets in which its nodes cannot work.",
    why: `A selector finds every subnet of the region that has its tags, and each node goes to the one with the most free addresses. A
      tag in the vpc module's \`tags\`, or a wide pattern, also finds public subnets that give no public address, subnets with no
      route out, or those of another VPC. So some nodes join and others do not.`,
    exceptions:
      "Silent where the VPC has endpoints for ECR, where a route is unknown, and on subnets that are not in the files.",
    symptoms: [
      {
        example: "InvalidParameter: Security group sg-0a1b2c3d and subnet subnet-0a1b2c3d belong to different networks",
        pattern: /and subnet \S{1,40} belong to different networks/,
        cause: "usual",
      },
      { example: "Node not registered with cluster", pattern: /Node not registered with cluster/, cause: "possible" },
    ],
    outsideTheFiles: "The node class's `status.subnets` lists what its selector found.",
    examples: { bad: tagging("tags"), good: tagging("private_subnet_tags") },
    references: ["https://karpenter.sh/docs/concepts/nodeclasses/#specsubnetselectorterms"],
  }),
  fixes: {},

  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      for (const nodeClass of objectsOn(cluster, ...KARPENTER_CLASSES, "NodeClass")) {
        const { items } = subnetsOfClass(nodeClass);
        const flaws = items.map((subnet) => flawOf(subnet, nodeClass, cluster));
        const flaw = flaws.find(Boolean);
        if (!flaw) continue;
        const subnets = items.filter((_, index) => flaws[index] === flaw);
        yield {
          subject: nodeClass,
          at: nodeClass.at(["spec", "subnetSelectorTerms"]).or(nodeClass.at(["spec", "subnetSelector"])).keyPlace,
          message: `${nodeClass.label} selects ${familiesOf(subnets)}, which ${flaw}, so the nodes that start there will not work.`,
          related: subnets.slice(0, 1).map(({ place }) => ({ at: place, message: "These subnets are selected." })),
        };
      }
    }
  },
});

function flawOf(subnet: Subnet, nodeClass: KubernetesObject, cluster: Cluster): string | undefined {
  const { vpc, declaration, assignsPublicIp } = subnet;
  if (!vpc || !declaration.isCertain) return undefined;
  if (vpc !== vpcOf(cluster)) return `are not in the VPC of ${cluster.label}`;
  const route = hasEndpoint(vpc, "ecr.dkr") === false ? defaultRouteOf(subnet) : undefined;
  // Where the cluster's own nodes have no route either, the fault is the network's.
  if (route === "none") return workingSubnetsOf(cluster).includes(subnet) ? undefined : "have no route out";
  const asked = nodeClass
    .at(["spec", "associatePublicIPAddress"])
    .or(nodeClass.at(["spec", "advancedNetworking", "associatePublicIPAddress"]));
  const hasNoAddress = asked.or(assignsPublicIp).bool(false) === false;
  return route === "internet-gateway" && hasNoAddress ? "are public and give no public address" : undefined;
}
