import * as fs from "node:fs";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import { removeLeftovers, temporaryPathIn, uninterrupted } from "./temporary";
import { UserError } from "./user-error";

export interface Replacement {
  /** In the platform's form, with symbolic links resolved. */
  readonly path: string;
  /** What the file must still hold; `undefined` if it must not exist. */
  readonly before: Uint8Array | undefined;
  readonly after: Uint8Array;
}

const ANY_WRITE_BIT = 0o222;

/**
 * Replaces all of the files or none. Every new content is first written beside its file, so that what can fail
 * does so before the first rename; should a rename fail after all, the earlier ones are undone.
 */
export function replaceFiles(replacements: readonly Replacement[]): void {
  if (replacements.length === 0) return;
  removeLeftovers(replacements.map(({ path }) => dirname(path)));
  uninterrupted(() => replaceOrUndo(replacements));
}

function replaceOrUndo(replacements: readonly Replacement[]): void {
  const undo: (() => void)[] = [];
  try {
    const staged = replacements.map((file) => ({ file, temporary: naming(file.path, () => prepare(file, undo)) }));
    for (const { file, temporary } of staged) {
      naming(file.path, () => commit(file, temporary));
      undo.push(() => restore(file));
    }
  } catch (error) {
    const failures = undo.reverse().flatMap(failureOf);
    const state =
      failures.length === 0 ? "No file was changed." : `Undoing the other changes failed too: ${failures.join(" ")}`;
    throw error instanceof UserError ? new UserError(`${error.message} ${state}`) : error;
  }
}

export function bytesOf(path: string): Buffer | undefined {
  try {
    return fs.readFileSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new UserError(`Cannot read ${path}: ${reasonOf(error)}.`);
  }
}

export function changedMeanwhile(path: string): UserError {
  return new UserError(`${path} changed after it was read. Run the command again.`);
}

function prepare({ path, before, after }: Replacement, undo: (() => void)[]): string {
  if (before) {
    // A rename would replace a read-only file without complaint.
    fs.accessSync(path, fs.constants.W_OK);
    if ((fs.statSync(path).mode & ANY_WRITE_BIT) === 0) throw new UserError(`Cannot write ${path}: it is read-only.`);
  }
  makeDirectory(dirname(path), undo);
  const temporary = stage(path, after);
  undo.push(() => fs.rmSync(temporary, { force: true }));
  return temporary;
}

function makeDirectory(directory: string, undo: (() => void)[]): void {
  if (fs.existsSync(directory)) return;
  makeDirectory(dirname(directory), undo);
  fs.mkdirSync(directory);
  undo.push(() => fs.rmdirSync(directory));
}

/** Writes the bytes to a new file beside the path, with the mode and owner of the file that is there. */
function stage(path: string, bytes: Uint8Array): string {
  const original = fs.statSync(path, { throwIfNoEntry: false });
  const temporary = temporaryPathIn(dirname(path));
  const descriptor = fs.openSync(temporary, "wx", original ? 0o600 : 0o666);
  try {
    fs.writeFileSync(descriptor, bytes);
    if (original) copyPermissions(descriptor, original);
    fs.fsyncSync(descriptor);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
  return temporary;
}

function copyPermissions(descriptor: number, { uid, gid, mode }: fs.Stats): void {
  try {
    fs.fchownSync(descriptor, uid, gid);
  } catch {
    // Only root may give a file away. Anyone else becomes its owner, as after a save in an editor.
  }
  fs.fchmodSync(descriptor, mode);
}

function commit({ path, before }: Replacement, temporary: string): void {
  const present = bytesOf(path);
  if (present && before ? !present.equals(before) : present !== before) throw changedMeanwhile(path);
  fs.renameSync(temporary, path);
}

function restore({ path, before }: Replacement): void {
  naming(path, () => (before ? fs.renameSync(stage(path, before), path) : fs.rmSync(path)));
}

function naming<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`Cannot write ${path}: ${reasonOf(error)}.`);
  }
}

function failureOf(action: () => void): string[] {
  try {
    action();
    return [];
  } catch (error) {
    return [(error as Error).message];
  }
}

/** The system's own words, without the name of the temporary file. */
function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
