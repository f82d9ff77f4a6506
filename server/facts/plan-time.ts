/**
 * What Terraform does not know while it plans a first apply, and where the published modules cannot do without it.
 * Sources: the schemas of the providers, and each module's source. The rows were held to plans by Terraform 1.15.
 */
import type { ModuleFamily, ModuleRelease } from "./modules";
import { atLeast } from "./version";

/** Attributes that a new resource of any type gets from its provider. */
const COMPUTED_BY_ALL = new Set(["id", "arn"]);

/** Further ones, by type, as paths with `.` between the steps. */
const COMPUTED: Readonly<Record<string, readonly string[]>> = {
  aws_eks_cluster: ["endpoint", "certificate_authority", "identity", "vpc_config.0.cluster_security_group_id"],
  aws_route53_zone: ["zone_id", "name_servers"],
  random_string: ["result"],
};

export function isComputed(type: string, path: readonly (string | number)[]): boolean {
  const attribute = `${path.join(".")}.`;
  return (
    COMPUTED_BY_ALL.has(String(path[0])) || (COMPUTED[type]?.some((each) => attribute.startsWith(`${each}.`)) ?? false)
  );
}

interface Releases {
  readonly family: ModuleFamily;
  readonly submodule?: string;
  readonly since?: string;
  readonly before?: string;
}

/** Holds of an input, with the release's default where the call does not set it. */
export type Condition = readonly [input: string, is: "true" | "null" | "not empty"];

/** Outputs that only an apply gives, while the conditions hold. */
interface ComputedOutputs extends Releases {
  readonly outputs: readonly string[];
  readonly when?: readonly Condition[];
}

const COMPUTED_OUTPUTS: readonly ComputedOutputs[] = [
  {
    family: "eks",
    outputs: ["cluster_arn", "cluster_endpoint", "cluster_oidc_issuer_url", "cluster_primary_security_group_id"],
  },
  { family: "eks", outputs: ["oidc_provider_arn"], when: [["enable_irsa", "true"]] },
  { family: "vpc", outputs: ["vpc_id"] },
];

export function computedOutputsOf(release: ModuleRelease): readonly ComputedOutputs[] {
  return COMPUTED_OUTPUTS.filter((row) => holdsFor(row, release));
}

/** A `count` or `for_each` inside a module, by what it rests on. */
export interface Repetition extends Releases {
  readonly restsOn:
    | {
        readonly input: string;
        /** What of the input Terraform must know. */
        readonly part: "value" | "keys" | "whether null";
      }
    | {
        readonly dataSource: string;
        /** The inputs that it reads. Terraform defers it if one of them is not wholly known. */
        readonly reads?: readonly string[];
      };
  readonly when?: readonly Condition[];
  /** What the user can do, as a sentence. */
  readonly advice?: string;
}

const REPETITIONS: readonly Repetition[] = [
  ...["eks_managed_node_groups", "self_managed_node_groups", "fargate_profiles"].map((groups): Repetition => ({
    family: "eks",
    since: "21.0.0",
    restsOn: { dataSource: "aws_partition" },
    when: [[groups, "not empty"]],
  })),
  {
    family: "external-dns",
    since: "1.2.1",
    before: "2.0.0",
    restsOn: { dataSource: "aws_iam_policy_document", reads: ["policy_allowed_zone_ids", "aws_partition"] },
    when: [
      ["irsa_role_create", "true"],
      ["irsa_policy_enabled", "true"],
      ["irsa_policy", "null"],
    ],
    advice: "Give it irsa_policy as a jsonencode() of the policy.",
  },
  {
    family: "external-dns",
    since: "1.2.1",
    restsOn: { input: "irsa_policy", part: "whether null" },
    when: [["irsa_policy_enabled", "true"]],
    advice: "Write the policy with jsonencode(), or attach it to the role from outside the module.",
  },
];

export function repetitionsIn(release: ModuleRelease): readonly Repetition[] {
  return REPETITIONS.filter((row) => holdsFor(row, release));
}

/** The inputs, and as `provider.NAME` the providers, that an output waits for. */
export function outputNeeds(release: ModuleRelease, output: string): ReadonlySet<string> {
  return new Set(release.facts(`needs of ${output}`).keys());
}

function holdsFor({ family, submodule = "", since, before }: Releases, release: ModuleRelease): boolean {
  return (
    family === release.family &&
    submodule === release.submodule &&
    (since === undefined || atLeast(release.version, since)) &&
    (before === undefined || !atLeast(release.version, before))
  );
}
