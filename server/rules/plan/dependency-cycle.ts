import { listOf } from "../../common/wording";
import { addressOf, cyclesOf } from "../../model/plan/cycles";
import { defineRule } from "../rule";

const groups = (nodesRule: string): string => `
  resource "aws_security_group" "cluster" {
    name = "cluster"

    ingress {
      protocol        = "tcp"
      from_port       = 443
      to_port         = 443
      security_groups = [aws_security_group.nodes.id]
    }
  }

  resource "aws_security_group" "nodes" {
    name = "nodes"
${nodesRule}`;

export const dependencyCycle = defineRule({
  id: "dependency-cycle",
  scope: "root",
  severity: "error",
  page: () => ({
    summary: "Blocks wait for one another, so Terraform cannot put them in order.",
    why: `A block waits for all that it refers to, for its \`depends_on\` and for its provider's configuration. \`depends_on\` on a
      module waits for everything in that module, so a provider that the module uses must not rest on it. Move one reference
      into a resource of its own, such as a security group rule, or refer to one output in place of the whole module.`,
    exceptions: `Two modules may feed each other as long as no output waits for the input that it feeds. That is followed through
      local modules and the modules in the tables. A cycle through the outputs of any other module is not reported.`,
    symptoms: [
      {
        example: "Error: Cycle: aws_security_group.cluster, aws_security_group.nodes",
        pattern: /Error: Cycle: |Self-referential block|Self-referencing local value/,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "A cycle that names `(destroy)` steps comes from the state. Apply the removal and the rest of the change one after the other.",
    examples: {
      bad: groups(`
    ingress {
      protocol        = "tcp"
      from_port       = 10250
      to_port         = 10250
      security_groups = [aws_security_group.cluster.id]
    }
  }
`),
      good: groups(`  }

  resource "aws_vpc_security_group_ingress_rule" "kubelet" {
    security_group_id            = aws_security_group.nodes.id
    ip_protocol                  = "tcp"
    from_port                    = 10250
    to_port                      = 10250
    referenced_security_group_id = aws_security_group.cluster.id
  }
`),
    },
    references: ["https://developer.hashicorp.com/terraform/internals/graph"],
  }),
  fixes: {},
  *check(stack) {
    for (const { steps } of cyclesOf(stack)) {
      const [{ node, at }] = steps;
      const [label = "", ...others] = new Set(steps.map((step) => addressOf(step.node)));
      const cause =
        others.length === 0 ? `${label} refers to itself` : `${label} waits for itself by way of ${listOf(others)}`;
      yield {
        subject: { label, place: at, declaration: node.module.call?.isCertain ? node.module.call : undefined },
        at,
        message: `Terraform will stop with a cycle, because ${cause}.`,
        related: steps.map((step, index) => {
          const next = steps[index + 1]?.node ?? node;
          return step.at && { at: step.at, message: `${addressOf(step.node)} waits for ${addressOf(next)}.` };
        }),
      };
    }
  },
});
