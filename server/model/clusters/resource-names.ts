import { printOperand } from "../../edit/hcl/print";
import type { Field } from "../../evaluate/field";
import { concatenate, sketch } from "../../evaluate/text";
import type { Value } from "../../evaluate/value";
import { LONGEST_NAMES, NAME_RECIPES, type NameRecipe, UNIQUE_SUFFIX_LENGTH } from "../../facts/resource-names";
import { textOf } from "../../syntax/source";
import { type Deployment, type Subject, subjectOf } from "../deployment";
import { resourcesOf } from "../terraform/declarations";
import { type PublishedCall, publishedCallsOf } from "../terraform/published";
import { assign, type Code, type Patch, raw, together } from "../write";
import { parentOf } from "../write/readings";
import { siteOf } from "../write/site";
import { type Cluster, clustersOf } from "./clusters";
import { type FargateProfile, fargateProfilesOf } from "./fargate";
import { allNodeGroupsOf, type NodeGroup } from "./node-groups";

/** The name or the name prefix of a resource, as the user writes it or as a module makes it from another name. */
export interface ResourceName {
  readonly subject: Subject;
  readonly of: NameRecipe["of"];
  /** What the provider gets. */
  readonly text: Value;
  readonly isPrefix: boolean;
  /** The part that the user chose. */
  readonly source: Field;
  /** The flag that chooses between the two. Only modules have one, and they end a prefix with a dash. */
  readonly flag?: Field;
}

export function resourceNamesOf(deployment: Deployment): ResourceName[] {
  const ownRoles = [
    ...publishedCallsOf(deployment, "iam", "iam-role", "iam-role-for-service-accounts"),
    ...publishedCallsOf(deployment, "pod-identity"),
  ];
  return [
    ...clustersOf(deployment).flatMap(ofCluster),
    ...allNodeGroupsOf(deployment).flatMap(ofNodes),
    ...clustersOf(deployment).flatMap(ofFargate),
    ...resourcesOf(deployment, "aws_iam_role").items.flatMap((role) =>
      ofResource(subjectOf(role), "role", role.body.get("name_prefix")),
    ),
    ...publishedCallsOf(deployment, "eks", "karpenter").items.flatMap((call) =>
      ofCall(call, NAME_RECIPES.karpenter, call.argument("cluster_name")),
    ),
    ...ownRoles.flatMap((call) => ofCall(call, NAME_RECIPES.role, call.argument("name"))),
  ];
}

export function limitOf({ of, isPrefix }: ResourceName): number {
  return LONGEST_NAMES[of] - (isPrefix ? UNIQUE_SUFFIX_LENGTH : 0);
}

/** By the part of it that is known. */
export function isTooLong(name: ResourceName): boolean {
  return sketch(name.text, "").length > limitOf(name);
}

/**
 * Makes each of these prefixes the whole name, and leaves as they are the names in `all` that work. With `byLength`
 * the flag tests the name's length, which also spares the names that other environments give to the same text.
 */
export function dropPrefixes(names: readonly ResourceName[], all: readonly ResourceName[], byLength: boolean): Patch {
  return together(...names.map((name) => dropPrefix(name, all, byLength)));
}

function dropPrefix(name: ResourceName, all: readonly ResourceName[], byLength: boolean): Patch {
  const { of, flag, text, isPrefix, source } = name;
  if (!flag || !isPrefix || text.kind !== "string" || text.value.length - "-".length > LONGEST_NAMES[of])
    return undefined;
  // Only its suffix keeps a role apart from another in the account.
  if (of === "role" && all.some((other) => other !== name && other.of === of && sketch(other.text) === text.value))
    return undefined;
  const written = flag.parent?.value?.origin?.node;
  const twins = all.flatMap((other) =>
    other.flag && other.flag.name === flag.name && other.flag.parent?.value?.origin?.node === written ? other : [],
  );
  const alike = twins.flatMap((twin) => twin.flag ?? []);
  if (!byLength)
    return twins.every((twin) => isTooLong(twin) || !twin.isPrefix) ? assign(flag, false, alike) : undefined;
  const code = flag.isAbsent ? codeBeside(source, flag) : undefined;
  const room = limitOf(name) - (text.value.length - (source.string() ?? "").length);
  return code === undefined ? undefined : assign(flag, raw(`length(${printOperand(code)}) <= ${room}`), alike);
}

/** The name's own expression, if it is written in the same object or block as the flag, or is the key of its `for`. */
function codeBeside(source: Field, { parent }: Field): Code | undefined {
  const origin = parent?.value?.origin;
  if (origin?.syntax !== "hcl") return undefined;
  const site = source.parent === parent ? siteOf(source) : undefined;
  if (site?.syntax === "hcl") return site.container === origin.node ? raw(textOf(site)) : undefined;
  const loop = source.key === parent?.key ? parentOf(origin.file, origin.node) : undefined;
  return loop?.kind === "for" && loop.key ? raw(textOf({ ...loop.key, file: origin.file })) : undefined;
}

function ofCluster({ call, name, isAutoMode }: Cluster): ResourceName[] {
  if (!call) return [];
  const hasSeparator = call.argument("prefix_separator").string("-")?.length === 1;
  const recipes = [...(hasSeparator ? NAME_RECIPES.cluster : []), ...(isAutoMode ? NAME_RECIPES.autoMode : [])];
  return ofCall(call, recipes, name);
}

function ofCall(call: PublishedCall, recipes: readonly NameRecipe[], base: Field): ResourceName[] {
  const setting = (name: string): Field => call.argument(name);
  return recipes.flatMap((recipe) =>
    call.has(recipe.flag) ? made(call, recipe, setting, setting(recipe.flag), base) : [],
  );
}

function ofNodes(nodes: NodeGroup): ResourceName[] {
  if (nodes.form === "resource") return ofResource(nodes, "node group", nodes.own.get("node_group_name_prefix"));
  if (!nodes.release || nodes.release.major < 18) return [];
  const recipes = nodes.isManaged ? NAME_RECIPES.managed : NAME_RECIPES.selfManaged;
  return ofMember(
    nodes,
    recipes.filter(({ of }) => of !== "launch template" || nodes.hasLaunchTemplate),
  );
}

function ofFargate(cluster: Cluster): ResourceName[] {
  const major = cluster.call?.release?.major ?? 0;
  const entries = fargateProfilesOf(cluster).items.filter(({ declaration }) => declaration === cluster.declaration);
  return major < 19 ? [] : entries.flatMap((profile) => ofMember(profile, NAME_RECIPES.fargate));
}

/** It goes by its `name`, else by its key in the module's map. Its launch template goes by the key alone. */
function ofMember(member: NodeGroup | FargateProfile, recipes: readonly NameRecipe[]): ResourceName[] {
  const { own } = member;
  const key = typeof own.key === "object" ? own.holding({ ...own.key, origin: undefined }) : undefined;
  const name = own.get("name").isAbsent && key ? key : own.get("name");
  const setting = (each: string): Field => (each === "name" ? own.get(each) : member.setting(each));
  return recipes.flatMap((recipe) => {
    const flag = own.get(recipe.flag).holding(member.setting(recipe.flag).value);
    return made(member, recipe, setting, flag, recipe.of === "launch template" ? (key ?? name) : name);
  });
}

function ofResource(subject: Subject, of: ResourceName["of"], source: Field): ResourceName[] {
  return source.value ? [{ subject, of, text: source.value, isPrefix: true, source }] : [];
}

function made(
  subject: Subject,
  recipe: NameRecipe,
  setting: (name: string) => Field,
  flag: Field,
  base: Field,
): ResourceName[] {
  const { of, own, creates, around } = recipe;
  const isOwn = setting(own).isSet !== false;
  const source = isOwn ? setting(own) : base;
  const [before, after] = isOwn ? ["", ""] : (around ?? []);
  const isPrefix = flag.bool(true);
  const isMade = creates === undefined || setting(creates).bool(true);
  if (!isMade || isPrefix === undefined || before === undefined || source.isAbsent || !source.value) return [];
  const text = concatenate(before, source.value, after ?? "", isPrefix ? "-" : "");
  return [{ subject, of, text, isPrefix, source, flag }];
}
