import { type Patch, together } from "../../../edit/change";
import { call, type Code } from "../../../edit/code";
import { isConfigurationFile, parseTerraformFile } from "../../../evaluate/directory";
import type { Field } from "../../../evaluate/field";
import { sketch } from "../../../evaluate/text";
import { nodesAt } from "../../../syntax/hcl/walk";
import { covers, type Span } from "../../../syntax/source";
import { isShared, wrap } from "../../write";
import { type Character, charactersOf, isOneOf } from "./characters";
import type { Layer, Setting } from "./layers";
import { bare, escapeKey, type KeyStep, type Step } from "./strvals";

/** Renames one segment of a `set` name. */
export function renameSegment({ name }: Setting, step: Step | undefined, key: string, index: string): Patch {
  const span = typeof step === "object" ? step.span : undefined;
  const backslash = span && /^[\w./-]+$/.test(key) ? backslashAt(name, span) : undefined;
  return span && backslash !== undefined
    ? [{ ...span, text: escapeKey(key).replaceAll("\\", backslash) + index }]
    : undefined;
}

/** Escapes the dots before these segments, which makes them part of the key before. */
export function escapeDots({ name }: Setting, steps: readonly KeyStep[]): Patch {
  return escapeInPlace(
    name,
    steps.flatMap(({ dot }) => dot ?? []),
  );
}

/** Escapes a value so that Helm takes all of it as one string: where it is written, or else with `replace()`. */
export function escapeCommas(setting: Setting, layers: readonly Layer[]): Patch {
  const { value } = setting.value;
  if (!value) return undefined;
  const characters = charactersOf(value);
  const brace = characters.slice(0, 1).filter((first) => isOneOf(first, "{"));
  const inPlace = isShared(setting.value)
    ? undefined
    : escapeInPlace(setting.value, [...brace, ...bare(characters, ",")]);
  if (inPlace || setting.value.entry?.written?.syntax !== "hcl") return inPlace;
  // The expression in a `dynamic` block or a `for` gives other values too, which may have a list or an escape.
  const { file, start } = setting.value.keyPlace;
  const isHarmed = layers.some(({ setting: other }) => {
    const isSameText = other?.value.keyPlace.file === file && other.value.keyPlace.start === start;
    return isSameText && other.value.value && (other === setting ? /\\/ : /^\{|\\/).test(sketch(other.value.value));
  });
  const escaped = (text: Code, character: string): Code => call("replace", text, character, `\\${character}`);
  return isHarmed
    ? undefined
    : wrap(setting.value, (text) => escaped(brace.length > 0 ? escaped(text, "{") : text, ","));
}

function escapeInPlace(field: Field, characters: readonly Character[]): Patch {
  return together(
    ...characters.map(({ source }) => {
      const text = source && backslashAt(field, source);
      return source && text !== undefined
        ? [{ file: source.file, start: source.start, end: source.start, text }]
        : undefined;
    }),
  );
}

/** How a backslash is written within the field's own text. Text that it takes from elsewhere has other readers. */
function backslashAt({ place, value }: Field, span: Span): string | undefined {
  const { file } = span;
  if (file.path !== place.file.path || !covers(place, span)) return undefined;
  if (value?.origin?.syntax === "yaml") return file.text[place.start] === '"' ? "\\\\" : "\\";
  if (file.path.endsWith(".json")) return "\\\\";
  if (!file.path.endsWith(".tfvars") && !isConfigurationFile(file.path.slice(file.path.lastIndexOf("/") + 1)))
    return undefined;
  const template = nodesAt(parseTerraformFile(file), span.start).findLast((node) => node.kind === "template");
  return template?.form === "heredoc" ? "\\" : "\\\\";
}
