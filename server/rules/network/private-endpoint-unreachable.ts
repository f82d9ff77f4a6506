import { admitVpcToApi } from "../../fixes/network/security-groups";
import { apiClientsOn } from "../../model/clusters/clients";
import { clustersOf } from "../../model/clusters/clusters";
import { apiAdmitsCallers } from "../../model/network/reachability";
import { releaseNameOf } from "../../model/terraform/published";
import { defineRule } from "../rule";

const cluster = (rules: string): string => `
  module "eks" {
    source  = "terraform-aws-modules/eks/aws"
    version = "~> 21.0"

    name       = "books"
    vpc_id     = var.vpc_id
    subnet_ids = var.subnet_ids${rules}
  }
`;

export const privateEndpointUnreachable = defineRule({
  id: "private-endpoint-unreachable",
  severity: "warning",
  page: () => ({
    summary: "The API endpoint is private only, and no security group rule admits 443 from anything but the nodes.",
    why: `The private endpoint sits behind the cluster's security groups, which admit only the nodes. Terraform, kubectl and
      even a bastion in the same VPC then time out. From v19 of the EKS module the endpoint is private only unless you say
      otherwise. The finding is a warning when the root makes Kubernetes objects, and an info when it does not.`,
    exceptions: `Silent when public access is on, when any rule on a control plane group admits 443 from a range, a prefix list
      or another group, and when a machine in the files shares the nodes' or the primary group. Suppress it if Terraform runs on
      the cluster's own nodes, or if another root adds the rule.`,
    symptoms: [
      {
        example: "dial tcp 10.0.12.7:443: i/o timeout",
        pattern: /dial tcp (10|172|192|100)\.[\d.]+:443: (i\/o timeout|connect: (connection|operation) timed out)/i,
        cause: "usual",
      },
      {
        example: 'The configmap "aws-auth" does not exist',
        pattern: /configmap "aws-auth" does not exist/i,
        cause: "usual",
      },
      {
        example:
          "Failed to connect to 5F1C.gr7.eu-west-1.eks.amazonaws.com port 443 after 130000 ms: Connection timed out",
        pattern: /eks\.amazonaws\.com.{0,200}(timed out|i\/o timeout)/i,
        cause: "usual",
      },
      {
        example: "Kubernetes cluster unreachable",
        pattern: /Kubernetes cluster unreachable(?!: (invalid conf|the server has))/,
        cause: "possible",
      },
    ],
    outsideTheFiles: `Check that the machine that runs Terraform has a route into the VPC (a VPN, a transit gateway, or a runner
      inside it), and that its address is among those that the rule or the public access ranges admit.`,
    examples: {
      bad: cluster(""),
      good: cluster(`

    security_group_additional_rules = {
      api_from_vpc = {
        from_port   = 443
        to_port     = 443
        cidr_blocks = ["10.0.0.0/16"]
      }
    }`),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/cluster-endpoint.html"],
  }),
  fixes: {
    "allow-api-443": {
      safety: "unsafe",
      description: "Admits 443 from the VPC's own range. It opens a port, and never turns public access on.",
    },
  },
  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      const { publicAccess, call } = cluster;
      const admitsCallers = publicAccess.bool(true) !== false || apiAdmitsCallers(cluster);
      if (admitsCallers === undefined) {
        const message = `Not all security groups of ${cluster.label} and their rules are in the files, so access to its private endpoint is not checked. Make sure that one admits port 443 from where Terraform runs.`;
        yield { unchecked: cluster.place, message };
      }
      if (admitsCallers !== false) continue;
      const [client] = apiClientsOn(cluster);
      const byDefault = publicAccess.entry || !call ? "" : ` by default in release ${releaseNameOf(call)}`;
      const outcome = client ? `Terraform will time out on ${client.label}` : "kubectl and Helm will time out";
      yield {
        subject: cluster,
        at: publicAccess.keyPlace,
        severity: client ? "warning" : "info",
        message: `The API endpoint of ${cluster.label} is private only${byDefault} and no rule admits port 443 from anything but its nodes, so ${outcome}; callers need that rule and a route into the VPC.`,
        related: [
          { at: publicAccess.place, message: "Public access is turned off here." },
          client && { at: client.place, message: "This needs the Kubernetes API." },
        ],
        fixes: () => [{ id: "allow-api-443", title: "Admit port 443 from the VPC", patch: admitVpcToApi(cluster) }],
      };
    }
  },
});
