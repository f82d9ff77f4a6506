import { basename, dirname } from "node:path/posix";
import { isOverrideFile } from "../common/file-kinds";
import { derived, unknown } from "../evaluate/build";
import { argumentOf, type Definitions, definitionsIn } from "../evaluate/definitions";
import { readDirectory, type TerraformFile } from "../evaluate/directory";
import type { Field } from "../evaluate/field";
import { isUnreadable } from "../evaluate/files";
import { findEntry } from "../evaluate/inspect";
import { lazy } from "../evaluate/lazy";
import type { HiddenBlock } from "../evaluate/module";
import type { Loader } from "../evaluate/module-instance";
import type { Run } from "../evaluate/runner";
import type { MapValue, Value } from "../evaluate/value";
import { textOf } from "../syntax/source";
import { impliedCall } from "./call";
import { evaluateEverything, evaluateFile, noteUnknownInputs } from "./completion";
import type { Configuration } from "./configuration";
import { dependencyOn, outputUsesIn, prerequisitesOf } from "./dependencies";
import { type Generated, generatedBy } from "./generate";
import {
  automaticVariablesOf,
  environmentOf,
  extraArgumentsOf,
  type Variables,
  variablesOf,
  variablesPassedBy,
} from "./inputs";
import { asMap, mergeShallowly } from "./merge";
import { originalOf, withCopies } from "./paths";
import type { Neighbours } from "./session";
import { branchesOf, type Source, sourceIn } from "./source";
import { type Address, open, type Opened } from "./stack";
import { expressionAt } from "./written";

/** A hook that may put more Terraform into the module. */
const ADDS_FILES = /\.tf\b|"(cp|ln|rsync)"|\b(cp|ln|rsync) /;

export type UnitRun = Run & Opened & { readonly source?: Value };

/** Prepares a unit as Terragrunt does before it runs Terraform. */
export function runUnit(
  root: Loader,
  address: Address,
  neighbours: Neighbours,
  namedVarFiles: readonly string[] = [],
): UnitRun {
  const opened = open(root, address, neighbours);
  const { configuration } = opened;
  if (!configuration) return unreadUnit(root, opened);

  const { session } = configuration;
  const written = configuration.merged("terraform").map(({ body }) => body);
  const setting = (name: string): Field | undefined =>
    written.map((body) => body.get(name)).findLast(({ isAbsent }) => !isAbsent);
  const sourceField = setting("source");
  const source = sourceOf(sourceField, configuration);
  const own = session.writtenDirectory;
  const moduleDirectory = source?.kind === "local" ? source.directory : own;
  const directories = [...new Set([moduleDirectory, own])];

  const generated = generatedBy(configuration, moduleDirectory);
  const extras = extraArgumentsOf(configuration);
  const variables: Variables[] = [
    ...automaticVariablesOf(configuration, directories),
    ...generated.flatMap(({ variables: values }) => (values ? [{ values }] : [])),
    ...extras.flatMap((block) => variablesPassedBy(block, configuration, moduleDirectory)),
    ...namedVarFiles.map((path) => variablesAt(path, configuration)),
  ];
  const scope = configuration.scope("include");
  const fromEnvironment = mergeShallowly([configuration.inputs, environmentOf(extras)], scope);
  const given = mergeShallowly([fromEnvironment, ...variables.map(({ values }) => values)], scope);

  const declared = definitionsOf(root, directories, generated, source?.kind === "remote");
  const hidden = [...declared.hidden, ...(source ? [] : [{}]), ...hiddenBeside(configuration, generated, extras)];
  const call =
    source?.kind === "remote" && sourceField
      ? impliedCall(
          configuration,
          { ...source, version: source.version ?? setting("version")?.value },
          sourceField,
          given,
        )
      : undefined;
  const definitions: Definitions = {
    ...declared,
    files: [...declared.files, ...(call?.files ?? [])],
    blocks: [...declared.blocks, ...(call ? [call.definition] : [])],
    hidden,
  };
  const { remoteState } = configuration;
  return {
    ...opened,
    source: sourceField?.value,
    moduleDirectory,
    files: withCopies(session.files, moduleDirectory === own ? [] : [{ from: own, to: moduleDirectory }]),
    definitions,
    given,
    inputs: (name) => inputNamed(name, given, fromEnvironment, definitions),
    ownInputs: ownInputsOf(configuration, given, sourceField),
    varFiles: variables.flatMap(({ file }) => file ?? []),
    generated: generated.flatMap(({ path }) => path ?? []),
    interpolated: new Map(generated.flatMap(({ interpolated }) => [...interpolated])),
    terraformConstraint: configuration.terraformConstraint,
    backend: remoteState && { type: remoteState.get("backend"), config: remoteState.get("config") },
    prerequisites: () => prerequisitesOf(configuration).map(({ directory }) => directory),
    nameOf: (other) => dependencyOn(other, configuration),
    outputUses: lazy(() => outputUsesIn(configuration)),
    scopes: () => [...opened.stacks, ...configuration.allRead()].map((each) => each.scope("whole")),
    evaluateEverything: lazy(() => {
      noteUnknownInputs(configuration, given, definitions);
      evaluateEverything(configuration, opened.stacks);
    }),
  };
}

/** The Terraform beside it is still checked, with its variables unknown. */
function unreadUnit(root: Loader, opened: Opened): UnitRun {
  const { directory, stacks } = opened;
  const definitions = definitionsIn(readDirectory(root.files, directory));
  return {
    ...opened,
    moduleDirectory: directory,
    files: root.files,
    definitions: { ...definitions, hidden: [{}] },
    given: asMap(unknown()),
    inputs: unknown,
    ownInputs: new Set(),
    varFiles: [],
    generated: [],
    interpolated: new Map(),
    prerequisites: () => [],
    nameOf: () => undefined,
    outputUses: () => [],
    scopes: () => stacks.map((each) => each.scope("whole")),
    evaluateEverything: () => stacks.forEach(evaluateFile),
  };
}

/** With no `source`, the unit's own folder is the module. Nothing where the module cannot be found. */
function sourceOf(field: Field | undefined, configuration: Configuration): Source | undefined {
  const { session, directory } = configuration;
  const at = field && expressionAt(field);
  if (!field?.value || !at) {
    const isBare = readDirectory(session.files, directory).files.length === 0;
    const isInDoubt =
      configuration.layers.some((layer) => layer.mayHide("terraform")) ||
      (isBare && configuration.mayLack("terraform"));
    if (isInDoubt && isBare)
      session.noteUnread(
        { file: configuration.file, start: 0, end: 0 },
        "This unit's source is in something that cannot be read, so nothing that it deploys is checked.",
      );
    return isInDoubt ? undefined : { kind: "local", directory: session.writtenDirectory };
  }
  const branches = branchesOf(field.value);
  const sources = branches.map((branch) => sourceIn(branch, directory));
  const [local, ...rivals] = sources.filter((each) => each?.kind === "local");
  const source = branches.length === 1 ? sources[0] : rivals.length === 0 ? local : undefined;
  if (!source) {
    session.noteUnread(at, "The source of this unit is not known, so nothing that it deploys is checked.");
    return undefined;
  }
  if (source.kind === "remote") return source;
  const path = originalOf(source.directory, session.copies);
  const listing = session.files.list(path);
  if (!isUnreadable(listing)) {
    if (branches.length > 1)
      session.note(at, "Which source this unit gets is not known, so it is checked with the one in this repository.");
    return { kind: "local", directory: path };
  }
  if (listing.unreadable === "missing" && branches.length === 1)
    session.noteMissing(path, field.value, at, "this source");
  session.noteUnread(at, `The source of this unit ${listing.why}, so nothing that it deploys is checked.`);
  return undefined;
}

/** A file replaces an earlier one of its name: the module's, then the unit's, then the generated ones. */
function definitionsOf(
  root: Loader,
  directories: readonly string[],
  generated: readonly Generated[],
  isRemote: boolean,
): Definitions {
  const read = directories.map((directory) => readDirectory(root.files, directory));
  const byName = new Map<string, readonly TerraformFile[]>();
  for (const each of read.flatMap(({ files }) => files)) byName.set(basename(each.file.path), [each]);
  for (const { path, files } of generated)
    if (path !== undefined && dirname(path) === directories[0]) byName.set(basename(path), files);
  const files = [...byName]
    .flatMap(([name, all]) => all.map((each) => ({ ...each, isOverride: isOverrideFile(name) })))
    .sort((a, b) => Number(a.isOverride) - Number(b.isOverride));
  const definitions = definitionsIn({ files, unreadable: read.flatMap(({ unreadable }) => unreadable) });
  if (!isRemote) return definitions;
  // What overrides a block of a remote module is no block of its own.
  const overriding = new Set(files.flatMap(({ isOverride, document }) => (isOverride ? document.blocks : [])));
  const blocks = definitions.blocks.filter(
    ({ kind, layers }) => kind === "terraform" || kind === "provider" || !overriding.has(layers[0].node),
  );
  return { ...definitions, blocks };
}

/** What the unit may declare in ways that are not read. */
function hiddenBeside(
  configuration: Configuration,
  generated: readonly Generated[],
  extras: readonly Field[],
): HiddenBlock[] {
  if (generated.some(({ isOpen }) => isOpen)) return [{}];
  const hooks = configuration
    .merged("terraform")
    .flatMap(({ place: { node, file } }) =>
      node.kind === "block" ? node.blocks.map((hook) => ({ ...hook, file })) : [],
    )
    .filter(({ type }) => type.endsWith("_hook"));
  if (configuration.mayLack("generate") || hooks.some((hook) => ADDS_FILES.test(textOf(hook))))
    return ["provider", "terraform", "variable"].map((kind) => ({ kind }));
  const namesCluster = extras.some(
    (block) =>
      block
        .get("env_vars")
        .entries()
        .some(({ name }) => name?.startsWith("KUBE")) !== false,
  );
  return namesCluster ? [{ kind: "provider" }] : [];
}

function variablesAt(path: string, configuration: Configuration): Variables {
  const file = configuration.session.files.read(path);
  return variablesOf(isUnreadable(file) ? undefined : file, configuration);
}

/** `inputs` travel as JSON in the environment, and Terraform parses that only for a variable with a type. */
function inputNamed(
  name: string,
  given: MapValue,
  fromEnvironment: MapValue,
  { blocks }: Definitions,
): Value | undefined {
  const entry = findEntry(given, name);
  const value = entry?.value;
  if ((value?.kind !== "map" && value?.kind !== "list") || entry !== fromEnvironment.entries.get(name)) return value;
  const variable = blocks.find((each) => each.kind === "variable" && each.name === name);
  return variable && !argumentOf(variable, "type")
    ? { ...derived("jsonencode", value), encodes: value, origin: value.origin }
    : value;
}

/** Those that the unit's own file writes, or an included file that spells out the module's address. */
function ownInputsOf(configuration: Configuration, given: MapValue, source: Field | undefined): Set<string> {
  const isSpeltOut = source?.value?.kind === "string" && source.value.pieces?.every((piece) => "text" in piece);
  const paths = [configuration.file.path, isSpeltOut ? source.keyPlace.file.path : undefined];
  const own = [...given.entries].filter(([, { written }]) => written && paths.includes(written.file.path));
  return new Set(own.map(([name]) => name));
}
