import { Field } from "../../evaluate/field";
import { segmentsOf, sketch } from "../../evaluate/text";
import type { Value } from "../../evaluate/value";
import { type Defect, SCHEME } from "../../model/identity/defects";
import { startOf } from "../../model/identity/patterns";
import { STS_AUDIENCE, SUBJECT_PREFIX, type SubjectList, WEB_IDENTITY_ACTION } from "../../model/identity/trust";
import { type Span, textOf } from "../../syntax/source";
import { addEntry, assign, call, codeOf, type Patch, remove, renameKey, rewriteText, together, wrap } from "../write";
import { keyOf } from "../write/code-of";
import { referTo } from "../write/refer";

export function repair(defect: Defect): Patch {
  const { field } = defect;
  switch (defect.kind) {
    case "scheme":
      return stripScheme(field);
    case "arn":
      return wrapStart(field, (arn) => `split("oidc-provider/", ${arn})[1]`);
    case "action":
      return assign(field, WEB_IDENTITY_ACTION);
    case "audience":
      return renameClaim(field);
    case "stray audience":
      return undefined;
    case "principal":
      return nameProvider(field);
    case "other audience":
      return assign(field, STS_AUDIENCE);
    case "resource":
      return remove(field);
    case "no claim": {
      const [, mark = "", claim = ""] = /([/.]?)(sub|aud)$/.exec(field.value ? sketch(field.value) : "") ?? [];
      return rewriteText(field, mark + claim, `:${claim}`);
    }
    case "principal type":
      return field.name === "AWS" ? renameKey(field, "Federated") : undefined;
    case "wildcard":
      return matchPatterns(defect.list);
    case "no-prefix":
      return addPrefix(field);
    case "double-prefix":
      return rewriteText(field, SUBJECT_PREFIX, "");
  }
}

function renameClaim(values: Field): Patch {
  const key = values.name === "values" ? values.parent?.get("variable") : Field.of(values.entry?.key, values.keyPlace);
  return key && rewriteText(key, ":aud", ":sub");
}

function nameProvider(principal: Field): Patch {
  const [cluster, module] = [principal.reference?.target, principal.keyPlace.module];
  const arn = cluster && module && referTo(cluster, ["oidc_provider_arn"], module);
  return arn && assign(principal, arn);
}

function stripScheme(key: Field): Patch {
  if (!key.value) return undefined;
  if (typeof segmentsOf(key.value)[0] === "string") return rewriteText(key, SCHEME, "");
  return (
    wrapStart(key, (url) => `trimprefix(${url}, "${SCHEME}")`) ??
    wrap(key, (whole) => call("trimprefix", whole, SCHEME))
  );
}

/** Puts code around the expression with which a template begins. */
function wrapStart({ value }: Field, around: (expression: string) => string): Patch {
  const source = value && firstInterpolation(value);
  const [, open, expression] = (source && /^(\$\{~?\s*)(.*[^\s~])[\s~]*\}$/s.exec(textOf(source))) ?? [];
  if (!source || open === undefined || expression === undefined) return undefined;
  const { file } = source;
  const start = source.start + open.length;
  // Quotes need no escape within an interpolation, not even in a template of JSON, but they do in JSON syntax.
  if (/\.(tf|tofu)\.json$/.test(file.path)) return undefined;
  return [{ file, start, end: start + expression.length, text: around(expression) }];
}

/** The `${…}` with which a template begins. */
function firstInterpolation(value: Value): Span | undefined {
  const first =
    value.kind === "partial" ? value.pieces.find((piece) => "value" in piece || piece.text !== "") : undefined;
  return first && "value" in first ? (firstInterpolation(first.value) ?? first.source) : undefined;
}

/** `StringLike` does all that `StringEquals` does for the other values and keys. */
function matchPatterns({ test = "", testField, values }: SubjectList): Patch {
  const like = test.replace("StringEquals", "StringLike");
  if (!testField)
    return renameKey(
      values,
      values.name === "oidc_subjects" ? "oidc_wildcard_subjects" : "oidc_subjects_with_wildcards",
    );
  if (testField.value?.kind !== "map") return assign(testField, like);
  return renameKey(testField, like) ?? moveCondition(values, testField.parent?.get(like));
}

function moveCondition(values: Field, target: Field | undefined): Patch {
  const { module } = values.keyPlace;
  const [key, code] = [keyOf(values), module && codeOf(values, module)];
  if (!target || !values.parent || key === undefined || code === undefined) return undefined;
  const isOnly = values.parent.entries().items.length === 1;
  return together(remove(isOnly ? values.parent : values), addEntry(target, key, code));
}

/** Completes `namespace:name`, with or without a misspelt prefix. */
function addPrefix(subject: Field): Patch {
  if (!subject.value) return undefined;
  const [start, whole] = [startOf(subject.value), sketch(subject.value)];
  const misspelt = /^(?:system:)?service-?accounts?:|^system:(?=[^:]*:[^:]*$)/i.exec(whole)?.[0] ?? "";
  if (whole.slice(misspelt.length).split(":").length !== 2) return undefined;
  const completed = SUBJECT_PREFIX + start.slice(misspelt.length);
  return start === whole ? assign(subject, completed) : rewriteText(subject, start, completed);
}
