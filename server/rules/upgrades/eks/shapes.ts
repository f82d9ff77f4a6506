import { inFile, insertion, replacement } from "../../../edit/change";
import { printHcl, printKey } from "../../../edit/hcl/print";
import { replaceExpression } from "../../../edit/hcl/verbs";
import { startsLine } from "../../../edit/text";
import { traversalOf } from "../../../evaluate/uses";
import type { Field } from "../../../evaluate/field";
import { SHAPES_OF_21 } from "../../../facts/renames/behaviour";
import { call, type Patch, raw, wrap } from "../../../model/write";
import { firstFree } from "../../../model/write/entries";
import { siteOf } from "../../../model/write/site";
import type { Move } from "../../../model/upgrades/move";
import { isEmpty, rename } from "./keys";

/** Gives the settings of a call, a node group or a Fargate profile the types that v21 declares. */
export function reshape(move: Move, holders: readonly Field[]): void {
  const change = (names: readonly string[], what: string, patchOf: (field: Field) => Patch): void => {
    for (const field of holders.flatMap((holder) => names.map((name) => holder.get(name)))) {
      if (!field.isAbsent && field.entry) move.edit(patchOf(field), field.keyPlace, `make ${what} of "${field.name}"`);
    }
  };
  change(SHAPES_OF_21.maps, "a map", asMap);
  change(SHAPES_OF_21.lists, "a list", (field) =>
    field.value?.kind === "map" ? wrap(field, (map) => call("values", map)) : [],
  );
  change(SHAPES_OF_21.switches, "a null", emptyAsNull);
  for (const list of holders.flatMap((holder) => [
    holder.get("iam_role_policy_statements"),
    holder.get("iam_policy_statements"),
  ])) {
    const statements = list.value?.kind === "map" ? list.entries() : list.items();
    for (const statement of statements.items) rename(move, statement.get("conditions"), "condition");
  }
}

function asMap(field: Field): Patch {
  const site = siteOf(field);
  const loop = (): Patch => wrap(field, (list) => raw(`{ for key, item in ${printHcl(list)} : key => item }`));
  if (site?.syntax === "hcl" && site.node.kind === "object") return [];
  // The loop suits a map too, so instances that differ or are unknown get the same text.
  if (site?.syntax !== "hcl" || site.node.kind !== "tuple" || site.file.path.endsWith(".json"))
    return field.value?.kind === "map" ? [] : (loop() ?? (field.isUnknown ? [] : undefined));
  if (!wrap(field, (list) => list)) return undefined;

  const { file, node } = site;
  const taken = new Set<string>();
  const keys = node.items.map((item) => {
    const written =
      item.kind === "object"
        ? /\b(?:key|device_name)"?\s*[=:]\s*"([^"$\\]+)"/.exec(file.text.slice(item.start, item.end))
        : undefined;
    const key = firstFree(written?.[1]?.split("/").at(-1) ?? "item", (name) => taken.has(name));
    taken.add(key);
    return insertion(item.start, `${startsLine(file.text, item.start) ? "" : "\n"}${printKey(key)} = `);
  });
  const spaces = keys.flatMap(({ start, text }) =>
    text.startsWith("\n") && file.text[start - 1] === " " ? replacement({ start: start - 1, end: start }, "") : [],
  );
  const close = node.items.length > 0 && !startsLine(file.text, node.end - 1) ? "\n}" : "}";
  const brackets = [
    replacement({ start: node.start, end: node.start + 1 }, "{"),
    replacement({ start: node.end - 1, end: node.end }, close),
  ];
  return inFile(file, [...brackets, ...spaces, ...keys]);
}

function emptyAsNull(field: Field): Patch {
  const site = siteOf(field);
  const node = site?.syntax === "hcl" ? site.node : undefined;
  if (site && (node?.kind === "object" || node?.kind === "tuple"))
    return node.items.length > 0 ? [] : wrap(field, (same) => same) && replaceExpression(site, null);
  const isFixed = node && traversalOf(node)?.[0] === "local" && !field.isUnknown;
  if (!isEmpty(field) && (!node || isFixed)) return [];
  const guarded = wrap(field, (code) => {
    const text = node?.kind === "conditional" ? `(${printHcl(code)})` : printHcl(code);
    return raw(`try(length(${printHcl(code)}), 0) > 0 ? ${text} : null`);
  });
  return guarded ?? (isEmpty(field) ? undefined : []);
}
