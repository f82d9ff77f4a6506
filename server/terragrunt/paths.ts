import { dirname, join, relative, resolve } from "node:path/posix";
import { sortedSet } from "../common/collections";
import { type FileSource, isUnreadable } from "../evaluate/files";

export const UNIT_FILE = "terragrunt.hcl";
export const STACK_FILE = "terragrunt.stack.hcl";
export const VALUES_FILE = "terragrunt.values.hcl";
/** Where `terragrunt stack generate` puts a stack's units. */
export const STACK_DIRECTORY = ".terragrunt-stack";

/** Whether the file is a unit or a stack by its name. */
export function isEntryFile(path: string): boolean {
  return /(^|\/)terragrunt\.(hcl|hcl\.json|stack\.hcl)$/.test(path);
}

/** A folder that Terragrunt copies to another before it runs. */
export interface Copy {
  readonly from: string;
  readonly to: string;
}

/** The files as they are once the copies are made. A copied file keeps its own path, since that is where it is edited. */
export function withCopies(files: FileSource, copies: readonly Copy[]): FileSource {
  if (copies.length === 0) return files;
  const sourcesOf = (path: string): string[] => [...new Set([originalOf(path, copies), path])];
  return {
    read(path) {
      const copied = files.read(originalOf(path, copies));
      return isUnreadable(copied) ? files.read(path) : copied;
    },
    list(path) {
      const listings = sourcesOf(path).flatMap((each) => {
        const listing = files.list(each);
        return isUnreadable(listing) ? [] : listing;
      });
      if (listings.length < 2) return listings[0] ?? files.list(path);
      return {
        files: sortedSet(listings.flatMap((each) => each.files)),
        directories: sortedSet(listings.flatMap((each) => each.directories)),
      };
    },
    isIgnored: (path) => files.isIgnored?.(originalOf(path, copies)) ?? false,
  };
}

/** Where a path of a copy comes from. */
export function originalOf(path: string, copies: readonly Copy[]): string {
  return copies.reduceRight(
    (at, { from, to }) => (`${at}/`.startsWith(`${to}/`) ? resolve(from, relative(to, at)) : at),
    path,
  );
}

/** The folders above a directory, nearest first, as far as files may be read. */
export function parentsOf(files: FileSource, directory: string): string[] {
  const parent = dirname(directory);
  const listing = files.list(parent);
  const isOutside = parent === directory || (isUnreadable(listing) && listing.unreadable === "outside");
  return isOutside ? [] : [parent, ...parentsOf(files, parent)];
}

function isDirectory(files: FileSource, path: string): boolean {
  return !isUnreadable(files.list(path));
}

export function exists(files: FileSource, path: string): boolean {
  const file = files.read(path);
  return !isUnreadable(file) || !["missing", "outside"].includes(file.unreadable) || isDirectory(files, path);
}

/** The top of what may be read. Unless it is that of a git repository, the user's files may go on above it. */
export function boundaryAbove(files: FileSource, directory: string): { directory: string; isRepository: boolean } {
  const top = parentsOf(files, directory).at(-1) ?? directory;
  const listing = files.list(top);
  const isRepository = !isUnreadable(listing) && [...listing.directories, ...listing.files].includes(".git");
  return { directory: top, isRepository };
}

/** A folder stands for its `terragrunt.hcl`. */
export function configurationAt(files: FileSource, path: string): string {
  return isDirectory(files, path) ? join(path, UNIT_FILE) : path;
}
