import { counted } from "../../common/wording";
import { setChartValue } from "../../fixes/installs/values";
import { clustersOf } from "../../model/clusters/clusters";
import { vpcCniOf } from "../../model/clusters/cni-settings";
import { addressShortagesOf } from "../../model/network/addresses";
import { familiesOf } from "../../model/network/subnets";
import { eksExample } from "../examples";
import { defineRule } from "../rule";
import { PUBLIC_SUBNETS, vpcExample } from "./examples";

const network = (bits: number): string =>
  vpcExample(
    `${PUBLIC_SUBNETS}\n\n    private_subnets = ["10.0.16.0/${bits}", "10.0.32.0/${bits}"]\n\n    enable_nat_gateway = true`,
  ) +
  eksExample(
    21,
    `
    kubernetes_version     = "1.35"
    vpc_id                 = module.vpc.vpc_id
    subnet_ids             = module.vpc.private_subnets
    endpoint_public_access = true

    addons = {
      coredns    = {}
      kube-proxy = {}
      vpc-cni = {
        before_compute = true
      }
    }

    eks_managed_node_groups = {
      main = { instance_types = ["m6i.xlarge"], desired_size = 3 }
    }`,
  );

export const subnetTooSmall = defineRule({
  id: "subnet-too-small",
  severity: "warning",
  page: () => ({
    summary: "The nodes' subnets have fewer addresses than the VPC CNI takes for those nodes.",
    why: `Each pod has an address of the subnet, and the CNI takes them an interface at a time, with a whole one to spare. So a
      node with one pod holds up to 100, and the pods of the last nodes hang in ContainerCreating. A subnet cannot grow:
      make larger ones, or have the CNI take fewer addresses ahead.`,
    exceptions: `Counts only the groups' desired sizes, with one pod on each node. Silent with prefix delegation, custom networking,
      IPv6, a target for spare addresses, and subnets tagged \`kubernetes.io/role/cni\`.`,
    symptoms: [
      {
        example: "add cmd: failed to assign an IP address to container",
        pattern: /failed to assign an IP address|InsufficientFreeAddresses/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "`aws ec2 describe-subnets` gives each subnet's `AvailableIpAddressCount`.",
    examples: { bad: network(27), good: network(20) },
    references: ["https://github.com/aws/amazon-vpc-cni-k8s/blob/master/docs/eni-and-ip-target.md"],
  }),
  fixes: {
    "limit-spare-addresses": {
      safety: "unsafe",
      description: "Has each node keep two spare addresses. The CNI then calls EC2 more often, and pods start later.",
    },
  },

  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      for (const { subnets, groups, nodes, available, needed } of addressShortagesOf(cluster)) {
        const [[subnet], [group]] = [subnets, groups];
        if (!subnet || !group) continue;
        yield {
          subject: group,
          at: subnet.cidr.place,
          message: `${familiesOf(subnets)} have ${available} addresses, and the CNI takes ${needed} for ${counted(nodes, "node")} with one pod each, so pods will get none.`,
          related: groups.map(({ place }) => ({ at: place, message: "These nodes run there." })),
          fixes() {
            const cni = vpcCniOf(cluster);
            const patch = cni && setChartValue(cni, ["env", "WARM_IP_TARGET"], "2");
            return [{ id: "limit-spare-addresses", title: "Keep only two spare addresses on a node", patch }];
          },
        };
      }
    }
  },
});
