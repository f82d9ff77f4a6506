import type { KnownError } from "./row";

/** Sources: the messages in Terraform 1.15, and public logs. */
export const terraformErrors = (): readonly KnownError[] => [
  {
    id: "state-locked",
    summary: "Another run holds the state's lock.",
    pattern: /Error acquiring the state lock/,
    example: "Error: Error acquiring the state lock",
    lookAt: `The error says who took it, and when. Wait for that run. Only if it is dead, run \`terraform
      force-unlock\` with the lock's id.`,
  },
  {
    id: "state-digest",
    summary: "The state in S3 does not match its digest in DynamoDB.",
    pattern: /state data in S3 does not have the expected content/,
    example: "Error refreshing state: state data in S3 does not have the expected content.",
    lookAt: `Try again in a minute. If the state was restored or deleted by hand, check it, and then correct the
      table's \`Digest\` as the error says.`,
  },
  {
    id: "init-needed",
    summary: "The working directory is older than the files.",
    pattern:
      /Backend (?:configuration changed|initialization required)|Module (?:not installed|source has changed)|Required plugins are not installed/,
    example: "Error: Module not installed",
    lookAt: `Run \`terraform init\`. For a changed backend, add \`-migrate-state\` to move the state, or
      \`-reconfigure\` to leave it.`,
  },
  {
    id: "lock-file-outdated",
    summary: "The lock file pins providers that the files no longer allow.",
    pattern: /Inconsistent dependency lock file|does not match configured version constraint/,
    example: "Error: Inconsistent dependency lock file",
    lookAt: `Run \`terraform init -upgrade\`, and commit \`.terraform.lock.hcl\`.`,
    mayBeInFiles: true,
  },
  {
    id: "plan-stale",
    summary: "The state changed after the plan was made.",
    pattern: /Saved plan is stale/,
    example: "Error: Saved plan is stale",
    lookAt: `Plan again. If it recurs, two pipelines share this state.`,
  },
  {
    id: "provider-removed",
    summary: "The state holds resources of a provider block that is gone.",
    pattern: /Provider configuration not present/,
    example: "Error: Provider configuration not present",
    lookAt: `Put the provider block back, destroy or move its resources, and then remove it.`,
  },
  {
    id: "plan-changed-in-apply",
    summary: "A provider planned one value and then gave another.",
    pattern: /Provider produced inconsistent final plan/,
    example: "Error: Provider produced inconsistent final plan",
    lookAt: `A second apply often passes. If not, look for a file or a time stamp that changes between plan and
      apply, and try a newer provider.`,
    mayBeInFiles: true,
  },
  {
    id: "dependency-not-applied",
    summary: "A Terragrunt unit reads the outputs of one that was never applied.",
    pattern: /but detected no outputs/,
    example: "vpc/terragrunt.hcl is a dependency of eks/terragrunt.hcl but detected no outputs",
    lookAt: `Apply that unit first, or give the \`dependency\` block \`mock_outputs\` for the plan.`,
    mayBeInFiles: true,
  },
  {
    id: "state-not-found",
    summary: "A root reads a state that does not exist.",
    pattern: /Unable to find remote state/,
    example: "Error: Unable to find remote state",
    lookAt: `Compare the bucket, the key and the workspace with the other root's backend, and apply that root first.`,
    mayBeInFiles: true,
    traces: [{ of: /^terraform_remote_state$/, says: ({ subject }) => `${subject} reads a state that is not there.` }],
  },
  {
    id: "terraform-too-old",
    summary: "This Terraform is not a version that the files or a module allow.",
    pattern: /Unsupported Terraform Core version/,
    example: "Error: Unsupported Terraform Core version",
    lookAt: `Compare \`terraform version\` with the \`required_version\` that the error quotes.`,
    mayBeInFiles: true,
  },
  {
    id: "provider-source-wrong",
    summary: "The registry has no provider at that address.",
    pattern: /does not have a provider named/,
    example:
      "provider registry registry.terraform.io does not have a provider named registry.terraform.io/hashicorp/kubectl",
    lookAt: `Every module that uses a provider from outside \`hashicorp/\` must name its \`source\` in its own
      \`required_providers\`. \`terraform providers\` shows which one does not.`,
    mayBeInFiles: true,
  },
];

/** An error of Terraform's own about the line that it quotes. */
export interface Complaint {
  readonly headline: RegExp;
  /** Captures the name that the explanation gives. */
  readonly name?: RegExp;
  readonly says: (name: string) => string;
}

export const TERRAFORM_COMPLAINTS: readonly Complaint[] = [
  {
    headline: /^Unsupported (?:argument|block type)$/,
    name: /(?:An argument named|Blocks of type) "([\w-]+)"/,
    says: (name) => `The installed release of this provider or module does not take ${name} here.`,
  },
  {
    headline: /^(?:Missing required argument|Insufficient \w+ blocks)$/,
    name: /(?:The argument|At least \d+) "([\w-]+)"/,
    says: (name) => `This block lacks something that is required: ${name}.`,
  },
  {
    headline: /^(?:Unsupported|Missing resource instance key|Invalid) ?(?:attribute|index)?$/,
    name: /(?:attribute|block) named "([\w-]+)"/,
    says: (name) => `This expression reads an attribute or an element, and the value does not have ${name}.`,
  },
  {
    headline: /^(?:Reference to undeclared|Invalid reference|Call to unknown function|Variables not allowed)/,
    says: () => "This expression refers to something that is not declared, or not allowed here.",
  },
  {
    headline: /^(?:Duplicate|Attribute redefined|Too many \w+ blocks|Conflicting configuration|Invalid combination)/,
    says: () => "This repeats or contradicts something else in its block or its module.",
  },
  {
    headline:
      /^(?:Incorrect attribute value type|Inconsistent conditional|Error in function call|Invalid (?:value for|function argument|template|for_each|count|operand|dynamic|default value))/,
    says: () => "This expression gives a value of a type or a form that is not taken here.",
  },
];
