import { dirname, join } from "node:path";
import { isConfiguration, readConfiguration } from "./configuration";
import { filesUnder } from "./folders";
import { sampleValue } from "./inputs";

const sample = async (...names) =>
  Object.fromEntries(await Promise.all(names.map(async (name) => [name, await sampleValue(name)])));

/** Arguments that an example may leave out because its rule is not about them, by module source or resource type. */
const LEFT_OUT = {
  "terraform-aws-modules/eks/aws": await sample("subnet_ids", "vpc_id"),
  "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts": await sample("name"),
  "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts-eks": await sample("role_name"),
  aws_eks_cluster: { vpc_config: await sample("subnet_ids") },
  aws_eks_node_group: { scaling_config: { min_size: 1, desired_size: 1, max_size: 1 } },
};

/** Old module releases have no upper bound on a provider that they fail on, so their users have one. */
const PROVIDERS_OF_THE_DAY = [
  { source: "terraform-aws-modules/eks/aws", versions: /^\D*1\d\./, provider: "aws", version: "< 6.0" },
  { source: "lablabs/eks-external-dns/aws", versions: /^\D*[0-3]\./, provider: "helm", version: "< 3.0" },
];

/**
 * Files that complete a rule's example: the variables that it uses, and the arguments and bounds above. They are worked out
 * before any fix, so they cannot cover for one.
 */
export async function completionOf(folder) {
  const texts = {};
  for (const directory of new Set(filesUnder(folder).filter(isConfiguration).map(dirname))) {
    const { text, variables, modules, resources, requiredProviders } = await readConfiguration(join(folder, directory));
    const used = new Set([...text.matchAll(/\bvar\.(\w+)/g)].map(([, name]) => name));
    for (const [name] of variables) used.delete(name);
    texts[join(directory, "sketch.tf")] = [...used].map((name) => `variable "${name}" {}\n`).join("");

    const override = {};
    const missing = (kind, block) => Object.entries(LEFT_OUT[kind] ?? {}).filter(([name]) => !(name in block));
    for (const [name, block] of modules) {
      for (const [key, value] of missing(block.source, block)) ((override.module ??= {})[name] ??= {})[key] = value;
    }
    for (const [type, name, block] of resources) {
      for (const [key, value] of missing(type, block))
        (((override.resource ??= {})[type] ??= {})[name] ??= {})[key] = value;
    }
    for (const { source, versions, provider, version } of PROVIDERS_OF_THE_DAY) {
      const isCalled = modules.some(([, block]) => block.source === source && versions.test(block.version));
      if (!isCalled || requiredProviders.some(([name]) => name === provider)) continue;
      (override.terraform ??= { required_providers: {} }).required_providers[provider] = { version };
    }
    texts[join(directory, "sketch_override.tf.json")] = JSON.stringify(override);
  }
  return texts;
}
