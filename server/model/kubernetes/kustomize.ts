import { basename, dirname, join } from "node:path/posix";
import { fileValue } from "../../evaluate/decode";
import { Field } from "../../evaluate/field";
import { type FileSource, isUnreadable } from "../../evaluate/files";
import type { Root } from "../../evaluate/module";
import type { SourceFile } from "../../syntax/source";
import { cached } from "../stack";

const FILE_NAME = /^(kustomization\.ya?ml|Kustomization)$/;
const PATCH_LISTS = ["patches", "patchesStrategicMerge", "patchesJson6902"];
/** These can change any object. */
const TRANSFORMERS = ["commonAnnotations", "replacements", "transformers"];
/** How many directories lie between a manifest and its kustomization, or between a base and its overlays. */
const REACH = 3;

interface Kustomization {
  readonly body: Field;
  /** The paths of the files that it lays over other objects. */
  readonly patchFiles: readonly string[];
  readonly text: string;
}

const kustomizationOf = cached((file: SourceFile): Kustomization => {
  const body = Field.of(fileValue(file), { file, start: 0, end: 0 }).decoded();
  const patches = PATCH_LISTS.flatMap((list) => body.get(list).items().items);
  const paths = patches.flatMap((patch) => patch.get("path").or(patch).string() ?? []);
  const patchFiles = paths.filter((path) => !path.includes("\n")).map((path) => join(dirname(file.path), path));
  return { body, patchFiles, text: patches.length > 0 ? file.text : "" };
});

const searchesOf = cached<Root, Map<string, Kustomization[]>>(() => new Map());

/** Whether the file holds parts of objects, for Kustomize or `kubectl patch` to lay over whole ones. */
export function isPatchFile(root: Root, { path }: SourceFile): boolean {
  if (/(?<![a-z])patch(es)?(?![a-z])/i.test(basename(path))) return true;
  return above(root, path).some(({ patchFiles }) => patchFiles.includes(path));
}

/** Whether an overlay nearby may change the objects of this kind in the file, or only their fields of one name. */
export function isPatchedNearby(root: Root, file: SourceFile, kind: string, key = ""): boolean {
  const patchesKind = (text: string): boolean => text.includes(kind) && text.includes(key);
  return around(root, file.path).some(
    ({ body, patchFiles, text }) =>
      TRANSFORMERS.some((key) => !body.get(key).isAbsent) ||
      patchesKind(text) ||
      patchFiles.map((path) => root.files.read(path)).some((patch) => isUnreadable(patch) || patchesKind(patch.text)),
  );
}

/** Whether a kustomization nearby puts another image in place of this one, which is named without its tag. */
export function isImageReplaced(root: Root, file: SourceFile, name: string): boolean {
  return around(root, file.path).some(({ body }) =>
    body
      .get("images")
      .items()
      .items.some((image) => image.get("name").is(name)),
  );
}

function above(root: Root, path: string): Kustomization[] {
  return ancestorsOf(root.files, path).flatMap((directory) => under(root, directory, 0));
}

function around(root: Root, path: string): Kustomization[] {
  const top = ancestorsOf(root.files, path).at(-1);
  return top !== undefined && above(root, path).length > 0 ? under(root, top, REACH + 1) : [];
}

function ancestorsOf(files: FileSource, path: string): string[] {
  const directories = Array.from({ length: REACH }, (_, steps) => join(dirname(path), "../".repeat(steps), "."));
  return directories.filter((directory) => !isUnreadable(files.list(directory)));
}

function under(root: Root, directory: string, depth: number): Kustomization[] {
  const [searches, key] = [searchesOf(root), `${depth} ${directory}`];
  const found = searches.get(key) ?? search(root, directory, depth);
  searches.set(key, found);
  return found;
}

function search(root: Root, directory: string, depth: number): Kustomization[] {
  const listing = root.files.list(directory);
  if (isUnreadable(listing)) return [];
  const own = listing.files
    .filter((name) => FILE_NAME.test(name))
    .map((name) => root.files.read(join(directory, name)));
  const children = depth > 0 ? listing.directories.filter((name) => !/^\.|^node_modules$/.test(name)) : [];
  return [
    ...own.flatMap((file) => (isUnreadable(file) ? [] : [kustomizationOf(file)])),
    ...children.flatMap((name) => under(root, join(directory, name), depth - 1)),
  ];
}
