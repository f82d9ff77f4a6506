import { didYouMean } from "../../common/wording";
import { nearestName } from "../../facts/nearest";
import { renameAttribute } from "../../fixes/write";
import { deadOutputsOf } from "../../model/terraform/dead-outputs";
import { defineRule } from "../rule";

const reading = (output: string): string => `
  #- network/main.tf
  provider "aws" {}

  resource "aws_vpc" "main" {
    cidr_block = "10.0.0.0/16"
  }

  output "vpc_id" {
    value = aws_vpc.main.id
  }
  #- firewall/main.tf
  provider "aws" {}

  data "terraform_remote_state" "network" {
    backend = "local"
    config  = { path = "../network/terraform.tfstate" }
  }

  resource "aws_security_group" "books" {
    vpc_id = data.terraform_remote_state.network.outputs.${output}
  }
`;

export const outputNotFound = defineRule({
  id: "output-not-found",
  scope: "root",
  severity: "warning",
  page: () => ({
    summary: "A root reads an output that the other root, or a module, does not declare.",
    why: `\`terraform validate\` does not look into another root's state, so the fault shows only in a plan. If the output
      was removed, the state keeps it until that root is next applied, and the reader breaks then. A new major version of
      a module drops outputs too, as v18 of the EKS module did \`kubeconfig\` and \`worker_iam_role_arn\`.`,
    exceptions: `Silent unless a \`dependency\` or the state's whole address proves which root writes it, and within \`try()\`, \`can()\`, a
      conditional, a loop, a block with no instance or a provider that nothing uses. Outputs that \`defaults\` gives count as declared, and so do the mocks of
      a Terragrunt \`dependency\` that are merged with its state.`,
    symptoms: [
      {
        example: 'outputs is object with 3 attributes This object does not have an attribute named "vpcid".',
        pattern:
          /(?:outputs|values|module\.\S+) is (?:an? )?object.{0,60}does not have an attribute named "(?<output>[\w-]+)"/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "An output reaches the state only when its root is applied, and one that is null never does.",
    examples: { bad: reading("vpcid"), good: reading("vpc_id") },
    references: ["https://developer.hashicorp.com/terraform/language/state/remote-state-data"],
  }),
  fixes: {
    "rename-output": {
      safety: "unsafe",
      description: "Reads the output whose name is nearest, which may not be the one that was meant.",
    },
  },

  *check(stack) {
    for (const { subject, at, name, declared } of deadOutputsOf(stack)) {
      const meant = nearestName(name, declared);
      const owner = subject.declaration?.kind === "module" ? subject.label : `the root that ${subject.label} reads`;
      yield {
        subject,
        at,
        message: `The plan will fail, because ${owner} has no output "${name}".${didYouMean(meant)}`,
        fixes: () =>
          meant === undefined
            ? []
            : [{ id: "rename-output", title: `Read ${meant}`, patch: renameAttribute(at, name, meant) }],
        causes: meant === undefined ? [`${subject.place.file.path} ${owner}`] : [],
        about: { output: [name] },
      };
    }
  },
});
