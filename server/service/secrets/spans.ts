import { dirname } from "node:path/posix";
import { sortedSet } from "../../common/collections";
import { isHclFile, isTerraformFile, isVarFile } from "../../common/file-kinds";
import { once } from "../../common/memo";
import { isLocalSource, literalText, parseTerraformFile } from "../../evaluate/directory";
import type { Attribute, Block, HclDocument, ObjectItem } from "../../syntax/hcl/nodes";
import { descendantsOf } from "../../syntax/hcl/walk";
import { covers, type Range, type SourceFile, type Span } from "../../syntax/source";
import type { Project } from "../project";
import { SECRECY } from "./variables";

/** A name, and what stands between it and its value. */
const namePattern = once(() => /([\p{L}_][\p{L}\d_-]*)["']?[ \t]*[=:(]?[ \t]*/gu);
const assignmentPattern = once(() => /([\p{L}_][\p{L}\d_-]{0,200})[ \t]*=[ \t]*/gu);

type NameTest = (name: string) => boolean;

/**
 * Where the files spell out secrets that evaluation does not come upon: in values that are overridden or unused, and in
 * text that does not parse. `evaluated` are those that it did come upon.
 */
export function secretsWrittenIn(project: Project, paths: Iterable<string>, evaluated: readonly Span[]): Span[] {
  const files = [...paths].filter(isHclFile).flatMap((path) => {
    const file = project.repository.files.readNamed(path);
    return "text" in file ? [file] : [];
  });
  // A plain variable that is passed on to a sensitive one is a secret in every file that sets it.
  const passedOn = new Set(evaluated.filter(({ file }) => isVarFile(file.path)).flatMap(variableSetBy));
  return files.flatMap((file) => {
    const ranges = isVarFile(file.path)
      ? inVarFile(project, file, passedOn)
      : isTerraformFile(file.path)
        ? project.secretsInConfiguration(file.path)
        : inTerragrunt(project, file, passedOn);
    return ranges.map(({ start, end }) => ({ file, start, end }));
  });
}

function variableSetBy(secret: Span): string[] {
  const { attributes } = parseTerraformFile(secret.file);
  return attributes.filter(({ value }) => covers(secret, value)).map(({ name }) => name);
}

function inVarFile(
  { ownership, sensitiveVariables }: Project,
  file: SourceFile,
  passedOn: ReadonlySet<string>,
): Range[] {
  const directories = ownership.readers.possibleFor(file.path);
  const isSecret: NameTest = (name) => passedOn.has(name) || sensitiveVariables.isSensitive(name, directories);
  const document = parseTerraformFile(file);
  const ranges = inComments(file, document, isSecret);
  let followsSecret = false;
  for (const item of [...document.attributes, ...document.broken].sort((a, b) => a.start - b.start)) {
    const name = "name" in item ? item.name : (item.header[0] ?? "");
    // A broken value of several lines falls into several items.
    const isFragment = followsSecret && document.broken.length > 0 && !sensitiveVariables.isDeclared(name, directories);
    const own = "name" in item ? (isSecret(name) ? [item.value] : []) : restAfter(namePattern(), file, item, isSecret);
    const secrets: Range[] = isFragment ? [item] : own;
    ranges.push(...secrets);
    followsSecret = secrets.length > 0;
  }
  return ranges;
}

/** An input, a local or a stack's value that bears the name of a secret, whether or not it reaches the module. */
function inTerragrunt(
  { terragrunt, sensitiveVariables }: Project,
  file: SourceFile,
  passedOn: ReadonlySet<string>,
): Range[] {
  const directories = sortedSet(terragrunt.reading(file.path).flatMap((unit) => terragrunt.at(unit)?.modules ?? []));
  const isMarked: NameTest = (name) => passedOn.has(name) || sensitiveVariables.isMarked(name, directories);
  // Text that does not parse may hide which module it is for.
  const mayBeSecret: NameTest = (name) =>
    name === "sensitive" || isMarked(name) || sensitiveVariables.isSensitive(name, directories);
  const document = parseTerraformFile(file);
  const isSecret = document.broken.length > 0 ? mayBeSecret : isMarked;
  const named = descendantsOf(document).flatMap((node) => {
    const name = node.kind === "attribute" ? node.name : node.kind === "item" ? literalText(node.key) : undefined;
    return name !== undefined && (node.kind === "attribute" || node.kind === "item") && isSecret(name)
      ? literalsIn(node)
      : [];
  });
  const inBroken = document.broken.flatMap((item) => restAfter(namePattern(), file, item, mayBeSecret));
  return [...named, ...inBroken, ...inComments(file, document, isSecret)];
}

export function inConfiguration({ repository, sensitiveVariables }: Project, path: string): Range[] {
  const file = repository.files.read(path);
  if (!("text" in file)) return [];
  const directory = dirname(path);
  const { calls } = repository.outline(directory);
  const isOwnSecret: NameTest = (name) => sensitiveVariables.isSensitive(name, [directory]);
  const isSecretInput: NameTest = (name) => calls.length > 0 && sensitiveVariables.isSensitive(name, calls);
  const document = parseTerraformFile(file);
  const inBlock = (block: Block): Range[] => {
    if (block.type !== "module" && block.type !== "variable") return [];
    const {
      type,
      labels: [label = ""],
      attributes,
    } = block;
    const source = literalText(attributes.find(({ name }) => name === "source")?.value);
    const mayBeLocalCall = type === "module" && (source === undefined || isLocalSource(source));
    if (mayBeLocalCall) return attributes.filter(({ name }) => isSecretInput(name)).flatMap(literalsIn);
    const fallback = type === "variable" ? attributes.find(({ name }) => name === "default") : undefined;
    return fallback && isOwnSecret(label) ? literalsIn(fallback) : [];
  };
  const inBroken = document.broken.flatMap((item) => {
    const [, label = ""] = item.header;
    const hasSecretDefault = SECRECY.test(file.text.slice(item.start, item.end)) || isOwnSecret(label);
    const isCall = item.header[0] === "module" || document.format === "json";
    const startsSecret: NameTest = (name) =>
      (name === "default" && hasSecretDefault) ||
      (name === "sensitive" && item.header[0] !== "variable") ||
      name === "set_sensitive" ||
      (isCall && sensitiveVariables.isSensitive(name, calls));
    return restAfter(namePattern(), file, item, startsSecret);
  });
  return [...document.blocks.flatMap(inBlock), ...inBroken].map(({ start, end }) => ({ start, end }));
}

/** A reference, a null or an empty string gives nothing away. */
function literalsIn({ value }: Attribute | ObjectItem): Range[] {
  return [value, ...descendantsOf(value)].filter(
    (node) => node.kind === "text" || (node.kind === "literal" && typeof node.value === "number"),
  );
}

/** A line that is commented out often holds the value before this one. */
function inComments(file: SourceFile, { comments }: HclDocument, isSecret: NameTest): Range[] {
  return comments.flatMap((comment) => restAfter(assignmentPattern(), file, comment, isSecret));
}

/** Nothing tells where a value ends in text that is not parsed, so all after the first telling name counts. */
function restAfter(names: RegExp, { text }: SourceFile, { start, end }: Range, isTelling: NameTest): Range[] {
  for (const { 0: lead, 1: name = "", index } of text.slice(start, end).matchAll(names)) {
    if (isTelling(name)) return [{ start: start + index + lead.length, end }];
  }
  return [];
}
