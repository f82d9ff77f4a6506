import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { COMMERCIAL_PARTITION, partitionOfRegion } from "../../facts/partitions";
import { providerFor } from "../../model/terraform/providers";
import { addBlocks, block, type Code, freshName, type Patch, raw, referTo } from "../write";

const LOOKUP = "aws_partition";

/** The AWS partition for an ARN that is written beside a block, and the data source that this may need. */
export function partitionBeside(near: Declaration): { readonly code: Code; readonly patch: Patch } {
  const { module } = near;
  const lookup = module
    .declarations("data")
    .find(({ type, key, isCertain }) => type === LOOKUP && key === undefined && isCertain);
  const existing = lookup && referTo(lookup, ["partition"], module);
  if (existing) return { code: existing, patch: [] };
  const known = knownPartitionOf(near);
  // A variable or a caller that picks another partition may well pick the commercial one another time.
  if (known === COMMERCIAL_PARTITION || (known && !module.call && !isFromVariable(regionOf(near), near)))
    return { code: known, patch: [] };
  const name = freshName(module, "data", LOOKUP, "current");
  return { code: raw(`data.${LOOKUP}.${name}.partition`), patch: addBlocks(near, block("data", [LOOKUP, name])) };
}

/** By the provider's region. Where the environment supplies that, by the ARNs in the files. */
export function knownPartitionOf(near: Declaration): string | undefined {
  const region = regionOf(near);
  if (region && !region.isAbsent) {
    const name = region.string();
    return name === undefined ? undefined : partitionOfRegion(name);
  }
  const { root } = near.module;
  const texts = [...root.varFiles, ...root.modules.flatMap(({ files }) => files)].map(({ text }) => text);
  const named = new Set(texts.flatMap((text) => text.match(/(?<=\barn:)aws[a-z-]*(?=:)/g) ?? []));
  return named.size > 1 ? undefined : ([...named][0] ?? COMMERCIAL_PARTITION);
}

function regionOf(near: Declaration): Field | undefined {
  return providerFor(near, "aws").block?.body.get("region");
}

function isFromVariable(region: Field | undefined, { module }: Declaration): boolean {
  const variables = module.resolve("var");
  return variables.kind === "map" && [...variables.entries.values()].some(({ value }) => value === region?.value);
}
