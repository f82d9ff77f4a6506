import { printHcl } from "../../edit/hcl/print";
import { addEntries, wrapExpression } from "../../edit/hcl/verbs";
import type { Pair } from "../../edit/shape";
import { isOverrideFile, literalText, parseTerraformFile } from "../../evaluate/directory";
import type { Module } from "../../evaluate/module";
import { traversalOf, usesIn } from "../../evaluate/uses";
import { call, type Code, object, type Patch, raw, together } from "../write";
import { firstFree } from "../write/entries";
import type { Expression } from "../../syntax/hcl/nodes";
import { type SourceFile, textOf } from "../../syntax/source";
import { readsInstance } from "./text";

export interface Written {
  readonly file: SourceFile;
  readonly node: Expression;
}

/** What every entry of a map is to have, unless it says otherwise. */
export interface Filling {
  /** Settings for the entry with this key, or an expression that holds them. */
  readonly base: (key: Code) => readonly Pair[] | { readonly expression: Code };
  /** What a `for` calls an entry. */
  readonly noun: string;
  /** Settings for which an entry holds a null, as a typed variable makes it, and which that must not hide. */
  readonly nulls: readonly string[];
}

/** Writes into the entries where they are spelled out, and otherwise around the map, which suits any value it takes. */
export function fillEntries(map: Written, module: Module, filling: Filling): Patch {
  return (filling.nulls.length > 0 ? undefined : inPlace(map, module, filling)) ?? around(map, filling);
}

/** The definition of a local that nothing else reads, or else the expression itself. */
export function followed(written: Written, module: Module): Written {
  const { node } = written;
  if (node.kind === "parentheses") return followed({ ...written, node: node.inner }, module);
  const [namespace, name, ...rest] = traversalOf(node) ?? [];
  if (namespace !== "local" || rest.length > 0) return written;
  const readers = usesIn(module).filter(({ path }) => path[0] === "local" && path[1] === name);
  const definitions = module.files.flatMap((file) =>
    parseTerraformFile(file)
      .blocks.flatMap(({ type, attributes }) => (type === "locals" ? attributes : []))
      .filter((attribute) => attribute.name === name)
      .map(({ value }) => ({ file, node: value })),
  );
  const [only] = definitions;
  const isEditable =
    only && definitions.length === 1 && !only.file.path.endsWith(".json") && !isOverrideFile(only.file.path);
  return isEditable && readers.length === 1 ? followed(only, module) : written;
}

function inPlace(map: Written, module: Module, filling: Filling): Patch {
  const { file, node } = readsInstance(baseOf(filling, "")) ? map : followed(map, module);
  const keyOf = (key: Expression): Code => literalText(key) ?? raw(textOf({ ...key, file }));
  if (node.kind === "object")
    return together(...node.items.map(({ key, value }) => fillEntry({ file, node: value }, keyOf(key), filling)));
  if (node.kind === "for" && node.key && !node.groups)
    return fillEntry({ file, node: node.value }, keyOf(node.key), filling);
  if (node.kind !== "call" || node.name !== "merge" || node.expandsLast) return undefined;
  return together(...node.arguments.map((each) => inPlace({ file, node: each }, module, filling)));
}

function fillEntry({ file, node }: Written, key: Code, filling: Filling): Patch {
  const base = filling.base(key);
  const names = node.kind === "object" ? node.items.map((item) => literalText(item.key)) : [undefined];
  if ("expression" in base || names.includes(undefined))
    return wrapExpression({ ...node, file }, (entry) => call("merge", baseOf(filling, key), entry));
  const missing = base.filter(([name]) => !names.some((each) => each === name));
  return missing.length > 0 ? addEntries(file, node, missing) : [];
}

function around({ file, node }: Written, filling: Filling): Patch {
  const words = new Set(printHcl(baseOf(filling, "")).match(/[\w-]+(?=[.[])/g));
  const [key, entry] = [
    firstFree("name", (name) => words.has(name)),
    firstFree(filling.noun, (name) => words.has(name)),
  ];
  const isKept = `value != null || !contains([${filling.nulls.map(printHcl).join(", ")}], key)`;
  const own = filling.nulls.length > 0 ? `{ for key, value in ${entry} : key => value if ${isKept} }` : entry;
  const merged = printHcl(call("merge", baseOf(filling, raw(key)), raw(own)));
  return wrapExpression({ ...node, file }, (map) =>
    raw(`{\nfor ${key}, ${entry} in ${printHcl(map)} : ${key} => ${merged}\n}`),
  );
}

function baseOf({ base }: Filling, key: Code): Code {
  const settings = base(key);
  return "expression" in settings ? settings.expression : object(...settings);
}
