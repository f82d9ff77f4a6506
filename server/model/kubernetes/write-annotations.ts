import type { Field } from "../../evaluate/field";
import { textOfValue } from "../../evaluate/text";
import type { Value } from "../../evaluate/value";
import { type Span, textOf } from "../../syntax/source";
import { call, type Patch, wrap } from "../write";
import { unshared } from "../write/aliases";
import type { Annotation } from "./annotations";

/** The string that was meant by a value of any type: a number as it was written, and a collection as JSON. */
export function textMeantBy(value: Value): string | undefined {
  if (value.kind === "list" || value.kind === "map") return jsonOf(value);
  const node = value.kind === "number" && value.origin?.syntax === "yaml" ? value.origin.node : undefined;
  return node?.kind === "scalar" ? node.source : textOfValue(value);
}

/** Makes a string of the value where it is used, and keeps a variable that it comes from. */
export function quote(annotation: Annotation): Patch {
  const { field } = annotation;
  const { value } = field;
  const written = field.entry?.written;
  if (!value || !written) return undefined;
  const isCollection = value.kind === "list" || value.kind === "map";
  if (written.syntax === "hcl") {
    const isLiteral =
      value.origin?.file === written.file && "value" in written.node && written.node.value === value.origin.node;
    if (isCollection || !isLiteral)
      return wrap(field, (current) => call(isCollection ? "jsonencode" : "tostring", current));
  } else {
    const span = { ...written.valueRange, file: written.file };
    const source = textOf(span);
    const isEditable = written.container.host !== "computed" && !/['\n]/.test(source);
    if (source.includes("${")) return isEditable ? singleQuoted(field, span, source) : undefined;
  }
  const text = textMeantBy(value);
  return text === undefined ? undefined : setText(annotation, text);
}

/** JSON is easier to read in single quotes, where the YAML around it allows them. */
export function setText({ holder, field }: Annotation, text: string): Patch {
  const patch = holder.replace(field, text);
  const written = field.entry?.written;
  const isInBlock = written?.syntax === "yaml" && written.container.node.kind === "map" && !written.container.node.flow;
  if (!isInBlock || !text.includes('"') || /['\n$%]/.test(text) || field.place.file !== written.file) return patch;
  const { start, end } = written.valueRange;
  const isOneLine = field.place.start === start && !textOf(field.place).includes("\n");
  return patch && isOneLine && /^['"[{]/.test(textOf(field.place))
    ? singleQuoted(field, { file: written.file, start, end }, text)
    : patch;
}

function singleQuoted(field: Field, { file, start, end }: Span, text: string): Patch {
  return unshared(field, [{ file, start, end, text: `'${text}'` }]);
}

function jsonOf(value: Value): string | undefined {
  if (value.kind === "unknown" || value.kind === "partial") return undefined;
  if (value.kind === "null") return "null";
  if (value.kind !== "list" && value.kind !== "map") return JSON.stringify(value.value);
  const parts =
    value.kind === "list"
      ? value.items.map(jsonOf)
      : [...value.entries].map(([key, entry]) => jsonOf(entry.value)?.replace(/^/, () => `${JSON.stringify(key)}: `));
  if (parts.includes(undefined) || (value.kind === "map" && value.loose.length > 0)) return undefined;
  return value.kind === "list" ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
}
