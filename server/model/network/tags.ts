import { unknown } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { and, type Truth } from "../../evaluate/truth";
import type { Value } from "../../evaluate/value";
import type { Stack } from "../stack";
import { resourcesOf } from "../terraform/declarations";
import { providerFor } from "../terraform/providers";
import { type Subnet, subnetsNamedBy } from "./subnets";

export const CLUSTER_TAG_PREFIX = "kubernetes.io/cluster/";

export interface Taggable {
  readonly stack: Stack;
  readonly declaration: Declaration;
  /** The one that wins first. */
  readonly tagLayers: readonly Field[];
}

/**
 * A tag from wherever it comes: an `aws_ec2_tag`, the object's own maps, the provider's `default_tags`.
 * There is none when no layer has it, or when the first that does sets it to null.
 */
export function tagOn(object: Taggable, key: Value | string, isNamedBy: (id: Field) => Truth): Field | undefined {
  const separate = resourcesOf(object.stack, "aws_ec2_tag").filter(({ body }) =>
    and(body.get("key").is(key), isNamedBy(body.get("resource_id"))),
  );
  const [resource] = separate.items;
  if (resource) return resource.body.get("value");
  const own = [...object.tagLayers, ...defaultTags(object.declaration)].map((layer) => layer.get(key));
  const tag = own.find(({ value }) => value !== undefined);
  if (tag && !tag.isAbsent) return tag;
  return separate.isComplete ? undefined : object.declaration.body.holding(unknown());
}

export function subnetTag(subnet: Subnet, key: Value | string): Field | undefined {
  return tagOn(subnet, key, (id) => subnetsNamedBy(subnet.stack, id).some((named) => named === subnet));
}

/** Whether there is a tag at all, whatever its value. */
export function isPresent(tag: Field | undefined): Truth {
  if (!tag) return false;
  return !tag.isUnknown || (tag.entry?.written && tag.value?.kind === "partial") || undefined;
}

function defaultTags(declaration: Declaration): Field[] {
  const { block } = providerFor(declaration, "aws");
  return block ? [block.body.block("default_tags").get("tags")] : [];
}
