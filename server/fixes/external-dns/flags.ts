import { TemplateCode } from "../../edit/code";
import { printHcl, printOperand } from "../../edit/hcl/print";
import { isList, isMap, isScalar, pairsOf } from "../../edit/shape";
import type { Field } from "../../evaluate/field";
import type { Module } from "../../evaluate/module";
import type { FlagValue } from "../../facts/external-dns-values";
import { textOf } from "../../syntax/source";
import { call, type Code, raw, template } from "../write";

// Each function gives a list of flags, or an expression for one.

/** A value as code, and whether that code can give null. */
export interface Given {
  readonly code: Code;
  readonly mayBeNull: boolean;
}

/** The upstream chart renders each flag as a Helm template, in which this stands for `{{`. */
const OPEN_BRACES = '{{"{{"}}';

export function given(field: Field, code: Code, module: Module): Given {
  const name = /^var\.([\w-]+)$/.exec(printHcl(code))?.[1];
  const variable = module.declarations("variable").find((each) => each.name === name);
  const fallback = variable?.block.attributes.find((attribute) => attribute.name === "default")?.value;
  const isNullByDefault = variable && fallback && textOf({ ...fallback, file: variable.place.file }) === "null";
  return { code, mayBeNull: field.isAbsent || isNullByDefault === true };
}

export function orElse({ code, mayBeNull }: Given, fallback: Code): Code {
  return mayBeNull ? call("coalesce", code, fallback) : code;
}

export function flagsFor({ flag, form }: FlagValue, value: Given): Code {
  const { code, mayBeNull } = value;
  if (form === "if-true" || form === "if-false") return onlyIf(form, value, [`--${flag}`]);
  if (isEmptyData(code)) return [];
  const pair = (each: Code): Code => concatenated(`--${flag}=`, asText(each));
  const list = isScalar(code) || code instanceof TemplateCode ? [code] : code;
  if (form === "one") return mayBeNull ? call("formatlist", `--${flag}=%s`, call("compact", [code])) : [pair(code)];
  if (form === "each") return isList(list) ? list.map(pair) : call("formatlist", `--${flag}=%s`, orElse(value, []));
  if (isList(list)) return [pair(concatenated(...list.flatMap((item) => [",", item]).slice(1)))];
  return [pair(call("replace", call("join", ",", orElse(value, [])), "{{", OPEN_BRACES))];
}

export function onlyIf(form: "if-true" | "if-false", value: Given, flags: Code): Code {
  const { code } = value;
  if (isScalar(code)) return (form === "if-true" ? Boolean(code) : code === false) ? flags : [];
  const test = form === "if-true" ? operand(orElse(value, false)) : `${printHcl(call("tostring", code))} == "false"`;
  return raw(`${test} ? ${printHcl(flags)} : []`);
}

/** Bitnami's `extraArgs` is a map, in which a flag with no value has an empty one. */
export function extraFlags(field: Field, value: Given): Code | undefined {
  const { code } = value;
  if (isEmptyData(code)) return [];
  if (field.value?.kind === "list") return code;
  if (!isMap(code)) {
    if (isScalar(code) || field.entries().items.some((flag) => flag.value?.kind === "list")) return undefined;
    const text = 'contains(["", "true", "false"], join("", compact([value]))) ? "--${flag}" : "--${flag}=${value}"';
    return raw(`[for flag, value in ${operand(orElse(value, {}))} : ${text}]`);
  }
  return joinLists(
    pairsOf(code).map(([key, each]) => {
      const flag = typeof key === "string" ? key : "";
      const own = field.get(flag).value;
      const isBare = own?.kind === "bool" || field.get(flag).isSet === false;
      const form = own?.kind === "list" ? "each" : "one";
      return isBare ? [`--${flag}`] : flagsFor({ flag, form }, { code: each === 0 ? "0" : each, mayBeNull: false });
    }),
  );
}

/** One list, with no item twice, since the add-on refuses that. */
export function joinLists(lists: readonly Code[]): Code {
  const items = new Map(lists.flatMap((list) => (isList(list) ? list : [])).map((item) => [printHcl(item), item]));
  const computed = lists.filter((list) => !isList(list));
  const parts = [...(items.size > 0 || computed.length === 0 ? [[...items.values()]] : []), ...computed];
  const [only] = parts;
  if (parts.length === 1 && only !== undefined) return only;
  return raw(`concat(\n${parts.map((part) => `${printOperand(part)},\n`).join("")})`);
}

/** What Helm takes for false. */
export function isEmptyData(code: Code): boolean {
  return isScalar(code) ? !code : isList(code) ? code.length === 0 : isMap(code) && pairsOf(code).length === 0;
}

function concatenated(...parts: readonly Code[]): Code {
  return parts.every(isScalar) ? parts.join("") : template(...parts);
}

function asText(code: Code): Code {
  if (code instanceof TemplateCode) return template(...code.parts.map(asText));
  return typeof code === "string" ? code.replaceAll("{{", OPEN_BRACES) : code;
}

function operand(code: Code): string {
  const text = printOperand(code);
  return /[?\n]/.test(text) ? `(${text})` : text;
}
