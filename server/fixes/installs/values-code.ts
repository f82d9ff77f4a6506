import { call, type Code, object, raw, RawCode, template } from "../../edit/code";
import { printHcl } from "../../edit/hcl/print";
import { parseTerraformFile } from "../../evaluate/directory";
import { Field } from "../../evaluate/field";
import type { Module } from "../../evaluate/module";
import { usesIn } from "../../evaluate/uses";
import type { Value } from "../../evaluate/value";
import type { Layer } from "../../model/installs/values/layers";
import type { Expression } from "../../syntax/hcl/nodes";
import { nodesAt } from "../../syntax/hcl/walk";
import { covers, type SourceFile, textOf } from "../../syntax/source";
import { codeOf, isPortable, literalOf } from "../write/code-of";
import { siteOf } from "../write/site";

interface Source {
  readonly node: Expression;
  readonly file: SourceFile;
}

/**
 * Code for a value in another place. What the user spelled out comes back as data, so that a list's items can be told
 * apart, and what they computed comes back as their own expression. `layers` are those that the value was merged from.
 */
export function spelledCodeOf(field: Field, into: Module, layers: readonly Layer[] = []): Code | undefined {
  const setting = layers.findLast((layer) => layer.setting?.result === field.value)?.setting;
  const source = sourceOf(setting?.value ?? field, into);
  const computed = source && computedCode(source);
  if (computed !== undefined) {
    const isBraced = setting && field.value?.kind === "list";
    if (isBraced) return call("compact", call("split", ",", call("trim", computed, "{}")));
    // A backslash in a `set` is an escape, which the value no longer has.
    if (!setting || setting.result === setting.value.value || !textOf(setting.value.place).includes("\\"))
      return computed;
  }
  const code = source && !setting ? undefined : (interpolatedFrom(field, into, layers) ?? codeOf(field, into));
  if (code instanceof RawCode) return code;
  const inner = (member: Field): Code | undefined => spelledCodeOf(member, into, layers);
  const { value } = field;
  if (value?.kind === "string" && code !== undefined && printHcl(code) === printHcl(value.value)) return value.value;
  if (value?.kind === "list") {
    const { items, isComplete } = field.items().map(inner);
    return isComplete ? items : undefined;
  }
  if (value?.kind !== "map") return code ?? (value && "value" in value ? value.value : nullOrNothing(field));
  const { items, isComplete } = field.entries().map((member) => {
    const each = inner(member);
    return member.name === undefined || each === undefined ? undefined : ([member.name, each] as const);
  });
  return isComplete ? object(...items) : undefined;
}

/** The variable or local that a heredoc or a template was given for this value. */
function interpolatedFrom({ value }: Field, into: Module, layers: readonly Layer[]): Code | undefined {
  const origin = value?.origin;
  const data = literalOf(value);
  const isRendered = origin?.syntax === "yaml" && origin.host !== "file" && /[$%]\{/.test(textOf(origin));
  const isIt = (other: Value | undefined): boolean => {
    if (isRendered) return data !== undefined && printHcl(data) === printHcl(literalOf(other) ?? null);
    return origin?.syntax === "hcl" && other?.origin === origin;
  };
  const documents = layers.flatMap(({ values, setting }) => (setting ? [] : (siteOf(values) ?? [])));
  const use = usesIn(into).find(
    ({ at, path: [namespace, ...steps] }) =>
      (namespace === "var" || namespace === "local") &&
      documents.some((document) => document.file === at.file && covers(document, at)) &&
      isIt(Field.of(into.resolve(namespace), at).get(...steps).value),
  );
  return use && raw(textOf(use.at));
}

function nullOrNothing({ isAbsent }: Field): null | undefined {
  return isAbsent ? null : undefined;
}

/** The expression in the slot, or the one that a heredoc interpolates as the whole of it, if it holds in that module. */
function sourceOf(field: Field, into: Module): Source | undefined {
  const site = siteOf(field);
  if (site?.syntax === "hcl") return isPortable(site, into) ? site : undefined;
  if (site?.host !== "heredoc" || !site.module) return undefined;
  const { file, module } = site;
  const quote = textOf(site).startsWith('"') ? 1 : 0;
  const whole = nodesAt(parseTerraformFile(file), site.start + quote).find(
    ({ kind, start, end }) => kind === "interpolation" && start === site.start + quote && end === site.end - quote,
  );
  if (whole?.kind !== "interpolation") return undefined;
  const { expression } = whole;
  const [encoded] =
    expression.kind === "call" && /^(json|yaml)encode$/.test(expression.name) ? expression.arguments : [];
  const node = encoded ?? expression;
  // Text that is interpolated where a list or a map stands is YAML, and not the value itself.
  const isValue = encoded !== undefined || (field.value?.kind !== "list" && field.value?.kind !== "map");
  return isValue && isPortable({ file, module, node }, into) ? { file, node } : undefined;
}

/** Nothing for a literal, a tuple or an object. */
function computedCode({ node, file }: Source): Code | undefined {
  const text = (part: Expression): Code => raw(textOf({ ...part, file }));
  if (node.kind === "literal" || node.kind === "tuple" || node.kind === "object") return undefined;
  if (node.kind !== "template") return text(node);
  if (node.parts.every(({ kind }) => kind === "text")) return undefined;
  const parts = node.parts.flatMap((part) =>
    part.kind === "text" ? [part.value] : part.kind === "interpolation" ? [text(part.expression)] : [],
  );
  return parts.length === node.parts.length ? template(...parts) : text(node);
}
