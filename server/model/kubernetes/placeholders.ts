import { argumentsOf } from "../../evaluate/arguments";
import { decodeDocuments } from "../../evaluate/decode";
import type { Field } from "../../evaluate/field";
import { sketch } from "../../evaluate/text";
import type { Place, Value } from "../../evaluate/value";
import { mayHoldStandIn, type StandIn, standInsIn } from "../../facts/placeholders";
import { type SourceFile, textOf } from "../../syntax/source";
import { concept, type Deployment, type Subject, subjectOf } from "../deployment";
import { possibleInstallsOf } from "../installs/installs";
import { declarationsOf } from "../terraform/declarations";
import { chartValuesOf } from "./chart-values";
import { filesReadBy } from "./documents";
import { allObjectsOf, type KubernetesObject, mayBePatched } from "./objects";
import { isFilledIn, isSample } from "./samples";

/** A stand-in within a value that takes effect. */
export interface Placeholder extends StandIn {
  /** What is given the value. */
  readonly subject: Subject;
  /** Where the stand-in itself was written. */
  readonly at: Place;
  /** The whole value. */
  readonly within: Place;
}

const PROSE = /description|comment/i;
/** One character for each unknown, so that offsets can be traced back. */
const GAP = "…";

const isSuspect = concept(({ text }: SourceFile) => mayHoldStandIn(text));

export function placeholdersOf(deployment: Deployment): Placeholder[] {
  const { root, yamlFiles } = deployment;
  const terraform = [...root.modules.flatMap(({ files }) => files), ...root.varFiles, ...filesReadBy(root)];
  const isInTerraform = terraform.some(isSuspect);
  if (!isInTerraform && !yamlFiles.some(isSuspect)) return [];
  const inCharts = chartValuesOf(deployment).flatMap((source) =>
    source.isDefaults ? [] : search(source, [source.values]),
  );
  // A chart's values count once they are merged, whatever block or object carries them.
  const layers = possibleInstallsOf(deployment).items.flatMap((install) =>
    install.via === "manifest"
      ? []
      : search(
          install,
          install.layers.map(({ values }) => values),
        ),
  );
  const inLayers = new Set(layers.map(({ within }) => keyOf(within)));
  const others = [...inObjects(deployment), ...(isInTerraform ? inDeclarations(deployment) : [])];
  const all = [...inCharts, ...others.filter(({ within }) => !inLayers.has(keyOf(within)))];
  const byPlace = new Map(all.toReversed().map((placeholder) => [keyOf(placeholder.at), placeholder]));
  return [...byPlace.values()].filter(({ at, text }) => !isSample(root, at.file) && !isFilledIn(root, at.file, text));
}

function inObjects(deployment: Deployment): Placeholder[] {
  return allObjectsOf(deployment).items.flatMap((object) => {
    const { isTyped, kind, body, isPatch } = object;
    if (isTyped || kind === "CustomResourceDefinition" || isPrintout(object)) return [];
    const found = search(object, [body]);
    return found.length > 0 && !isPatch && mayBePatched(deployment, object) ? [] : found;
  });
}

/** An object that was read back from a cluster had real ids there, which its author has masked. */
function isPrintout(object: KubernetesObject): boolean {
  return ["uid", "resourceVersion"].every((key) => object.at(["metadata", key]).isSet === true);
}

/** What a local module is given counts where that module uses it, and a manifest counts as its objects. */
function inDeclarations(deployment: Deployment): Placeholder[] {
  return (["resource", "data", "module", "provider"] as const)
    .flatMap((kind) => declarationsOf(deployment, kind))
    .filter(({ child, isCertain, type }) => isCertain && !child && !/^kube(ctl|rnetes)_manifest$/.test(type))
    .flatMap((declaration) => search(subjectOf(declaration), argumentsOf(declaration)));
}

function search(subject: Subject, fields: readonly Field[]): Placeholder[] {
  const found: Placeholder[] = [];
  const seen = new Set<Value>();
  const visit = (value: Value, key: string): void => {
    if (PROSE.test(key) || seen.has(value)) return;
    if (value.kind === "list" || value.kind === "map") seen.add(value);
    if (value.kind === "list") for (const item of value.items) visit(item, key);
    else if (value.kind === "map") {
      for (const entry of [...value.entries.values(), ...value.loose]) visit(entry.value, sketch(entry.key));
    } else if ("encodes" in value && value.encodes) visit(value.encodes, key);
    else if (value.kind !== "unknown" && value.kind !== "null") {
      const documents = documentsIn(value);
      for (const document of documents ?? []) visit(document, key);
      if (!documents) found.push(...inText(subject, value, key));
    }
  };
  for (const { value, name = "" } of fields) if (value) visit(value, name);
  return found;
}

/** The structure of a text of YAML or JSON that is worth reading, which has its comments and descriptions apart. */
function documentsIn(value: Value): readonly Value[] | undefined {
  const text = sketch(value);
  if (!text.includes("\n") || !mayHoldStandIn(text)) return undefined;
  const { items, isComplete } = decodeDocuments(value);
  return isComplete && items.every(({ kind }) => kind === "map" || kind === "list") ? items : undefined;
}

function inText(subject: Subject, value: Value, key: string): Placeholder[] {
  const text = sketch(value, GAP);
  const isInComment = (offset: number): boolean =>
    /(^|\s)#/.test(text.slice(text.lastIndexOf("\n", offset) + 1, offset));
  return standInsIn(text, key).flatMap((standIn) => {
    const at = isInComment(standIn.offset) ? undefined : placeOf(value, standIn.offset, standIn.text);
    return at ? [{ ...standIn, subject, at, within: value.origin ?? at }] : [];
  });
}

/** Follows interpolations to where the text at this offset was written. */
function placeOf(value: Value, offset: number, text: string): Place | undefined {
  let start = 0;
  for (const piece of ("pieces" in value && value.pieces) || []) {
    const { length } = "text" in piece ? piece.text : sketch(piece.value, GAP);
    const inner = offset - start;
    start += length;
    if (inner < 0 || inner + text.length > length) continue;
    if ("value" in piece) return placeOf(piece.value, inner, text) ?? value.origin;
    const { source } = piece;
    if (source && source.end - source.start === length)
      return { file: source.file, start: source.start + inner, end: source.start + inner + text.length };
  }
  const { origin } = value;
  const index = origin ? textOf(origin).indexOf(text) : -1;
  return origin && index >= 0
    ? { file: origin.file, start: origin.start + index, end: origin.start + index + text.length }
    : origin;
}

function keyOf({ file, start }: Place): string {
  return `${file.path}:${start}`;
}
