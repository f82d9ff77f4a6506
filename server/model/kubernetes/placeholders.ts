import { assuming } from "../../common/reuse";
import { argumentsOf } from "../../evaluate/arguments";
import type { Field } from "../../evaluate/field";
import type { Declaration, Root } from "../../evaluate/module";
import type { Entry, Place } from "../../evaluate/value";
import { isAwsController } from "../../facts/components";
import { mayHoldStandIn, type StandIn, standInsIn } from "../../facts/placeholders";
import type { SourceFile } from "../../syntax/source";
import { yamlFilesOf } from "../gitops/delivered";
import { possibleInstallsOf } from "../installs/installs";
import { cached, type Stack, type Subject, subjectOf } from "../stack";
import { chartValuesOf } from "./chart-values";
import { filesReadBy } from "./documents";
import { allObjectsOf, type KubernetesObject } from "./objects";
import { isFilledIn, isSample } from "./samples";
import { placeOf, textsIn } from "./texts";

/** A stand-in within a value that takes effect. */
export interface Placeholder extends StandIn {
  /** What is given the value. */
  readonly subject: Subject;
  /** Where the stand-in itself was written. */
  readonly at: Place;
  /** The whole value. */
  readonly within: Place;
  readonly key: string;
}

/** These describe other objects. Crossplane's patches replace the values that a Composition starts from. */
const DEFINITION = /^(CustomResourceDefinition|CompositeResourceDefinition|Composition)$/;

const isSuspect = cached((file: SourceFile) => assuming(() => mayHoldStandIn(file.text)));

export function placeholdersOf(stack: Stack): Placeholder[] {
  const { root } = stack;
  const terraform = [...root.modules.flatMap(({ files }) => files), ...root.varFiles, ...filesReadBy(root)];
  const isInTerraform = terraform.some(isSuspect);
  if (!isInTerraform && !yamlFilesOf(stack).some(isSuspect)) return [];
  const inCharts = chartValuesOf(stack).flatMap((source) =>
    source.isDefaults ? [] : search(source, [source.values], isAwsController(source.install?.component)),
  );
  // A chart's values count once they are merged, whatever block or object carries them.
  const layers = possibleInstallsOf(stack).items.flatMap((install) =>
    install.via === "manifest"
      ? []
      : search(
          install,
          install.layers.map(({ values }) => values),
          isAwsController(install.component),
        ),
  );
  const inLayers = new Set(layers.map(({ within }) => keyOf(within)));
  const others = [...inObjects(stack), ...(isInTerraform ? inDeclarations(root) : [])];
  const all = [...inCharts, ...others.filter(({ within }) => !inLayers.has(keyOf(within)))];
  const byPlace = new Map(all.toReversed().map((placeholder) => [keyOf(placeholder.at), placeholder]));
  return [...byPlace.values()].filter(({ at, text }) => !isSample(root, at.file) && !isFilledIn(stack, at.file, text));
}

function inObjects(stack: Stack): Placeholder[] {
  return allObjectsOf(stack).items.flatMap((object) => {
    const { isTyped, kind, body } = object;
    if (isTyped || DEFINITION.test(kind) || isPrintout(object)) return [];
    return search(object, [body], /\.(aws|amazonaws\.com)\//.test(object.apiVersion.string() ?? ""));
  });
}

/** An object that was read back from a cluster had real ids there, which its author has masked. */
function isPrintout(object: KubernetesObject): boolean {
  return ["uid", "resourceVersion"].every((key) => object.at(["metadata", key]).isSet === true);
}

/** What a local module is given counts where that module uses it, a manifest counts as its objects, and an archive holds a program. */
function inDeclarations({ modules }: Root): Placeholder[] {
  const seen = new Set<Entry | undefined>();
  // A block's instances share its `for_each`, which is searched once.
  const isNew = ({ entry }: Field): boolean => !seen.has(entry) && !!seen.add(entry);
  return (["resource", "data", "module", "provider"] as const)
    .flatMap((kind) => modules.flatMap((module) => module.declarations(kind)))
    .filter(
      ({ child, isCertain, type }) => isCertain && !child && !/^(kube(ctl|rnetes)_manifest|archive_file)$/.test(type),
    )
    .flatMap((declaration) =>
      search(subjectOf(declaration), argumentsOf(declaration).filter(isNew), isForAws(declaration)),
    );
}

function isForAws({ kind, type, name, body }: Declaration): boolean {
  if (kind === "module") return /aws|eks/i.test(body.get("source").string() ?? "");
  return /^aws(cc)?(_|$)/.test(kind === "provider" ? name : type);
}

function search(subject: Subject, fields: readonly Field[], isAws: boolean): Placeholder[] {
  return textsIn(fields, mayHoldStandIn).flatMap(({ value, text, path }) =>
    standInsIn(text, path, isAws).flatMap((standIn) => {
      const at = isInComment(text, standIn.offset) ? undefined : placeOf(value, standIn.offset, standIn.text);
      return at ? [{ ...standIn, subject, at, within: value.origin ?? at, key: path.at(-1) ?? "" }] : [];
    }),
  );
}

function isInComment(text: string, offset: number): boolean {
  return /(^|\s)#/.test(text.slice(text.lastIndexOf("\n", offset) + 1, offset));
}

function keyOf({ file, start }: Place): string {
  return `${file.path}:${start}`;
}
