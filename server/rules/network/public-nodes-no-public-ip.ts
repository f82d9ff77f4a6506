import { assignToSubnets } from "../../fixes/network/subnets";
import { allNodeGroupsOf } from "../../model/clusters/node-groups";
import { defaultRouteOf } from "../../model/network/routes";
import { familiesOf, type Subnet, subnetsNamedBy } from "../../model/network/subnets";
import { defineRule } from "../rule";
import { nodesIn, PUBLIC_SUBNETS, vpcExample } from "./examples";

const network = (mapping: string): string => vpcExample(PUBLIC_SUBNETS + mapping) + nodesIn("public");

export const publicNodesNoPublicIp = defineRule({
  id: "public-nodes-no-public-ip",
  severity: "error",
  page: () => ({
    summary: "A managed node group uses public subnets that assign no public address.",
    why: `A subnet that is routed to an internet gateway is of no use to a node without a public address, and EKS refuses to
      create the group. The vpc module stopped assigning one by default in v4.`,
    exceptions:
      "Silent for subnets that only the control plane uses, and when the launch template sets `associate_public_ip_address`.",
    symptoms: [
      {
        example:
          "Ec2SubnetInvalidConfiguration: One or more Amazon EC2 Subnets for node group main does not automatically assign public IP addresses",
        pattern: /Ec2SubnetInvalidConfiguration|not automatically assign public IP addresses/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "Check `MapPublicIpOnLaunch` and the route table of each subnet that the error names.",
    examples: { bad: network(""), good: network("\n\n    map_public_ip_on_launch = true") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/network-reqs.html"],
  }),
  fixes: {
    "map-public-ip": {
      safety: "unsafe",
      description: "Makes the subnets give a public address to everything that starts in them.",
    },
  },
  *check(stack) {
    for (const nodes of allNodeGroupsOf(stack).filter(({ isManaged }) => isManaged)) {
      const interfaces = nodes.ownLaunchTemplate?.get("network_interfaces") ?? nodes.setting("network_interfaces");
      if (interfaces.items().some((each) => each.get("associate_public_ip_address").bool(false)) !== false) continue;
      const bare = subnetsNamedBy(stack, nodes.subnetIds).items.filter(isPublicWithoutAddresses);
      const [first] = bare;
      if (!first) continue;
      yield {
        subject: nodes,
        at: nodes.subnetIds.keyPlace,
        message: `${familiesOf(bare)} is routed to an internet gateway but assigns no public address, so EKS will refuse to create managed nodes there.`,
        related: [{ at: first.assignsPublicIp.keyPlace, message: "map_public_ip_on_launch is off here." }],
        fixes: () => [
          {
            id: "map-public-ip",
            title: "Assign public addresses in these subnets",
            patch: assignToSubnets(
              bare,
              ({ assignsPublicIp }) => assignsPublicIp,
              () => true,
            ),
          },
        ],
      };
    }
  },
});

function isPublicWithoutAddresses(subnet: Subnet): boolean {
  return defaultRouteOf(subnet) === "internet-gateway" && subnet.assignsPublicIp.bool(false) === false;
}
