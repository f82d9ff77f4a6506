import { isJsonFile } from "../../common/file-kinds";
import { type Code, object, raw, template } from "../../edit/code";
import type { Pair } from "../../edit/shape";
import { parseTerraformFile } from "../../evaluate/directory";
import type { Field } from "../../evaluate/field";
import { entriesOf } from "../../evaluate/inspect";
import type { Module } from "../../evaluate/module";
import { impliedCallIn, isOfRunner } from "../../evaluate/runner";
import { traversalOf } from "../../evaluate/uses";
import type { Value } from "../../evaluate/value";
import { descendantsOf, nodesAt } from "../../syntax/hcl/walk";
import { textOf } from "../../syntax/source";
import { flowOf } from "./flow";
import { printSteps, referTo } from "./refer";
import { type HclSite, isDecoded, siteOf } from "./site";

const NAMESPACES = new Set(["var", "local", "module", "data", "path", "terraform"]);

/** An expression for the field's value in a module: the user's own if it holds there, else a reference or a literal. */
export function codeOf(field: Field, into: Module): Code | undefined {
  const site = siteOf(field);
  if (site?.syntax === "hcl" && !isDecoded(field) && isPortable(site, into)) return raw(textOf(site));
  return expressionOf(field.value, into);
}

/** A value that is known throughout, as plain data. */
export function literalOf(value: Value | undefined): Code | undefined {
  return expressionOf(value, undefined);
}

/** The key of a map's entry, for writing the entry anew. */
export function keyOf(field: Field): Code | undefined {
  const { key, name } = field;
  if (typeof key !== "object") return typeof key === "string" ? key : undefined;
  return expressionOf(key, topOf(field).place.module) ?? name;
}

/** A reference to the field's value that holds where its nearest parent is used, such as `local.addons.coredns`. */
export function traversalTo(field: Field): string | undefined {
  const { parent, name, key } = field;
  const site = parent && siteOf(parent);
  if (!parent || name === undefined || isDecoded(parent)) return undefined;
  const isInPlace = site?.syntax === "hcl" && flowOf(site, parent).readers.length === 0;
  const start = isInPlace ? traversalOf(site.node) && textOf(site) : traversalTo(parent);
  return start && start + printSteps([typeof key === "number" ? key : name]);
}

function topOf(field: Field): Field {
  return field.parent ? topOf(field.parent) : field;
}

/** Whether it lies in that module, and uses no name that only its own place has, as `each` or those of a `for`. */
export function isPortable(site: Pick<HclSite, "file" | "module" | "node">, into: Module): boolean {
  // What a unit's inputs say holds among those inputs.
  if (isOfRunner(site.module)) return impliedCallIn(into)?.place.file.path === site.file.path && !isInLoop(site);
  if (site.module !== into || isJsonFile(site.file.path) || !into.files.includes(site.file)) return false;
  const nodes = [site.node, ...descendantsOf(site.node)];
  const bound = nodes.flatMap((node) => ("valueName" in node ? [node.valueName, node.keyName] : []));
  const isResource = (name: string): boolean => into.declarations("resource").some(({ type }) => type === name);
  return nodes.every(
    (node) =>
      node.kind !== "variable" || NAMESPACES.has(node.name) || bound.includes(node.name) || isResource(node.name),
  );
}

function isInLoop({ file, node }: Pick<HclSite, "file" | "node">): boolean {
  return nodesAt(parseTerraformFile(file), node.start).some((around) => around.kind === "for" && around !== node);
}

function expressionOf(value: Value | undefined, into: Module | undefined): Code | undefined {
  if (!value) return undefined;
  const reference = into && referenceTo(value, into);
  if (reference !== undefined) return reference;
  switch (value.kind) {
    case "null":
      return null;
    case "unknown":
      return undefined;
    case "list":
      return value.rest.length > 0 ? undefined : all(value.items.map((item) => expressionOf(item, into)));
    case "map": {
      const entries = entriesOf(value);
      const pairs = all(entries.map((entry) => pairOf(expressionOf(entry.key, into), expressionOf(entry.value, into))));
      return pairs && value.rest.length === 0 ? object(...pairs) : undefined;
    }
    case "partial":
    case "string": {
      const parts =
        into && value.pieces?.map((piece) => ("text" in piece ? piece.text : expressionOf(piece.value, into)));
      const known = parts && all(parts);
      return known ? template(...known) : value.kind === "string" ? value.value : undefined;
    }
    default:
      return value.value;
  }
}

/** The object's attribute, the variable or the local that a value is read from in that module. */
function referenceTo(value: Value, into: Module): Code | undefined {
  const { reference, origin } = value;
  const attribute = reference && referTo(reference.target, reference.path, into);
  if (attribute !== undefined || !origin) return attribute;
  for (const namespace of ["var", "local"]) {
    const names = into.resolve(namespace);
    const named = names.kind === "map" ? [...names.entries].find(([, entry]) => entry.value === value) : undefined;
    if (named) return raw(`${namespace}.${named[0]}`);
  }
  return undefined;
}

function pairOf(key: Code | undefined, value: Code | undefined): Pair | undefined {
  return key === undefined || value === undefined ? undefined : [key, value];
}

function all<T>(items: readonly (T | undefined)[]): readonly T[] | undefined {
  return items.every((item) => item !== undefined) ? items : undefined;
}
