/**
 * The names that modules make for their resources, and how long the aws provider lets them be.
 * Sources: `terraform validate` with providers 5.100.0 and 6.46.0; the eks module at v18.31.2, v20.37.2 and v21.19.0.
 */

/** What the provider appends to a prefix. */
export const UNIQUE_SUFFIX_LENGTH = 26;

export const LONGEST_NAMES = {
  role: 64,
  "node group": 63,
  "launch template": 125,
  policy: 128,
  "security group": 255,
  "Auto Scaling group": 255,
} as const;

export interface NameRecipe {
  readonly of: keyof typeof LONGEST_NAMES;
  /** The setting that gives the whole name. */
  readonly own: string;
  /** The setting that makes it a prefix, as it is by default. */
  readonly flag: string;
  /** The setting without which there is no such resource. It is true by default. */
  readonly creates?: string;
  /** Without a name of its own, it gets that of the cluster, the group or the profile between these. */
  readonly around?: readonly [before: string, after: string];
}

const named = (of: NameRecipe["of"], stem: string, creates?: string, around?: NameRecipe["around"]): NameRecipe => ({
  of,
  own: `${stem}_name`,
  flag: `${stem}_use_name_prefix`,
  creates,
  around,
});
const itself = (of: NameRecipe["of"], creates?: string): NameRecipe => ({
  of,
  own: "name",
  flag: "use_name_prefix",
  creates,
  around: ["", ""],
});
const TEMPLATE = named("launch template", "launch_template", "create_launch_template", ["", ""]);

export const NAME_RECIPES = {
  cluster: [
    named("role", "iam_role", "create_iam_role", ["", "-cluster"]),
    named("security group", "cluster_security_group", "create_cluster_security_group", ["", "-cluster"]),
    named("security group", "node_security_group", "create_node_security_group", ["", "-node"]),
  ],
  autoMode: [named("role", "node_iam_role", "create_node_iam_role", ["", "-eks-auto"])],
  managed: [named("role", "iam_role", "create_iam_role", ["", "-eks-node-group"]), itself("node group"), TEMPLATE],
  selfManaged: [
    named("role", "iam_role", "create_iam_instance_profile", ["", "-node-group"]),
    itself("Auto Scaling group", "create_autoscaling_group"),
    TEMPLATE,
  ],
  fargate: [named("role", "iam_role", "create_iam_role", ["", ""])],
  karpenter: [
    named("role", "node_iam_role", "create_node_iam_role", ["Karpenter-", ""]),
    named("role", "iam_role", "create_iam_role"),
    named("policy", "iam_policy", "create_iam_role"),
  ],
  role: [itself("role")],
} satisfies Record<string, readonly NameRecipe[]>;
