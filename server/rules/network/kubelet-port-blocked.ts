import { admitControlPlane } from "../../fixes/network/security-groups";
import { clustersOf } from "../../model/clusters/clusters";
import { nodeGroupsOf } from "../../model/clusters/node-groups";
import { isOnItsOwn } from "../../model/estate";
import { controlPlaneReaches } from "../../model/network/reachability";
import { defineRule } from "../rule";

const KUBELET_PORT = 10250;

const carrying = (groups: string): string => `
  resource "aws_eks_cluster" "books" {
    name     = "books"
    role_arn = var.role_arn

    vpc_config {
      subnet_ids = var.subnet_ids
    }
  }

  resource "aws_security_group" "nodes" {
    vpc_id = var.vpc_id

    ingress {
      protocol  = "-1"
      from_port = 0
      to_port   = 0
      self      = true
    }

    egress {
      protocol    = "-1"
      from_port   = 0
      to_port     = 0
      cidr_blocks = ["0.0.0.0/0"]
    }
  }

  resource "aws_launch_template" "nodes" {
    vpc_security_group_ids = [${groups}]
  }

  resource "aws_eks_node_group" "main" {
    cluster_name  = aws_eks_cluster.books.name
    node_role_arn = var.node_role_arn
    subnet_ids    = var.subnet_ids

    launch_template {
      id      = aws_launch_template.nodes.id
      version = aws_launch_template.nodes.latest_version
    }
  }
`;

export const kubeletPortBlocked = defineRule({
  id: "kubelet-port-blocked",
  severity: "warning",
  page: () => ({
    summary: "The control plane cannot reach the kubelets of a node group.",
    why: `Nodes whose launch template names security groups no longer get the cluster's own. They may still join and be Ready,
      while \`kubectl logs\`, \`exec\` and \`port-forward\`, which go from the control plane to port 10250, time out.`,
    exceptions: "Silent when a group or a rule is unknown, and when another root may add the rule.",
    symptoms: [
      {
        example: "Error from server: error dialing backend: dial tcp 10.0.37.234:10250: i/o timeout",
        pattern: /Error from server.{0,200}dial tcp [\d.]+:10250: i\/o timeout/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "Check the network ACLs of the nodes' and the control plane's subnets, and any firewall in the image.",
    examples: {
      bad: carrying("aws_security_group.nodes.id"),
      good: carrying("aws_security_group.nodes.id, aws_eks_cluster.books.vpc_config[0].cluster_security_group_id"),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/sec-group-reqs.html"],
  }),
  fixes: {
    "allow-kubelet-port": { safety: "unsafe", description: "Admits port 10250 from the control plane to the nodes." },
  },

  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      const closed = nodeGroupsOf(cluster).items.filter(
        (nodes) => controlPlaneReaches(cluster, nodes, KUBELET_PORT) === false,
      );
      const [first] = closed;
      if (!first || !isOnItsOwn(cluster)) continue;
      yield {
        subject: first,
        at: first.place,
        message: `No security group of ${first.label} admits the control plane on port ${KUBELET_PORT}, so kubectl logs and exec will time out.`,
        fixes: () => [
          {
            id: "allow-kubelet-port",
            title: `Admit the control plane on port ${KUBELET_PORT}`,
            patch: admitControlPlane(cluster, closed, KUBELET_PORT, "the kubelets"),
          },
        ],
      };
    }
  },
});
