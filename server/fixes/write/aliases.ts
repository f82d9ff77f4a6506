import type { Change, Patch } from "../../edit/change";
import { fitsAt, touches } from "../../edit/yaml/anchors";
import type { Field } from "../../evaluate/field";
import type { Origin, YamlOrigin } from "../../evaluate/value";
import { covers } from "../../syntax/source";
import type { YamlAlias, YamlAnchor } from "../../syntax/yaml/nodes";

/** An alias on the way to a field. */
interface Crossing {
  readonly anchor: YamlAnchor;
  readonly alias: YamlAlias;
}

/** Makes a change to YAML hold for this field alone, where anchors and aliases share its text with others. */
export function unshared(field: Field, patch: Patch): Patch {
  const chain = chainOf(field);
  const holders = chain.flatMap((each) => holderOf(each) ?? []);
  const file = patch?.[0]?.file;
  const origins = [...holders, field.value?.origin].filter((origin) => origin?.file.path === file?.path);
  const anchors = [...new Set(origins.flatMap(anchorsOf))];
  const isTouched = (anchor: YamlAnchor): boolean => patch?.some((change) => touches(change, anchor)) === true;
  const touched = anchors.filter(isTouched);
  if (!patch || !file || touched.length === 0) return patch;

  const crossings = chain.flatMap((each) => [mergeOf(each), aliasOf(each)].flatMap((crossing) => crossing ?? []));
  const [through, ...further] = crossings.slice(0, crossings.findLastIndex(({ anchor }) => isTouched(anchor)) + 1);
  const isWritable = through
    ? further.length === 0 && fitsAt(file.text, through.anchor, through.alias)
    : !chain.some((each) => isMerged(each) && !mergeOf(each)) &&
      touched.every(
        (anchor) =>
          holders.some((holder) => covers(holder, anchor.mark)) &&
          anchor.aliases.slice(0, 1).every((alias) => fitsAt(file.text, anchor, alias)),
      );
  return isWritable ? patch.map((change): Change => ({ ...change, unsharing: { anchors, through } })) : undefined;
}

/** Whether the text lies in an anchored value that has aliases. */
export function isAliased(origin: Origin): boolean {
  return anchorsOf(origin).some(({ value }) => covers(value, origin));
}

/** The alias that is written as the field's value. */
export function aliasOf(field: Field): Crossing | undefined {
  const key = typeof field.key === "number" ? field.key : field.name;
  return isMerged(field) ? undefined : crossingsIn(field).find(({ alias }) => alias.key === key);
}

/** Whether a `<<` brings the field's key into its map. */
export function isMerged({ entry }: Field): boolean {
  return entry?.written?.syntax === "yaml" && !covers(entry.written.container, entry.written);
}

function mergeOf(field: Field): Crossing | undefined {
  const written = isMerged(field) ? field.entry?.written : undefined;
  return written && crossingsIn(field).find(({ anchor, alias }) => alias.key === "<<" && covers(anchor.value, written));
}

function crossingsIn(field: Field): Crossing[] {
  const holder = holderOf(field);
  return anchorsOf(holder).flatMap((anchor) =>
    anchor.aliases.filter((alias) => alias.holder === holder?.node.start).map((alias) => ({ anchor, alias })),
  );
}

/** The map or the sequence in which the field is written. */
function holderOf({ entry, parent, key }: Field): YamlOrigin | undefined {
  if (entry?.written?.syntax === "yaml") return entry.written.container;
  const origin = typeof key === "number" ? parent?.value?.origin : undefined;
  return origin?.syntax === "yaml" ? origin : undefined;
}

function anchorsOf(origin: Origin | undefined): readonly YamlAnchor[] {
  return origin?.syntax === "yaml" ? origin.anchors : [];
}

function chainOf(field: Field): Field[] {
  return field.parent ? [...chainOf(field.parent), field] : [field];
}
