import { printOperand } from "../../edit/hcl/print";
import type { Field } from "../../evaluate/field";
import { sketch } from "../../evaluate/text";
import { LONGEST_NAMES } from "../../facts/resource-names";
import { isTooLong, limitOf, type ResourceName } from "../../model/clusters/resource-names";
import { parentOf } from "../../model/terraform/readings";
import { textOf } from "../../syntax/source";
import { assign, type Code, type Patch, raw, together } from "../write";
import { siteOf } from "../write/site";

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
