import { basename, dirname, join, relative } from "node:path/posix";
import { escapeRegExp } from "../../common/regexp";
import { isUnreadable } from "../../evaluate/files";
import type { Module, Root } from "../../evaluate/module";
import { type Use, usesIn } from "../../evaluate/uses";
import { mentions } from "../../syntax/source";
import { clustersOf } from "../clusters/clusters";
import { exists } from "../gitops/paths";
import { directoriesAbove, isSample, scriptsAbove } from "../kubernetes/samples";
import { retiredFolderAbove } from "../kubernetes/unused-files";
import { cachedIn, type Stack } from "../stack";

const RESOURCE_TYPE = /^(aws|helm|kubernetes|kubectl)_/;
const BACKUP = /^((eks|cluster)[-_.])?(backups?|bkp)$/i;
const MODULES_FOLDER = /(?<![a-z])modules?$/i;
const SHOWCASE = /(^|\/)(examples?|samples?|tests?)(\/|$)/;
/** These name what is gone, or has a scope of its own. */
const WITHOUT_REFERENCES = /^(moved|removed|check)$/;

/** Why a root seems never to be applied as it stands. Completes "…, as". */
export const whyRootUnused = cachedIn((stack: Stack, root: Root): string | undefined => {
  const [first] = root.module.files;
  const path = root.run?.entryFile ?? first?.path;
  if (path === undefined) return undefined;
  const folder = retiredFolderAbove(root.files, path);
  if (folder !== undefined && !isRunFromOutside(root, path, folder)) return `it lies in ${basename(folder)}/`;
  // A test that is run against AWS has a provider.
  if (!root.isRoot && first && isSample(root, first)) return "it is a test's data";
  if (isVendoredExample(stack, root, path)) return "it is an example of a module that was copied in";
  if (isBackup(stack, root, path)) return "it is named as a backup";
  if (isSetUp(root, path)) return undefined;
  if (isLeftOver(stack, root, path)) return "nothing calls it, unlike the modules beside it";
  const { module } = root;
  const mayBeFragment =
    module.hidden.length === 0 && module.declarations("provider").every(({ name }) => name !== "aws");
  const missing = mayBeFragment ? undeclaredIn(module) : undefined;
  return missing && `its folder uses ${missing} and does not declare it`;
});

function isRunFromOutside({ files }: Root, path: string, folder: string): boolean {
  const enters = new RegExp(
    String.raw`^[^#\n]*(\bcd |-chdir=|working[-_]dir\w*[:= ]).*(?<![\w-])${escapeRegExp(basename(folder))}(?![\w-])`,
    "m",
  );
  return scriptsAbove(files, folder).some((script) => script.path !== path && enters.test(script.text));
}

/** The examples of a repository's own module are its product, but those that came with another's are not. */
function isVendoredExample({ estate }: Stack, { files }: Root, path: string): boolean {
  return directoriesAbove(files, path)
    .slice(0, -2)
    .filter((each) => SHOWCASE.test(basename(each)))
    .map(dirname)
    .some((module) => estate.rootsCalling(module).some((caller) => !`${caller}/`.startsWith(`${module}/`)));
}

/** What backs a cluster up does not make one. */
function isBackup(stack: Stack, root: Root, path: string): boolean {
  const folder = directoriesAbove(root.files, path)
    .slice(0, -1)
    .find((each) => BACKUP.test(basename(each)));
  return (
    folder !== undefined &&
    clustersOf(stack).some(({ declaration }) => declaration?.module.root === root) &&
    !isRunFromOutside(root, path, folder)
  );
}

/** Someone means to run such a root, so its faults count even if a reference in it leads nowhere. */
function isSetUp({ files, module, run, varFiles }: Root, path: string): boolean {
  return (
    run !== undefined ||
    varFiles.length > 0 ||
    directoriesAbove(files, path).length < 2 ||
    module.declarations("terraform").some(({ body }) => !body.get("backend").or(body.get("cloud")).isAbsent) ||
    exists(files, join(module.directory, ".terraform.lock.hcl"))
  );
}

/** Where no root calls any module of the folder, they are there for other repositories. */
function isLeftOver({ estate }: Stack, root: Root, path: string): boolean {
  const { files, module } = root;
  const folder = directoriesAbove(files, path)
    .slice(1, -1)
    .find((each) => MODULES_FOLDER.test(basename(each)));
  const listing = folder === undefined ? undefined : files.list(folder);
  if (folder === undefined || !listing || isUnreadable(listing)) return false;
  const isDeployed = (caller: string): boolean =>
    !caller.startsWith(`${folder}/`) && !SHOWCASE.test(relative(folder, caller));
  const isCalled = (name: string): boolean => estate.rootsCalling(join(folder, name)).some(isDeployed);
  return listing.directories.some(isCalled) && !isRunFromOutside(root, path, module.directory);
}

/** The first resource, data source, module or local that the module refers to and lacks. */
function undeclaredIn(module: Module): string | undefined {
  const { blocks, locals } = module.definitions;
  const declared = new Set([
    ...blocks.map(({ kind, type, name }) => `${kind === "data" ? "data." : ""}${type}.${name}`),
    ...Array.from(locals.keys(), (name) => `local.${name}`),
  ]);
  const use = usesIn(module).find((each) => {
    const address = addressOf(each);
    return address !== undefined && !declared.has(address) && !isLoopVariable(each);
  });
  return use && addressOf(use);
}

function addressOf({ path, block }: Use): string | undefined {
  const [first, second] = path.map(String);
  if (first === undefined || second === undefined || WITHOUT_REFERENCES.test(block.type)) return undefined;
  if (first === "data") return RESOURCE_TYPE.test(second) ? path.slice(0, 3).join(".") : undefined;
  return first === "local" || first === "module" || RESOURCE_TYPE.test(first) ? `${first}.${second}` : undefined;
}

function isLoopVariable({ path: [name, member], at }: Use): boolean {
  if (member === "key" || member === "value") return true;
  return mentions(at.file, new RegExp(String.raw`\bfor\s+(\w+\s*,\s*)?${String(name)}\b`));
}
