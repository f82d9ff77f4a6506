import type { Field } from "../../evaluate/field";
import { type Annotation, type Holder, textMeantBy } from "../../model/kubernetes/annotations";
import { type Span, textOf } from "../../syntax/source";
import { renameChartKey } from "../installs/values";
import { call, correct, type Patch, renameKey, wrap } from "../write";
import { unshared } from "../write/aliases";
import { setValue } from "./chart-values";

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
  const patch = replace(holder, field, text);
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

export function renameAnnotation({ holder, field }: Annotation, key: string): Patch {
  const install = holder.inValues?.source.install;
  return install ? renameChartKey(install, field, key) : renameKey(field, key);
}

function replace({ inValues }: Holder, field: Field, text: string): Patch {
  return inValues ? setValue(inValues.source, [...inValues.path, field.name ?? ""], text) : correct(field, text);
}
